"""Spreading out logins. Discord resets a token that logs in too often in a day, as a bot that keeps crashing would."""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

FREE_LOGINS = 50  # The bot can log in this often in Discord's day before any start has to wait.
SPARE_LOGINS = 100  # These are left for further shards, and for reconnecting.
SHORTEST_WAIT = 5


async def wait_for_a_login(client: discord.AutoShardedClient) -> None:
    """The count is Discord's own, so it holds across crashes, new containers and other copies that use the token."""
    while True:
        limits = await client.fetch_session_start_limits()
        if seconds := pause_before_login(limits):
            log.warning(
                "This token has logged in %d times within a day, and Discord resets it at %d. Waiting %d seconds. "
                "If the bot keeps stopping, the log of its last run says why.",
                *(limits.total - limits.remaining, limits.total, seconds),
            )
            await asyncio.sleep(seconds)
        if _starts_left(limits) > 0:
            return


def pause_before_login(limits: discord.SessionStartLimits) -> float:
    """Share the rest of Discord's day among the starts that are left."""
    starts = _starts_left(limits)
    if starts > 0 and limits.total - limits.remaining < FREE_LOGINS:
        return 0
    return max(SHORTEST_WAIT, limits.reset_after / 1000 / max(1, starts))


def _starts_left(limits: discord.SessionStartLimits) -> int:
    return limits.remaining - SPARE_LOGINS
