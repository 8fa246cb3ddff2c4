"""The live bot, from logging in to a clean stop."""

import asyncio
import gc
import logging
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path

from app import login, portal, vitals
from app.alerts import Alerts
from app.backups import Backups
from app.diary import keep_diary
from app.lifetime import start_logging, until_stopped
from app.machine import allow_many_sockets, listen
from app.pacing import PacedBot
from app.pulse import Pulse
from app.settings import Settings
from data import files
from data.ownership import InUse
from play.core import open_core
from web.site import serve_table

log = logging.getLogger(__name__)

TURN_SECONDS = 0.1  # A second process looks this often at whether the database is free.


def run(settings: Settings) -> None:
    gc.set_threshold(30_000)  # By default Python would look for cycles in the middle of nearly every tap.
    login.check_form(settings.discord_token)
    allow_many_sockets()
    start_logging(settings.discord_token, logging.INFO)
    asyncio.run(until_stopped(_serve(settings)))


async def _serve(settings: Settings) -> None:
    path, zone = settings.solitaire_database, settings.solitaire_timezone
    host, port = settings.solitaire_web_host, settings.solitaire_web_port
    async with AsyncExitStack() as stack:
        await _wait_for_turn(stack, path)
        opening = open_core(path, zone, time.time, settings.solitaire_public_url, servers=settings.solitaire_servers)
        core = await stack.enter_async_context(opening)
        bot = await stack.enter_async_context(PacedBot(core))
        if core.table_url:
            listener = stack.enter_context(listen(host, port, "Change SOLITAIRE_WEB_HOST or SOLITAIRE_WEB_PORT."))
            await stack.enter_async_context(serve_table(core, listener))
            log.info("The table listens on port %d of %s, for %s", port, host, core.table_url)
        log.info("Database: %s. The day turns in %s.", path, zone)
        if core.servers:
            log.info("Playing only in these servers: %s.", ", ".join(map(str, sorted(core.servers))))
        else:
            log.info("Playing for anyone, since SOLITAIRE_SERVERS lists no server.")
        known = vitals.load(path)
        alerts = Alerts(bot, known) if settings.solitaire_alerts else None
        core.background.keep_running("The health check", Pulse(bot, path, known, alerts).keep_up)
        core.background.keep_running("The diary", partial(keep_diary, core.traffic))
        if copies := settings.solitaire_backups:
            core.background.keep_running(
                "The daily backup", partial(Backups(path, copies).keep_up, core.calendar, known)
            )
        else:
            known.backup_failure = known.backups_failing_since = None
        await _play(bot, settings.discord_token)


async def _wait_for_turn(ownership: AsyncExitStack, path: Path) -> None:
    for attempt in count():
        with suppress(InUse):
            ownership.enter_context(files.owned(path))
            break
        if attempt == 0:
            log.info("Another solitaire process is using %s. Waiting for it to stop.", path)
        await asyncio.sleep(TURN_SECONDS)


async def _play(bot: PacedBot, token: str) -> None:
    with login.explained(token):
        await bot.login(token)
        assert bot.application
        for warning in portal.warnings_for(bot.application):
            log.warning(warning)
        await bot.wait_to_start()
        gc.freeze()  # What has been loaded so far stays, so Python need never search it for cycles.
        async with bot.chores():
            await bot.connect()
