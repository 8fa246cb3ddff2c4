"""A server's managers can name the channels in which boards are public. Elsewhere in that server a game is private."""

from collections.abc import Sequence
from dataclasses import replace

from data import public_channels
from engine.errors import Refusal
from language import one_of, tr
from play.core import Core
from play.player import Player

MOST = 10


async def applied_to(player: Player, parent: int | None) -> Player:
    """Returns the player with what holds where they are. A thread follows its `parent` channel."""
    named = await public_channels.of_server(player.db.instant, player.server) if player.server else []
    return replace(player, public_only_in=tuple(named)) if named and (parent or player.channel) not in named else player


def check_may_gather(player: Player) -> None:
    """Refuse a race, a challenge or a shared board where boards are private, and say where to go."""
    if player.public_only_in:
        channels = one_of([f"<#{channel}>" for channel in player.public_only_in])
        raise Refusal(
            tr("Games are private in this channel. To play with others, go to {channels}.", channels=channels)
        )


async def choose(manager: Player, channels: Sequence[int]) -> None:
    server = manager.require_managed_server()
    async with manager.db.transaction() as sql:
        await public_channels.choose(sql, server, channels[:MOST])


async def note_deleted(core: Core, server: int, channel: int) -> None:
    """The last one stays named, or deleting it would make boards public everywhere."""
    if channel in await public_channels.of_server(core.db.instant, server):
        await public_channels.remove_unless_last(core.db.write, server, channel)
