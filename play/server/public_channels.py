"""A server's managers can name the channels in which boards are public. Elsewhere in that server a game is private."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from data import public_channels
from engine.errors import Refusal
from language import one_of, tr
from play.player import Player

MOST = 10


class Channels(Protocol):
    def has_channel(self, server: int, channel: int) -> bool:
        """Say no only if the channel is known to have been deleted."""


async def applied_to(player: Player, parent: int | None, channels: Channels) -> Player:
    """Returns the player with what holds where they are. A thread follows its `parent` channel.

    A deleted channel stays named, or deleting the last one would make boards public everywhere.
    """
    if not (server := player.server):
        return player
    named = await public_channels.of_server(player.db.instant, server)
    if not named or (parent or player.channel) in named:
        return player
    existing = tuple(channel for channel in named if channels.has_channel(server, channel))
    return replace(player, boards_are_private=True, public_only_in=existing)


def check_may_gather(player: Player) -> None:
    """Refuse a race, a challenge or a shared board where boards are private, and say where to go."""
    if player.public_only_in:
        channels = one_of([f"<#{channel}>" for channel in player.public_only_in])
        raise Refusal(
            tr("Games are private in this channel. To play with others, go to {channels}.", channels=channels)
        )
    if player.boards_are_private:
        raise Refusal(tr("Games are private in this server. A manager can change that in `/solitaire setup`."))


async def choose(manager: Player, channels: Sequence[int]) -> None:
    server = manager.require_managed_server()
    async with manager.db.transaction() as sql:
        await public_channels.choose(sql, server, channels[:MOST])
