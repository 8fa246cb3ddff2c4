"""`solitaire demo` starts the bot on a temporary database, and prints the page's address."""

import asyncio
import logging
from zoneinfo import ZoneInfo

from app.demo.site import open_site
from app.demo.world import open_world
from app.lifetime import start_logging, until_stopped
from stand_in.server import TOKEN

NAMES = ("Rosa", "Basil", "Ivy")


def run(zone: ZoneInfo, port: int) -> None:
    start_logging(TOKEN, logging.ERROR)
    asyncio.run(until_stopped(_serve(zone, port)))


async def _serve(zone: ZoneInfo, port: int) -> None:
    async with open_world(zone, NAMES) as world, open_site(world, port) as address:
        print(f"Open {address}\nCtrl-C stops the demo and discards its games.", flush=True)
        await asyncio.Event().wait()
