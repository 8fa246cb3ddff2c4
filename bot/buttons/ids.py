"""Button ids. An id is an action's name and its arguments, so a button works for as long as its message exists."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, TypeVarTuple

from play.game.open_game import OpenGame

Arguments = TypeVarTuple("Arguments")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Codec(Generic[Value]):
    """A codec writes one argument as a word in an id, and reads it back."""

    read: Callable[[str], Value]
    write: Callable[[Value], str] = str

    def or_none(self) -> "Codec[Value | None]":
        """Returns a codec that also writes None, as an empty word."""
        return Codec(
            lambda word: self.read(word) if word else None, lambda value: "" if value is None else self.write(value)
        )


def read_number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", word):
        raise ValueError(word)
    return int(word)


@dataclass(frozen=True)
class _Named(Generic[*Arguments]):
    name: str
    codecs: tuple[Codec[Any], ...] = ()  # There is one for each argument.
    redraws: bool = False  # Its answer can take the place of a public message, so taps there are taken in order.

    def read(self, words: list[str]) -> tuple[*Arguments]:
        values: Any = tuple(codec.read(word) for codec, word in zip(self.codecs, words, strict=True))
        return values  # type: ignore[no-any-return]

    def _write(self, start: str, arguments: tuple[Any, ...]) -> str:
        for codec, value in zip(self.codecs, arguments, strict=True):
            start += f":{codec.write(value)}"
        return start


@dataclass(frozen=True)
class Action(_Named[*Arguments]):
    """An action is a kind of button. Calling it with its arguments gives one button's id."""

    def taking(self, codec: Codec[Value]) -> "Action[*Arguments, Value]":
        """Returns this action with one more argument."""
        return Action(self.name, (*self.codecs, codec), self.redraws)

    def __call__(self, *arguments: *Arguments) -> str:
        return self._write(self.name, arguments)


@dataclass(frozen=True)
class BoardAction(_Named[*Arguments]):
    """A board action is a kind of button that acts on one game. Its id names the revision that the player saw.

    A steady button's id leaves the revision out, because Discord rejects a quick second tap if the id has changed.
    """

    steady: bool = False

    def taking(self, codec: Codec[Value]) -> "BoardAction[*Arguments, Value]":
        """Returns this action with one more argument."""
        return BoardAction(self.name, (*self.codecs, codec), self.redraws, self.steady)

    def __call__(self, opened: OpenGame, *arguments: *Arguments) -> str:
        saved = opened.saved
        start = f"{self.name}:{saved.id}" if self.steady else f"{self.name}:{saved.id}:{saved.revision}"
        return self._write(start, arguments)


def action(name: str, *, redraws: bool = False) -> Action[()]:
    return Action(name, redraws=redraws)


def board_action(name: str, *, steady: bool = False) -> BoardAction[()]:
    return BoardAction(name, redraws=True, steady=steady)
