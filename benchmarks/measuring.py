"""Holds what the benchmarks of the whole bot share."""

import argparse
import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from engine.rules.catalogue import BUFFALO_BILL, DAILY_GAMES, WILDFLOWER
from stand_in.payloads import LOCALE, Place, server_id
from stand_in.player import Player, is_busy, known_deals, script
from stand_in.process import Bot, launch
from stand_in.server import Discord, Exchange, open_discord

MOST_SECONDS = 1800
SERVERS = 2500  # the most that Discord allows a shard
FULL_GAMES = WILDFLOWER, BUFFALO_BILL


def run(description: str | None, *parts: Callable[[Path], Awaitable[None]]) -> None:
    """Runs the part named on the command line, or all of them, each with an empty folder."""
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("part", nargs="?", choices=named)
    chosen = parser.parse_args().part
    for rules in DAILY_GAMES:
        for rating in known_deals(rules.id):
            script(rating)
    gc.disable()  # a pause in the stand-in would be counted against the bot
    for name in [chosen] if chosen else named:
        print(f"== {name}", flush=True)
        with TemporaryDirectory() as folder:
            asyncio.run(asyncio.wait_for(named[name](Path(folder)), MOST_SECONDS))
        gc.collect()


@asynccontextmanager
async def bot_at_rest(database: Path, commit_seconds: float = 0, program: str = "app.cli:main") -> AsyncIterator[Bot]:
    async with (
        open_discord() as discord,
        launch(discord, database, program=program, commit_seconds=commit_seconds, servers=SERVERS) as bot,
    ):
        await bot.settled()
        yield bot


def crowd(discord: Discord, count: int, locale: str = LOCALE) -> list[Player]:
    return [Player(discord, Place(server_id(number % 50)), locale=locale) for number in range(count)]


def for_seconds(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


async def play(players: Sequence[Player], wanted: Callable[[], bool]) -> None:
    """Half of the players play each full game, and each taps again as soon as they are answered."""
    await asyncio.gather(*(player.play_while(wanted, FULL_GAMES[n % 2].id) for n, player in enumerate(players)))


def exchanges(players: Iterable[Player]) -> list[Exchange]:
    return [exchange for player in players for exchange in player.history]


def summary(asked: Sequence[Exchange]) -> str:
    times = sorted(1000 * exchange.seconds for exchange in asked)  # a missed one counts as infinite
    missed = sum(not exchange.acknowledged.is_set() for exchange in asked)
    return (
        f"{len(asked):,} asked, {missed:,} missed, {sum(map(is_busy, asked)):,} busy; "
        f"median {median(times):.1f} ms, 99% {times[len(times) * 99 // 100]:.0f} ms, worst {times[-1]:.0f} ms"
    )
