"""Which message shows each game that was played lately, and at which revision."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import discord
from cachetools import LRUCache

from bot.answering.exchange import Message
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
        self._game_in: LRUCache[int, int] = LRUCache(REMEMBERED)  # by message

    def showing(self, game: int) -> Board | None:
        return self._by_game.get(game)

    def seen_revision(self, message: discord.Message, player: int, game: int) -> int | None:
        """The revision that a steady button stands for. A player's quick second tap comes before the first's answer."""
        board = self._by_game.get(game)
        if board and (board.message.id, board.player.id) == (message.id, player) and board.revision is not None:
            return board.revision
        for action in _actions_on(message):
            if found := re.match(rf"[^:]+:{game}:(\d+)", action):
                return int(found[1])
        return None

    def note_coming(self, reply: Reply, message: Message) -> None:
        if isinstance(shown := reply.subject, BoardOf):
            replaced = self._game_in.get(message.id, shown.game)  # by the next puzzle
            if (old := self._by_game.get(replaced)) and old.message.id == message.id:
                del self._by_game[replaced]
            self._game_in[message.id] = shown.game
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


def _actions_on(message: discord.Message) -> Iterator[str]:
    for row in message.components:
        for control in row.children if isinstance(row, discord.ActionRow) else ():
            yield control.custom_id or ""
            if isinstance(control, discord.SelectMenu):
                yield from (option.value for option in control.options)
