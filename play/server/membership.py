"""Welcoming a server once, and deleting its data a month after the bot is removed from it."""

import logging
from collections.abc import Awaitable, Callable, Collection
from datetime import timedelta

from data import servers
from data.database import Sql
from play.core import Core
from play.eraser import in_steps

log = logging.getLogger(__name__)

WELCOME_WITHIN = timedelta(days=1)  # of joining, which may happen while the bot is offline
KEPT_FOR = timedelta(days=30)


async def arrive(core: Core, application: int, server: int, joined_at: float) -> bool:
    """Returns whether to welcome it. A start and an outage's end look like a join, but for when that was."""
    if await servers.is_recorded(core.db.instant, server, application, joined_at):
        return False
    is_news = await servers.record(core.db.write, server, application, joined_at)
    is_recent = abs(core.calendar.now() - joined_at) < WELCOME_WITHIN.total_seconds()
    return is_news and is_recent and joined_at > await servers.welcoming_since(core.db.instant)


async def call_the_roll(
    core: Core, application: int, present: Collection[int], seconds: float, is_gone: Callable[[int], Awaitable[bool]]
) -> None:
    """Absence is counted in `seconds` that the bot has run, so no clock can hasten it. `is_gone` has the last word."""
    await servers.count_absence(core.db.write, application, present, seconds)
    for server in await servers.absent_for(core.db.read, application, KEPT_FOR.total_seconds()):
        if await is_gone(server) and await _erase(core, application, server):
            await core.eraser.empty_log()
            log.info("Deleted the data of server %s, which removed the bot over %s days ago.", server, KEPT_FOR.days)


async def _erase(core: Core, application: int, server: int) -> bool:
    """A crash leaves the rest to the next roll."""
    is_absent = True

    async def step(sql: Sql) -> bool:
        nonlocal is_absent  # unless it has just invited the bot back
        is_absent = server in await servers.absent_for(sql, application, KEPT_FOR.total_seconds())
        return is_absent and await servers.erase_some(sql, server)

    async with core.post_locks[server]:
        await in_steps(core.db, step)
    return is_absent
