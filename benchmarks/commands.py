"""Times each command, button and request of the table: `python -m benchmarks.commands [PART]`."""

import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from zoneinfo import ZoneInfo

from benchmarks import history, tour
from benchmarks.measuring import SERVERS, crowd, exchanges, for_seconds, run, summary
from benchmarks.table import table_settings
from benchmarks.visitor import Timings, Visitor
from bot.screens.server.post import compose
from data import servers
from data.posts import Post
from engine.rules.catalogue import GAMES, WILDFLOWER
from engine.rules.game import Game
from play.core import Core, open_core
from play.game import starting
from play.game.advice import HINT_SECONDS
from play.game.open_game import save
from play.game.starting import NewGame
from play.player import Player
from play.server.digest import gather
from play.server.membership import KEPT_FOR, call_the_roll
from play.solver.jobs import Advise, WarmUp
from play.solver.queue import BACKGROUND
from plumbing.background import Background
from plumbing.limiter import Busy
from stand_in.payloads import APPLICATION, server_id, snowflake
from stand_in.process import NOON, ROOT, TODAY, launch
from stand_in.server import Discord, open_discord
from stand_in.storage import query, stock


class Bystanders:
    """Twenty players tap in turn, so that one of them is nearly always waiting for an answer."""

    def __init__(self, discord: Discord) -> None:
        self._players = crowd(discord, 20)

    async def keep_tapping(self) -> None:
        for player in cycle(self._players):
            await (player.move() if player.in_play else player.start(index=len(player.history)))
            await asyncio.sleep(0.01)

    async def beside(self, work: Awaitable[None]) -> str:
        started = time.monotonic()
        await work
        ended = time.monotonic()
        await asyncio.sleep(0.5)  # lets a tap that was held up get its answer
        taps = [tap for tap in exchanges(self._players) if started <= tap.sent_at + tap.seconds < ended + 0.1]
        return f"in {ended - started:.1f} s, {summary(taps)}"


async def _solitaire(database: Path, *words: str) -> None:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from app.cli import main; main()", *words),
        stdout=asyncio.subprocess.DEVNULL,
        cwd=ROOT,
        env={**os.environ, "SOLITAIRE_DATABASE": str(database)},
    )
    assert await child.wait() == 0, words


async def _through_discord(path: Path, times: Timings) -> None:
    async with open_discord() as discord, Background() as background:
        await tour.prepare(path, discord)
        async with launch(discord, path, servers=SERVERS, environment=table_settings()) as bot:
            await bot.settled()
            others = Bystanders(discord)
            tapping = background.start("Tapping", others.keep_tapping())

            async def go_round() -> None:
                for number in range(tour.ROUNDS):
                    await tour.take(discord, times, number)

            print(f"  others' taps during the tour: {await others.beside(go_round())}")
            for user in history.VETERANS:
                forgetting = tour.forget(Visitor(discord, times, user=user), "a veteran")
                print(f"  others' taps while a veteran is forgotten: {await others.beside(forgetting)}")
            backing_up = _solitaire(path, "backup", str(path.with_name("copy.db")))
            print(f"  others' taps during a backup: {await others.beside(backing_up)}")
            tapping.cancel()
            assert "ERROR" not in bot.log, bot.log
        times.check_complete(discord)


async def _upkeep(path: Path, times: Timings) -> None:
    """Times the background work in this process. The taps made meanwhile are only their reads and writes."""
    async with open_core(path, ZoneInfo("UTC"), lambda: NOON) as core:
        for _ in range(tour.ROUNDS):
            started = time.monotonic()
            compose(await gather(core, Post(server_id(0), TODAY, channel=0, posted_at=NOON)), pictured=True)
            times["composing the daily post"].append(time.monotonic() - started)
        present = [server_id(number) for number in range(SERVERS)]
        async with core.db.transaction() as sql:
            for server in present:
                await servers.record(sql, server, APPLICATION, joined_at=0)
        await _time_the_roll(core, "the roll of servers", present)
        await _time_the_roll(core, "deleting a small server", [present[0], *present[2:]])
        await _time_the_roll(core, "deleting the large server", present[2:])


