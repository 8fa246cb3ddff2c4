"""The real bot in simcord's simulated Discord, in a browser."""

import asyncio
import logging
import signal
import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

import discord
import simcord

from bot.client import SolitaireBot
from bot.services import open_services
from engine.catalogue import WILDFLOWER

SOLVER_PATIENCE = 300  # simcord waits for slow answers, and the very first includes compiling the solver


def run(zone: ZoneInfo, port: int) -> None:
    discord.utils.setup_logging(level=logging.WARNING)
    with TemporaryDirectory(prefix="solitaire-demo-") as folder:
        asyncio.run(_serve(Path(folder) / "demo.db", zone, port))


async def _serve(database: Path, zone: ZoneInfo, port: int) -> None:
    async with open_services(database, zone, time.time) as services:
        bot = SolitaireBot(services)
        async with (
            simcord.run(bot, shard_count=1, settle_timeout=SOLVER_PATIENCE, check_errors=False) as env,
            bot.chores(),
        ):
            server = env.create_guild("Solitaire demo")
            channel = server.create_text_channel("solitaire")
            moderators = server.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
            you = server.add_member(env.create_user("You"), roles=[moderators])
            friend = server.add_member(env.create_user("Friend"))
            await you.slash(channel, "solitaire start", game=WILDFLOWER.id)
            async with env.preview(
                channel,
                viewers=[you, friend],
                layout="channel",
                display="fixed",
                width=375,
                height=720,
                presentation_time=datetime.now(UTC),
                port=port or None,
            ) as preview:
                print(f"Open {preview.url}", flush=True)
                print("Type / there to pick a command. Ctrl-C stops the demo and discards its games.", flush=True)
                stopped, loop = asyncio.Event(), asyncio.get_running_loop()
                for stop in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopped.set))
                await stopped.wait()
