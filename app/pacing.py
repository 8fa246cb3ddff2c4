"""Spreading out logins. Discord resets a token that logs in too often in a day, as a bot that keeps crashing would."""

import asyncio
import logging
from time import monotonic

import discord

from bot.client import SolitaireBot

log = logging.getLogger(__name__)

FREE_LOGINS = 50  # The bot can log in this often in Discord's day before it has to wait.
# A start leaves this many logins for further shards and for lost sessions, and those leave a few in their turn.
SPARED_BY_A_START, NEVER_USED = 100, 10
SHORTEST_WAIT = 5  # Discord allows one login in this many seconds.


class PacedBot(SolitaireBot):
    """It goes by Discord's own count, which holds across crashes, new containers and other copies of the bot."""

    _logged_in_at: float

    async def wait_to_start(self) -> None:
        self._logged_in_at = monotonic()  # The run before this one may have logged in a moment ago.
        await self._wait_for_a_login(SPARED_BY_A_START)

    async def connect(self, *, reconnect: bool = True) -> None:
        connecting = asyncio.create_task(super().connect(reconnect=reconnect))
        try:
            await asyncio.shield(connecting)  # While it reconnects, discord.py would swallow the request to stop.
        finally:
            connecting.cancel()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py gives up a wait of over a minute, and calls this again later."""
        if not initial:
            await asyncio.sleep(SHORTEST_WAIT)
            await self._wait_for_a_login(NEVER_USED)
        self._logged_in_at = monotonic()

    async def _wait_for_a_login(self, spare: int) -> None:
        while True:
            try:
                limits = await self.fetch_session_start_limits()
            except discord.RateLimited as limit:
                await asyncio.sleep(limit.retry_after)
                continue
            if seconds := pause_before_login(limits, spare, monotonic() - self._logged_in_at):
                log.warning(
                    "This token has logged in %d times within a day, and Discord resets it at %d. Waiting %d seconds. "
                    "The log before this says why the bot keeps stopping or losing its session.",
                    *(limits.total - limits.remaining, limits.total, seconds),
                )
                await asyncio.sleep(seconds)
            if limits.remaining > spare:
                return


def pause_before_login(limits: discord.SessionStartLimits, spare: int, since_last_login: float) -> float:
    """Share the rest of Discord's day among the logins that are left."""
    rest_of_day = limits.reset_after / 1000
    if limits.remaining <= spare:
        return max(SHORTEST_WAIT, rest_of_day)
    if limits.total - limits.remaining < FREE_LOGINS:
        return 0
    return max(0, rest_of_day / (limits.remaining - spare) - since_last_login)
