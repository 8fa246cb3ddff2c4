"""Word that something has changed. What shows it draws from stored state, so a missed word is mended by the next."""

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
        """A listener runs in the path of a tap, so it only takes note."""
        self._listeners.append(listener)

    def announce(self, news: News) -> None:
        for listener in self._listeners:
            try:
                listener(news)
            except Exception:  # the change is saved, and must not be reported as failed
                log.exception("A listener failed.")


class GameChange(NamedTuple):
    """Of the game itself, or of anything else that its board shows."""

    game: int
    by: object = None  # the Player whose turn it was
    is_shown_in_chat: bool = False  # by the answer to that turn
    can_wait: bool = False  # because its player is looking at the table, and will soon move again


@dataclass(frozen=True)
class Signals:
    game_changed: Signal[GameChange] = field(default_factory=Signal)
    match_changed: Signal[int] = field(default_factory=Signal)
    player_erased: Signal[int] = field(default_factory=Signal)
