"""Reminders: the daily post mentions the players who have asked it to."""

from data import posts, reminders, roles
from engine.errors import Refusal
from language import plural, tr
from play.core import Core
from play.player import Player
from play.server import names

MOST = 40  # A post can mention only this many players, because a message's length is limited.
IDLE_DAYS = posts.EARLIER_POSTS


async def is_on(player: Player) -> bool:
    return player.id in await reminders.players(player.db.read, player.require_server())


async def is_post_on(player: Player) -> bool:
    settings = await posts.settings(player.db.read, player.require_server())
    return settings is not None and settings.refusals < posts.MOST_REFUSALS


async def start(player: Player) -> None:
    server = player.require_server()
    await names.check_may_appear(player)
    async with player.db.transaction() as sql:
        if len(await reminders.players(sql, server)) >= MOST:
            if (await roles.of_server(sql, server)).mention:
                raise Refusal(
                    tr("The post's list is full, but it also mentions a role. Take that role, or ask for it.")
                )
            raise Refusal(
                plural(
                    "A post can remind {count} player, and this one does. A place frees up when one stops.",
                    "A post can remind {count} players, and this one does. A place frees up when one stops.",
                    MOST,
                )
            )
        await reminders.add(sql, server, player.id, player.core.calendar.now())


async def stop(player: Player) -> None:
    await reminders.remove(player.db.write, player.require_server(), player.id)


async def end_idle(core: Core, server: int) -> None:
    for player in await reminders.idle(core.db.read, server):
        await reminders.remove(core.db.write, server, player)
