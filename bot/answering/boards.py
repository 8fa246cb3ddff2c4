"""Which message shows each game that was played lately, and at which revision."""

import re
from dataclasses import dataclass

from cachetools import LRUCache

from bot.answering.exchange import Message
from bot.answering.shortcuts import Tapped
from bot.reply import BoardOf, Reply
from play.player import Player

REMEMBERED = 1000


@dataclass
class Board:
    message: Message
    player: Player  # who tapped it last
    revision: int | None  # on it, or on its way there


class Boards:
    """The `note` methods pass over a reply that is not a board."""

    def __init__(self) -> None:
        self._by_game: LRUCache[int, Board] = LRUCache(REMEMBERED)

    def showing(self, game: int) -> Board | None:
        return self._by_game.get(game)

    def seen_revision(self, message: Tapped, player: int, game: int) -> int | None:
        """The revision that a steady button stands for. A player's quick second tap comes before the first's answer."""
        board = self._by_game.get(game)
        if board and (board.message.id, board.player.id) == (message.id, player) and board.revision is not None:
            return board.revision
        items = [item for row in message.rows for item in row.get("components", ())]
        ids = [
            each.get("custom_id") or each.get("value", "")
            for item in items
            for each in (item, *item.get("options", ()))
        ]
        return next((int(found[1]) for id in ids if (found := re.match(rf"[^:]+:{game}:(\d+)", id))), None)

    def note_coming(self, reply: Reply, message: Message) -> None:
        if isinstance(shown := reply.subject, BoardOf):
            self._by_game[shown.game] = Board(message, shown.player, shown.revision)

    def note_lost(self, reply: Reply) -> None:
        if isinstance(shown := reply.subject, BoardOf) and (board := self._by_game.get(shown.game)):
            board.revision = None if board.revision == shown.revision else board.revision

    async def note_new(self, reply: Reply, message: Message) -> None:
        """Keep a game to one message in a channel. A board that cannot be deleted still works."""
        old = self._by_game.get(reply.subject.game) if isinstance(reply.subject, BoardOf) else None
        if old and old.message.id == message.id:
            return  # it has been tapped already
        self.note_coming(reply, message)
        if old and old.message.channel == message.channel:
            await old.message.discard()
