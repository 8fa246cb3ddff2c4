"""Signals announce changes. Listeners redraw from stored state, so the next signal makes up for a missed one."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

log = logging.getLogger(__name__)

News = TypeVar("News")


class Signal(Generic[News]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[News], None]] = []

    def listen(self, listener: Callable[[News], None]) -> None:
        """A listener runs in the path of a tap, so it must return at once."""
        self._listeners.append(listener)

    def announce(self, news: News) -> None:
        for listener in self._listeners:
            try:
                listener(news)
            except Exception:  # The change is saved, and must not be reported as failed.
                log.exception("A listener failed.")


class GameChange(NamedTuple):
    """A game has changed, or something else that its board shows has."""

    game: int
    by: object = None  # This Player caused the change, and is shown it in the answer to their request.
    revision: int | None = None  # A turn made this revision.
    is_shared: bool = False
    is_over: bool = False


@dataclass(frozen=True)
class Signals:
    game_changed: Signal[GameChange] = field(default_factory=Signal)
    match_changed: Signal[int] = field(default_factory=Signal)
    rival_moved: Signal[int] = field(default_factory=Signal)  # It gives each of the other games in that race.
    puzzle_solved: Signal[int] = field(default_factory=Signal)  # It gives the post that shared the puzzle.
    player_erased: Signal[int] = field(default_factory=Signal)
