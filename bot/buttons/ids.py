"""Button ids. An id is an action's name and its arguments, so a button works for as long as its message exists."""

import re
from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVarTuple, get_args, get_origin

from engine.rules.base import Rules
from engine.rules.catalogue import find_game
from play.game.open_game import OpenGame

Arguments = TypeVarTuple("Arguments")


class Codec(NamedTuple):
    """How an argument is written in an id. Annotate a type with one, unless it is an enum or listed below."""

    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def read_number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", word):
        raise ValueError(word)
    return int(word)


_CODECS: dict[object, Codec] = {
    int: Codec(read_number),
    bool: Codec({"True": True, "False": False}.__getitem__),
    date: Codec(date.fromisoformat),
    Rules: Codec(find_game, lambda rules: rules.id),
}


class _Declared(Generic[*Arguments]):
    __orig_class__: object  # such as Action[int, date], which typing sets

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def _codecs(self) -> list[Codec]:
        return [
            get_args(kind)[1] if get_origin(kind) is Annotated else _CODECS.get(kind) or Codec(kind)
            for kind in get_args(self.__orig_class__)
        ]

    def read(self, words: list[str]) -> tuple[*Arguments]:
        values: Any = tuple(codec.read(word) for codec, word in zip(self._codecs, words, strict=True))
        return values  # type: ignore[no-any-return]

    def _write(self, start: str, arguments: tuple[*Arguments]) -> str:
        values: tuple[Any, ...] = arguments
        for codec, value in zip(self._codecs, values, strict=True):
            start += f":{codec.write(value)}"
        return start


class Action(_Declared[*Arguments]):
    """Declare one as `Action[Rules, date]("name")`. Calling it with such arguments gives a button's id."""

    def __call__(self, *arguments: *Arguments) -> str:
        return self._write(self.name, arguments)


class BoardAction(_Declared[*Arguments]):
    """An action on one game.

    Its id names the revision that the player saw. A `steady` one's does not, since Discord rejects a quick second tap
    if the id has changed meanwhile.
    """

    def __init__(self, name: str, *, steady: bool = False) -> None:
        super().__init__(name)
        self.steady = steady

    def __call__(self, opened: OpenGame, *arguments: *Arguments) -> str:
        saved = opened.saved
        start = f"{self.name}:{saved.id}" if self.steady else f"{self.name}:{saved.id}:{saved.revision}"
        return self._write(start, arguments)
