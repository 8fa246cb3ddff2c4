"""Remembers which messages show each game that was played lately, and what is on them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic

import discord
from cachetools import LRUCache

from bot.answering.exchange import Message
from bot.reply import BoardOf, Reply
from play.offers import Act
from play.player import Player

REMEMBERED = 1000
# A tap this soon after a button has appeared was aimed at whatever was there before.
NOTICING_SECONDS = 0.7


@dataclass
class Board:
    message: Message
    player: Player  # This player tapped it last.
    revision: int | None  # This revision is on the message, or on its way there.
    appeared: dict[Act, float]  # This is when each act that a second tap could hit by accident came onto the message.


class Boards:
    """A game has one main message, and a shared game also has a private copy for any player who asks for one."""

    def __init__(self) -> None:
        self._by_game: LRUCache[int, dict[int | None, Board]] = LRUCache(REMEMBERED)  # A copy is under its player.
        self._subjects: LRUCache[int, BoardOf] = LRUCache(2 * REMEMBERED)  # These are by message.
        self._sent_by_button: LRUCache[int, float] = LRUCache(REMEMBERED)  # These times are by message.

    def showing(self, game: int) -> dict[int | None, Board]:
        return self._by_game.get(game, {})

    def in_message(self, message: int, game: int) -> Board | None:
        return next((board for board in self.showing(game).values() if board.message.id == message), None)

    def note_sent_by_button(self, message: Message) -> None:
        """A new message scrolls under the finger that asked for it, and may hold a board now or in a moment."""
        self._sent_by_button[message.id] = monotonic()

    def note_moved(self, old: Message, new: Message) -> None:
        """A board that took a moment to deal can come in a new message, in place of the one that said so."""
        if old.id in self._sent_by_button:
            self._sent_by_button[new.id] = self._sent_by_button[old.id]

    def note_coming(self, reply: Reply, message: Message) -> None:
        if not isinstance(shown := reply.subject, BoardOf):
            return
        before = self._subjects.get(message.id)
        old = before and self.in_message(message.id, before.game)
        since = monotonic() if before else self._sent_by_button.get(message.id, -NOTICING_SECONDS)
        appeared = old.appeared if old else {}
        if before and old and before.game != shown.game:  # The next puzzle takes the last one's place.
            del self._by_game[before.game][before.copy_for]
            appeared = {}
        self._subjects[message.id] = shown
        board = Board(message, shown.player, shown.revision, {act: appeared.get(act, since) for act in shown.guarded})
        self._by_game.setdefault(shown.game, {})[shown.copy_for] = board

    def note_lost(self, reply: Reply) -> None:
        if isinstance(shown := reply.subject, BoardOf) and (board := self.showing(shown.game).get(shown.copy_for)):
            board.revision = None if board.revision == shown.revision else board.revision

    async def note_new(self, reply: Reply, message: Message) -> None:
        """Deletes the game's earlier message in that channel. One that cannot be deleted still works."""
        shown = reply.subject
        old = self.showing(shown.game).get(shown.copy_for) if isinstance(shown, BoardOf) else None
        if old and old.message.id == message.id:
            return  # It has been tapped already.
        self.note_coming(reply, message)
        if old and old.message.channel == message.channel:
            await old.message.discard()


@dataclass(frozen=True)
class Tap:
    """Tells what a player had before them when they tapped a message."""

    boards: Boards
    message: discord.Message
    player: int

    def seen_revision(self, game: int) -> int | None:
        """A steady button names no revision, and a player's quick second tap comes before the first one's answer."""
        board = self.boards.in_message(self.message.id, game)
        if board and board.player.id == self.player and board.revision is not None:
            return board.revision
        for action in _actions_on(self.message):
            if found := re.match(rf"[^:]+:{game}:(\d+)", action):
                return int(found[1])
        return None

    def is_too_soon(self, game: int, act: Act) -> bool:
        board = self.boards.in_message(self.message.id, game)
        return bool(board and act in board.appeared and monotonic() - board.appeared[act] < NOTICING_SECONDS)


def _actions_on(message: discord.Message) -> Iterator[str]:
    for row in message.components:
        for control in row.children if isinstance(row, discord.ActionRow) else ():
            yield control.custom_id or ""
            if isinstance(control, discord.SelectMenu):
                yield from (option.value for option in control.options)