async def _time_the_roll(core: Core, name: str, present: list[int]) -> None:
    async def is_gone(_: int) -> bool:
        return True

    opened = await starting.numbered_game(Player(core, 1, "", None, None), NewGame(WILDFLOWER), 1)
    started, waits = time.monotonic(), []
    roll = asyncio.create_task(call_the_roll(core, APPLICATION, present, KEPT_FOR.total_seconds(), is_gone))
    while not roll.done():
        await asyncio.sleep(0.002)
        asked = time.monotonic()
        with suppress(Busy):
            opened = await save(opened, opened.saved)
        waits.append(1000 * (time.monotonic() - asked))
    await roll
    waits.sort()
    print(
        f"  {name} took {time.monotonic() - started:.2f} s. {len(waits):,} saves meanwhile:"
        f" median {median(waits):.1f} ms, 99% {waits[len(waits) * 99 // 100]:.0f} ms, worst {waits[-1]:.0f} ms"
    )


async def _time_everything(folder: Path, results: int) -> None:
    history.fill(path := await stock(folder / "bot.db"), results)
    ((stored,),), times = query(path, "SELECT count(*) FROM results"), Timings()
    print(f"{stored:,} results in {path.stat().st_size / 1e6:.0f} MB")
    await _through_discord(path, times)
    await _upkeep(path, times)
    times.show()


async def small(folder: Path) -> None:
    await _time_everything(folder, 100)


async def million(folder: Path) -> None:
    await _time_everything(folder, 1_000_000)


async def busy_solver(folder: Path) -> None:
    """Three players type deal numbers and nine ask for hints, without a pause. Each is new to the solver's queue."""
    times, rng = Timings(), Random(1)

    async def type_a_deal(player: Player) -> None:
        opened = await starting.numbered_game(player, NewGame(rng.choice(list(GAMES.values()))), rng.randrange(10**12))
        await starting.check_deal(opened).wait()

    async def ask_for_a_hint(player: Player) -> None:
        game = Game.start(WILDFLOWER, rng.randrange(10**9))
        await player.core.solver.ask(player.id, Advise(game, (), explain=True, seconds=HINT_SECONDS))

    async def repeat(ask: Callable[[Player], Awaitable[None]]) -> None:
        while wanted():
            started = time.monotonic()
            await ask(Player(core, snowflake(), "", None, None))
            times[ask.__name__].append(time.monotonic() - started)

    async with open_core(folder / "bot.db", ZoneInfo("UTC"), lambda: NOON) as core:
        await core.solver.ask(BACKGROUND, WarmUp())
        wanted = for_seconds(25)
        await asyncio.gather(*map(repeat, [type_a_deal] * 3 + [ask_for_a_hint] * 9))
    times.show()


async def upgrade(folder: Path) -> None:
    """Times the first start on a database of format 1, when the bot copies it and then migrates it."""
    for results in (100_000, 1_000_000):
        history.create_in_format_1(path := folder / f"{results}.db", results)
        megabytes, started = path.stat().st_size / 1e6, time.monotonic()
        async with open_discord() as discord, launch(discord, path):
            print(f"{results:,} results in {megabytes:.0f} MB: connected after {time.monotonic() - started:.1f} s")


async def command_line(folder: Path) -> None:
    history.fill(path := await stock(folder / "bot.db"), 100_000)
    times = Timings()
    commands = ["--help", "show wildflower 1", "show wildflower 1 --png FILE.png", "solve wildflower 1"]
    for number in range(5):
        for command in [*commands, "solve buffalo-bill 1", "backup FILE", "restore FILE"]:
            words, started = [w.replace("FILE", str(folder / str(number))) for w in command.split()], time.monotonic()
            await _solitaire(path, *words)
            times[command].append(time.monotonic() - started)
        started = time.monotonic()
        async with open_discord() as discord, launch(discord, path) as bot:
            times["run, until connected"].append(time.monotonic() - started)
            started = time.monotonic()
            bot.child.terminate()
            assert await bot.ended() == 0
            times["run, from SIGTERM to exit"].append(time.monotonic() - started)
    times.show()


if __name__ == "__main__":
    run(__doc__, small, million, busy_solver, upgrade, command_line)
