"""The live bot, from logging in to a clean stop."""

import asyncio
import gc
import logging
import re
import time
from contextlib import AsyncExitStack, suppress
from itertools import count
from pathlib import Path

import aiohttp
import discord

from app.lifetime import start_logging, until_stopped
from app.machine import allow_many_sockets, listen
from app.settings import Settings
from bot.client import SolitaireBot
from data import files
from data.ownership import InUse
from engine.errors import Refusal
from play.core import open_core
from web.site import serve_table

log = logging.getLogger(__name__)

TURN_SECONDS = 0.1  # between looks at whether the database is free
WHERE_TO_GET_A_TOKEN = (
    "In Discord's developer portal, open your application, choose Bot, then Reset Token. "
    "Put it in a file named .env in this folder, as DISCORD_TOKEN=..."
)


def run(settings: Settings) -> None:
    gc.set_threshold(10_000)  # Python's default looks for cycles in the middle of nearly every tap
    token = settings.discord_token
    if not token:
        raise Refusal(f"DISCORD_TOKEN is not set. {WHERE_TO_GET_A_TOKEN}")
    if not re.fullmatch("[!-~]+", token):
        raise Refusal(f"DISCORD_TOKEN holds a space or another character that no token has. {WHERE_TO_GET_A_TOKEN}")
    allow_many_sockets()
    start_logging(token, logging.INFO)
    asyncio.run(until_stopped(_serve(settings)))


async def _serve(settings: Settings) -> None:
    path, zone = settings.solitaire_database, settings.solitaire_timezone
    host, port = settings.solitaire_web_host, settings.solitaire_web_port
    async with AsyncExitStack() as stack:
        await _wait_for_turn(stack, path)
        core = await stack.enter_async_context(open_core(path, zone, time.time, settings.solitaire_public_url))
        bot = await stack.enter_async_context(SolitaireBot(core))
        if core.table_url:
            listener = stack.enter_context(listen(host, port, "Change SOLITAIRE_WEB_HOST or SOLITAIRE_WEB_PORT."))
            await stack.enter_async_context(serve_table(core, listener))
            log.info("The table listens on port %d of %s, for %s", port, host, core.table_url)
        log.info("Database: %s. The day turns in %s.", path, zone)
        await _play(bot, settings.discord_token)


async def _wait_for_turn(ownership: AsyncExitStack, path: Path) -> None:
    for attempt in count():
        with suppress(InUse):
            ownership.enter_context(files.owned(path))
            break
        if attempt == 0:
            log.info("Another solitaire process is using %s. Waiting for it to stop.", path)
        await asyncio.sleep(TURN_SECONDS)


async def _play(bot: SolitaireBot, token: str) -> None:
    try:
        await bot.login(token)
        async with bot.chores():
            await bot.connect()
    except discord.LoginFailure:
        raise Refusal(f"Discord rejected DISCORD_TOKEN. {WHERE_TO_GET_A_TOKEN}") from None
    except (
        aiohttp.ClientError,
        OSError,
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
    ) as error:
        reason = str(error).replace(token, "<token>")
        raise Refusal(f"Cannot connect to Discord ({reason}). Check the network, and start the bot again.") from None
