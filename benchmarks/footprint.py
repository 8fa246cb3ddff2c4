"""Measures memory, idle CPU and starting up: `python -m benchmarks.footprint [PART]`."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

import psutil
from discord import Permissions

from benchmarks.load import ask_for_everything
from benchmarks.measuring import SERVERS, bot_at_rest, crowd, for_seconds, play, run
from plumbing.background import Background
from stand_in import guilds
from stand_in.payloads import Json, server_id
from stand_in.player import Player
from stand_in.process import Bot, cpu_seconds, launch, until
from stand_in.server import open_discord
from stand_in.storage import query, stock

TAPS, READINGS = 150_000, 10
IDLE_SECONDS = 65  # two rounds of background work, and a heartbeat


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


class Peak:
    """Keeps the highest resident memory of each process. Libraries that both have loaded count twice."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._readings = bot, list[tuple[float, float]]()

    async def watch(self) -> None:
        while True:
            with suppress(psutil.NoSuchProcess):
                self._readings.append((megabytes(self._bot.process), megabytes(await self._bot.solver())))
            await asyncio.sleep(0.02)

    def __str__(self) -> str:
        bot, solver = map(max, zip(*self._readings, strict=True))
        return f"peak {bot + solver:.0f} MB: the bot {bot:.0f}, the solver {solver:.0f}"


async def memory(folder: Path) -> None:
    async with bot_at_rest(await stock(folder / "bot.db")) as bot:
        readings = [megabytes(bot.process)]
        for _ in range(READINGS):  # each round has new players, to expose any cache that grows with them
            goal = bot.discord.requests + TAPS // READINGS
            await play(crowd(bot.discord, 100), lambda: bot.discord.requests < goal)  # noqa: B023 - awaited at once
            readings.append(megabytes(bot.process))
    print(f"MB at the start and after each {TAPS // READINGS:,} taps:", *(f"{size:.1f}" for size in readings))


async def _first_start(folder: Path, name: str) -> None:
    started, environment = time.monotonic(), {"NUMBA_CACHE_DIR": str(folder / "numba")}
    async with (
        open_discord() as discord,
        launch(discord, folder / f"{name}.db", environment=environment, servers=SERVERS) as bot,
    ):
        async with Background() as background:
            background.start("Watching memory", (peak := Peak(bot)).watch())
            connected = time.monotonic() - started
            game, daily = (
                await Player(discord).command("start", game="wildflower"),
                await Player(discord).command("daily"),
            )
            assert game.message and game.message.controls
            await until(lambda: daily.message and daily.message.controls)
            print(
                f"{name}: connected in {connected:.1f} s; a new game answered in {1000 * game.seconds:.0f} ms;"
                f" the first daily on screen {time.monotonic() - started:.1f} s after the start"
            )
            await bot.settled()
            print(f"  with the coming days' dailies dealt, after {time.monotonic() - started:.0f} s: {peak}")
            wanted = for_seconds(30)
            await asyncio.gather(ask_for_everything(discord, wanted), play(crowd(discord, 300), wanted))
        print(f"  then with 300 players, hints, reviews and replays: {peak}")


async def first_start(folder: Path) -> None:
    await _first_start(folder, "Nothing compiled")
    await _first_start(folder, "Solver compiled")


def _described(server: int, role_count: int, channel_count: int, overwrites: int) -> Json:
    roles = [guilds.role(server + n, f"The role numbered {n}", n, Permissions.general()) for n in range(role_count)]
    channels = [
        guilds.text_channel(server + 200 + n, f"channel-number-{n}", roles[:overwrites])
        | {"topic": "A few words. " * 6}
        for n in range(channel_count)
    ]
    return guilds.guild(server, 0, roles, channels)


async def servers(folder: Path) -> None:
    """Measures memory when discord.py keeps the roles and channels of middling servers, and then of large ones."""
    await _with_servers(folder / "middling.db", 15, 25, 2)
    await _with_servers(folder / "large.db", 40, 60, 4)


async def _with_servers(path: Path, roles: int, channels: int, overwrites: int) -> None:
    async with open_discord() as discord:
        for number in range(SERVERS):
            discord.gateway.describe(_described(server_id(number), roles, channels, overwrites))
        async with launch(discord, await stock(path)) as bot, Background() as background:
            background.start("Watching memory", (peak := Peak(bot)).watch())
            await until(lambda: "Ready as" in bot.log)
            wanted = for_seconds(30)
            await asyncio.gather(ask_for_everything(discord, wanted), play(crowd(discord, 300), wanted))
    ((recorded,),) = query(path, "SELECT count(*) FROM servers")
    print(f"{recorded:,} servers of {roles} roles and {channels} channels, each with {overwrites} overwrites")
    print(f"  with 300 players, hints, reviews and replays: {peak}")


async def idle(folder: Path) -> None:
    async with bot_at_rest(await stock(folder / "bot.db", posting_servers=SERVERS, posted=True)) as bot:
        processes = bot.process, await bot.solver()
        before = sum(map(cpu_seconds, processes))
        await asyncio.sleep(IDLE_SECONDS)
        print(f"{sum(map(cpu_seconds, processes)) - before:.2f} s of CPU in {IDLE_SECONDS} s, with the solver")


if __name__ == "__main__":
    run(__doc__, memory, first_start, servers, idle)
