"""Welcoming a server once, and deleting its data a month after the bot is removed from it."""

import logging
from collections.abc import Awaitable, Callable, Collection
from datetime import timedelta

from data import servers
from data.database import Sql
from play.core import Core
from play.eraser import in_steps

log = logging.getLogger(__name__)

WELCOME_WITHIN = timedelta(days=1)  # A server is welcomed only this soon after a join, which the bot may hear of late.
KEPT_FOR = timedelta(days=30)


async def arrive(core: Core, application: int, server: int, joined_at: float) -> bool:
    """Note that the bot is in the server, and return whether to welcome it. Only `joined_at` tells a new join."""
    if await servers.is_recorded(core.db.instant, server, application, joined_at):
        return False
    is_news = await servers.record(core.db.write, server, application, joined_at)
    is_recent = abs(core.calendar.now() - joined_at) < WELCOME_WITHIN.total_seconds()
    return is_news and is_recent and joined_at > await servers.welcoming_since(core.db.instant)


async def call_the_roll(
    core: Core, application: int, present: Collection[int], seconds: float, is_gone: Callable[[int], Awaitable[bool]]
) -> None:
    """Add `seconds` to each missing server's absence, and after a month erase it if `is_gone` confirms that."""
    await servers.count_absence(core.db.write, application, present, seconds)
    for server in await servers.absent_for(core.db.read, application, KEPT_FOR.total_seconds()):
        if await is_gone(server) and await _erase(core, application, server):
            await core.eraser.empty_log()
            log.info("Deleted the data of server %s, which removed the bot over %s days ago.", server, KEPT_FOR.days)


async def _erase(core: Core, application: int, server: int) -> bool:
    """Erase an absent server, and return False if it came back meanwhile. After a crash, the next roll goes on."""
    is_absent = True

    async def step(sql: Sql) -> bool:
        nonlocal is_absent  # The server may have just invited the bot back.
        is_absent = server in await servers.absent_for(sql, application, KEPT_FOR.total_seconds())
        return is_absent and await servers.erase_some(sql, server)

    async with core.post_locks[server]:
        await in_steps(core.db, step)
    return is_absent
