"""How long each command takes: `python -m benchmarks.commands [PART]`."""

import asyncio
import os
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from zoneinfo import ZoneInfo

from benchmarks import history
from benchmarks.measuring import bot_at_rest, crowd, exchanges, run, summary
from bot.screens.server.post import compose
from data.posts import Post
from play.core import open_core
from play.server.digest import gather
from play.server.leaderboards import Period
from plumbing.background import Background
from stand_in.payloads import Message, Place, server_id
from stand_in.player import Player, script, with_button
from stand_in.process import NOON, ROOT, TODAY, launch, until
from stand_in.server import Discord, Exchange, open_discord
from stand_in.storage import query, stock

REPEATS = 10


class Timings(defaultdict[str, list[float]]):
    def __init__(self) -> None:
        super().__init__(list)

    async def take(self, name: str, asking: Awaitable[Exchange]) -> Message:
        exchange = await asking
        assert exchange.answered.is_set() and not any(word in exchange.text for word in ("busy", "wrong")), name
        self[name].append(exchange.seconds)
        if "⏳" in exchange.text:
            await until(lambda: "⏳" not in exchange.text)
            self[f"{name}, complete"].append(time.monotonic() - exchange.sent_at)
        return exchange.message or Message(0, 0, {})

    def show(self) -> None:
        for name, times in self.items():
            print(f"  {name:32} {1000 * median(times):7.1f} ms, worst {1000 * max(times):.0f}")


async def _every_command(discord: Discord, times: Timings, number: int) -> None:
    """As a member of the large server, and as the player there who has won every daily."""
    player = Player(discord, user=history.FIRST_PLAYER + 1 + number)
    veteran = Player(discord, user=history.FIRST_PLAYER)

    async def command(name: str, note: str = "", by: Player = player, **options: str | int) -> Message:
        return await times.take(name + note, by.command(name, **options))

    await command("start", game="buffalo-bill")
    await command("start", ", an unrated deal", game="wildflower", deal=10**9 + number)
    await player.start(index=number)
    await times.take("autocomplete", player.suggestions("move", "moves"))
    await command("move", moves=script(player.rating)[0])
    player.board = await command("resume")
    await player.tap("hint")
    await times.take("Hint", player.tap("hint!"))
    await player.start(index=number)
    await player.win()
    review = await times.take("Review", player.tap("review"))
    await times.take("Replay", player.tap("replay", review))
    await command("daily", ", a new attempt", Player(discord))
    await command("daily", ", a past day", day="yesterday")
    veteran.place = Place()  # a game is shared once in a channel
    await times.take("Share", veteran.tap("share", await command("daily", ", won", veteran, game="wildflower")))
    for period in Period:
        board = await command("leaderboard", f", {period}", period=period.value)
        last = f"page::{period}:{history.CROWD}"
        await times.take(f"leaderboard, {period}, last page", player.tap(last, with_button(board, last)))
    await command("stats", by=veteran)
    for name in ("rules", "settings", "learn"):
        await command(name)
    await command("race", by=Player(discord))
    await command("daily-post", channel=player.place.channel)
    for name in ("hide", "unhide"):
        await command(name, player=player.id)
    await times.take("forget, confirmed", player.tap("forget", await command("forget")))


async def _time_the_post(path: Path, times: Timings) -> None:
    """The large server's. No command asks for it, so this runs beside the bot, on a connection of its own."""
    async with open_core(path, ZoneInfo("UTC"), lambda: NOON) as core:
        for _ in range(REPEATS):
            started = time.monotonic()
            compose(await gather(core, Post(server_id(0), TODAY, channel=0, posted_at=NOON)), pictured=True)
            times["composing the daily post"].append(time.monotonic() - started)


async def _slash(folder: Path, results: int) -> None:
    history.fill(path := await stock(folder / "bot.db"), results)
    ((stored,),), times = query(path, "SELECT count(*) FROM results"), Timings()
    print(f"{stored:,} results in {path.stat().st_size / 1e6:.0f} MB")
    async with bot_at_rest(path) as bot:
        players, veteran = crowd(bot.discord, 20), Player(bot.discord, Place(), history.FIRST_PLAYER)

        async def keep_tapping() -> None:
            while True:
                for player in players:
                    await (player.move() if player.in_play else player.start(index=len(player.history)))
                    await asyncio.sleep(0.01)

        async with Background() as background:
            background.start("Tapping", keep_tapping())
            for number in range(REPEATS):
                await _every_command(bot.discord, times, number)
            await _time_the_post(path, times)
            await times.take("forget, of every daily", veteran.tap("forget", (await veteran.command("forget")).message))
    times.show()
    print(f"  taps meanwhile: {summary(exchanges(players))}")


async def new_database(folder: Path) -> None:
    await _slash(folder, 1)


async def hundred_thousand(folder: Path) -> None:
    await _slash(folder, 100_000)


async def million(folder: Path) -> None:
    await _slash(folder, 1_000_000)


async def upgrade(folder: Path) -> None:
    """The first start on a database of format 1, which copies it and then migrates it."""
    for results in (100_000, 1_000_000):
        history.create_in_format_1(path := folder / f"{results}.db", results)
        megabytes, started = path.stat().st_size / 1e6, time.monotonic()
        async with open_discord() as discord, launch(discord, path):
            print(f"{results:,} results in {megabytes:.0f} MB: connected after {time.monotonic() - started:.1f} s")


async def command_line(folder: Path) -> None:
    history.fill(path := await stock(folder / "bot.db"), 100_000)
    times, environment = Timings(), {**os.environ, "SOLITAIRE_DATABASE": str(path)}
    commands = ["--help", "show wildflower 1", "show wildflower 1 --png FILE.png", "solve wildflower 1"]
    for number in range(5):
        for command in [*commands, "solve buffalo-bill 1", "backup FILE", "restore FILE"]:
            words, started = [w.replace("FILE", str(folder / str(number))) for w in command.split()], time.monotonic()
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-c", "from app.cli import main; main()", *words),
                stdout=asyncio.subprocess.DEVNULL,
                cwd=ROOT,
                env=environment,
            )
            assert await child.wait() == 0, command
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
    run(__doc__, new_database, hundred_thousand, million, upgrade, command_line)
