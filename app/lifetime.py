"""What the bot and the demo share as programs: a log without tokens, and a clean stop."""

import asyncio
import logging
import re
import signal
from collections.abc import Coroutine
from functools import cache

import discord

from app.version import VERSION

log = logging.getLogger(__name__)


class _WithoutTokens(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        # Network errors quote their address, which holds an interaction's token.
        line = re.sub(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+", r"\1<token>", super().format(record))
        return line.replace(self._token, "<token>")


def start_logging(token: str, level: int) -> None:
    discord.utils.setup_logging(formatter=_WithoutTokens(token), level=level, root=True)
    log.info("Solitaire %s is starting.", VERSION)


async def until_stopped(work: Coroutine[None, None, None]) -> None:
    """Run the work until Ctrl-C or SIGTERM cancels it, and then let it clean up."""
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()

    @cache  # The cache makes this act only once, so that a second signal does not cut the clean-up short.
    def stop() -> None:
        log.info("Stopping.")
        task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()
