"""What a handler returns: a message as a plain value."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from bot import ui
from engine.errors import Refusal
from language import Language, Phrase, current
from play.answers import Slow
from play.player import Player

log = logging.getLogger(__name__)

Value = TypeVar("Value")
BROKEN = Phrase("Something went wrong on my side, and it has been logged. Your game is safe: try again.")
NOT_SAVED = Phrase(
    "That was not saved, because I cannot use my database right now. Your game is as it was: try again soon."
)


class BoardOf(NamedTuple):
    game: int
    revision: int
    player: Player  # for whom it was drawn
    is_shared: bool


class CardOf(NamedTuple):
    match: int


class SeatAt(NamedTuple):
    """Where a racer's board will appear."""

    match: int
    player: Player


class LeaderboardOf(NamedTuple):
    posted_board: int


@dataclass(frozen=True)
class Later:
    """Slow work, whose result, if it has one, takes the message's place unless something newer has."""

    work: Callable[[], Awaitable["Reply | None"]]
    instead: Callable[[str], "Reply"] | None = None  # given why the work came to nothing


@dataclass(frozen=True)
class Reply:
    parts: Sequence[ui.Part]
    private: bool = True
    replace: bool = False  # the tapped message, instead of sending a new one
    subject: BoardOf | CardOf | SeatAt | LeaderboardOf | None = None
    also: Sequence["Reply"] = ()  # new messages that follow it
    later: Later | None = None
    unless_public: Callable[[], Awaitable[None]] | None = None  # for one that is pointless unless others see it
    language: Language = field(default_factory=current)  # which whatever follows from it speaks too

    @property
    def has_pictures(self) -> bool:
        return any(isinstance(part, ui.Picture) for part in self.parts)

    def headed(self, words: str) -> "Reply":
        return replace(self, parts=[ui.text(words), *self.parts])

    def in_words(self) -> "Reply":
        def spoken(picture: ui.Picture) -> ui.Component:
            return ui.text(picture.in_words() if picture.in_words else picture.alt)

        return replace(self, parts=[spoken(part) if isinstance(part, ui.Picture) else part for part in self.parts])

    def with_links_in_words(self) -> "Reply":
        return replace(self, parts=[ui.link_in_words(part) for part in self.parts])


def note(message: str, *buttons: ui.Component, private: bool = True, replace: bool = False) -> Reply:
    return Reply([ui.text(message), *ui.rows(buttons)], private, replace)


def waiting(message: str, slow: Slow[Value], then: Callable[[Value], Awaitable[Reply]], private: bool = True) -> Reply:
    return Reply([ui.text(f"⏳ {message}")], private, later=Later(slow.then(then).wait, note))


def explain(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    log.error("A request failed.", exc_info=error)
    return NOT_SAVED() if isinstance(error, sqlite3.OperationalError) else BROKEN()
