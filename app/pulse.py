"""The running bot checks its own gateway and database, and leaves the result for `solitaire health`."""

import asyncio
import logging
import sqlite3
from pathlib import Path

from bot.client import SolitaireBot
from data.files import APPLICATION_ID
from plumbing.limiter import Busy

log = logging.getLogger(__name__)

PULSE_SECONDS = 30


async def keep_pulse(bot: SolitaireBot, file: Path) -> None:
    known = None
    try:
        await asyncio.to_thread(file.unlink, missing_ok=True)  # A crash may have left the file.
        await bot.wait_until_ready()
        while True:
            trouble = await _trouble(bot) or await asyncio.to_thread(_touch, file)
            if trouble:
                await asyncio.to_thread(file.unlink, missing_ok=True)
            if trouble != known:
                log.warning(f"Unhealthy: {trouble}." if trouble else "Healthy again.")
            known = trouble
            await asyncio.sleep(PULSE_SECONDS)
    finally:
        file.unlink(missing_ok=True)  # noqa: ASYNC240 - nothing is waiting any more


async def _trouble(bot: SolitaireBot) -> str | None:
    if any(shard.is_closed() for shard in bot.shards.values()):
        return "Discord's gateway is not connected"
    try:
        # This is a real commit, but it changes nothing.
        await bot.core.db.write.all(f"PRAGMA application_id = {APPLICATION_ID}")
    except (sqlite3.Error, Busy) as error:
        return f"the database takes no write ({error!r})"
    return None


def _touch(file: Path) -> str | None:
    try:
        file.touch()
    except OSError as error:
        return f"{file} cannot be written ({error.strerror})"
    return None
