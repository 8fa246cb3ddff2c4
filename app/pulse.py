"""The running bot checks itself, and leaves the result for `solitaire health` and `solitaire status`."""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from app import health, portal, vitals
from app.alerts import Alerts
from app.version import VERSION
from app.vitals import Vitals
from bot.answering.exchange import NETWORK_ERRORS
from bot.client import SolitaireBot
from data.files import APPLICATION_ID
from plumbing.limiter import Busy

log = logging.getLogger(__name__)

PULSE_SECONDS = 30
START_SECONDS = 60  # A start may take this long before the bot calls itself unhealthy.
PORTAL_SECONDS, DISCORD_PATIENCE = 600, 15
BACKUPS_MAY_FAIL_FOR = 2 * 24 * 3600


class Pulse:
    def __init__(self, bot: SolitaireBot, database: Path, known: Vitals, alerts: Alerts | None) -> None:
        self._bot, self._database, self._vitals = bot, database, known
        self._alerts = alerts
        self._started_at = self._read_portal_at = time.monotonic()
        self._has_endpoint: bool | None = None
        known.version, known.troubles = VERSION, []
        bot.core.traffic.hours = known.hours

    async def keep_up(self) -> None:
        try:
            await self._publish(is_healthy=False)  # A crash may have left the files saying otherwise.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._bot.wait_until_ready(), START_SECONDS)
            while True:
                await self._beat()
                await asyncio.sleep(PULSE_SECONDS)
        finally:
            self._vitals.uptime, self._vitals.hours = None, self._bot.core.traffic.hours
            self._write(self._vitals.to_json(), is_healthy=False)

    async def _beat(self) -> None:
        before = self._vitals.troubles
        found = self._gateway(), await self._endpoint(), await self._writing(), self._backups()
        troubles = self._vitals.troubles = list(filter(None, [*found, self._bot.core.traffic.trouble()]))
        if unwritten := await self._publish(is_healthy=not troubles):
            troubles.append(unwritten)
        if troubles != before:
            log.warning(health.in_words(troubles) if troubles else "Healthy again.")
        if self._alerts:
            told = list(self._vitals.told)
            with suppress(TimeoutError):  # The next pulse tries again, and must not be late.
                await asyncio.wait_for(self._alerts.keep_owner_told(), DISCORD_PATIENCE)
            if self._vitals.told != told:
                await self._publish(is_healthy=not troubles)

    def _gateway(self) -> str | None:
        is_connected = self._bot.is_ready() and not any(shard.is_closed() for shard in self._bot.shards.values())
        return None if is_connected else "Discord's gateway is not connected."

    async def _endpoint(self) -> str | None:
        """Read the portal now and then, and at every pulse while the host is being asked to change it."""
        if not (application := self._bot.application):
            return None
        if self._has_endpoint is None:
            self._has_endpoint = bool(application.interactions_endpoint_url)
        elif self._has_endpoint or time.monotonic() - self._read_portal_at > PORTAL_SECONDS:
            self._read_portal_at = time.monotonic()
            with suppress(*NETWORK_ERRORS):
                application = await asyncio.wait_for(self._bot.application_info(), DISCORD_PATIENCE)
                self._has_endpoint = bool(application.interactions_endpoint_url)
        return portal.HAS_ENDPOINT if self._has_endpoint else None

    async def _writing(self) -> str | None:
        try:
            # This is a real commit, but it changes nothing.
            await self._bot.core.db.write.all(f"PRAGMA application_id = {APPLICATION_ID}")
        except (sqlite3.Error, Busy) as error:
            return f"The database takes no write ({error!r})."
        return None

    def _backups(self) -> str | None:
        since = self._vitals.backups_failing_since
        if since is None or time.time() - since < BACKUPS_MAY_FAIL_FOR:
            return None
        return f"The daily backups have failed for two days or more. {self._vitals.backup_failure}"

    async def _publish(self, *, is_healthy: bool) -> str | None:
        self._vitals.uptime, self._vitals.hours = time.monotonic() - self._started_at, self._bot.core.traffic.hours
        writing = asyncio.ensure_future(asyncio.to_thread(self._write, self._vitals.to_json(), is_healthy=is_healthy))
        try:
            return await asyncio.shield(writing)
        finally:
            await writing  # Otherwise it could overwrite what a stop writes.

    def _write(self, content: bytes, *, is_healthy: bool) -> str | None:
        sign = health.pulse_file(self._database)
        try:
            vitals.save(self._database, content)
            if is_healthy:
                sign.touch()
            else:
                sign.unlink(missing_ok=True)
        except OSError as error:
            with suppress(OSError):
                sign.unlink(missing_ok=True)
            return f"The bot cannot write in {sign.parent}: {error.strerror}."
        return None
