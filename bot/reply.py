"""A handler returns a reply, which is a message as a plain value."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from bot import ui
from engine.errors import Refusal
from language import Language, Phrase, current
from play.answers import Slow
from play.offers import Act
from play.player import Player

log = logging.getLogger(__name__)

Value = TypeVar("Value")
BROKEN = Phrase("Something went wrong on my side, and it has been logged. Your game is safe: try again.")
NOT_SAVED = Phrase(
    "That was not saved, because I cannot use my database right now. Your game is as it was: try again soon."
)


class Ignored(Exception):
    """The tap gets no answer, and its message stays as it is."""


class BoardOf(NamedTuple):
    game: int
    revision: int
    player: Player  # The board was drawn for this player.
    copy_for: int | None  # If it is a private copy of a shared board, this is its player's id.
    guarded: Sequence[Act]  # A second tap could hit these acts by accident.


class ScoreboardOf(NamedTuple):
    match: int


class SeatAt(NamedTuple):
    """The racer's board will appear in this message."""

    match: int
    player: Player


class PostOf(NamedTuple):
    """The message holds a leaderboard, a puzzle or stats that a player has posted."""

    post: int


@dataclass(frozen=True)
class Later:
    """The result of this slow work, if it has one, takes the message's place unless something newer is there."""

    work: Callable[[], Awaitable["Reply | None"]]
    instead: Callable[[str], "Reply"] | None = None  # If the work fails, this is given the reason.


@dataclass(frozen=True)
class Reply:
    parts: Sequence[ui.Part]
    private: bool = True
    replace: bool = False  # It replaces the tapped message, and is not sent as a new one.
    subject: BoardOf | ScoreboardOf | SeatAt | PostOf | None = None
    also: Sequence["Reply"] = ()  # These follow it as new messages.
    later: Later | None = None
    unless_public: Callable[[], Awaitable[None]] | None = None  # This undoes its work if others cannot see it.
    language: Language = field(default_factory=current)  # Whatever follows from it speaks this too.

    @property
    def has_pictures(self) -> bool:
        return any(isinstance(part, ui.Picture) for part in self.parts)

    def headed(self, words: str) -> "Reply":
        return replace(self, parts=[ui.text(words), *self.parts])

    def in_words(self) -> "Reply":
        def spoken(picture: ui.Picture) -> ui.Component:
            return ui.text(picture.in_words() if picture.in_words else picture.alt)

        return replace(self, parts=[spoken(part) if isinstance(part, ui.Picture) else part for part in self.parts])

    def without_pictures(self) -> "Reply":
        return replace(self, parts=[part for part in self.parts if not isinstance(part, ui.Picture)])

    def with_links_in_words(self) -> "Reply":
        return replace(self, parts=[ui.link_in_words(part) for part in self.parts])


def note(message: str, *buttons: ui.Component, private: bool = True, replace: bool = False) -> Reply:
    return Reply([ui.text(message), *ui.rows(buttons)], private, replace)


def waiting(message: str, slow: Slow[Value], then: Callable[[Value], Awaitable[Reply]], private: bool = True) -> Reply:
    return Reply([ui.text(message)], private, later=Later(slow.then(then).wait, note))


def explain(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    log.error("A request failed.", exc_info=error)
    return NOT_SAVED() if isinstance(error, sqlite3.OperationalError) else BROKEN()
