"""Puts the bot under more load than it will meet: `python -m benchmarks.load [PART]`."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, takewhile
from pathlib import Path
from random import Random

from benchmarks import history
from benchmarks.measuring import FULL_GAMES, SERVERS, bot_at_rest, crowd, exchanges, for_seconds, play, run, summary
from engine.rules.catalogue import DAILY_GAMES, GAMES
from stand_in.payloads import Message, Place, server_id, snowflake
from stand_in.player import Player, is_busy
from stand_in.process import NOON, Bot, cpu_seconds, is_gone, launch, until
from stand_in.server import Discord, Exchange, open_discord
from stand_in.storage import stock, verify

PLAYERS = 300
ASKERS = 3  # players for each kind of slow request, who ask again as soon as they have their answer
TO_MIDNIGHT = 12 * 3600


async def _hint(player: Player, rng: Random) -> Exchange:
    """Asks for a hint in a daily, where a hint needs a search."""
    player.id = snowflake()
    exchange = await player.command("daily", game=rng.choice(FULL_GAMES).id)
    for action in ("hint:", "hint!"):
        if exchange.message and exchange.message.controls:
            exchange = await player.tap(action, exchange.message)
    return exchange


async def _with_a_win(player: Player, rng: Random) -> Player:
    while not hasattr(player, "board"):
        await player.start(rng.choice(FULL_GAMES).id, rng.randrange(100))
        await player.win()
    return player


async def _review(player: Player, rng: Random) -> Exchange:
    return await (await _with_a_win(player, rng)).tap("review")


async def _replay(player: Player, rng: Random) -> Exchange:
    return await (await _with_a_win(player, rng)).replay()


async def _rating(player: Player, rng: Random) -> Exchange:
    player.id = snowflake()
    return await player.command("start", game=rng.choice(list(GAMES)), deal=rng.randrange(10**12))


async def _leaderboard(player: Player, rng: Random) -> Exchange:
    await asyncio.sleep(0.2)
    return await player.command("leaderboard", period=rng.choice(["today", "yesterday", "week", "month", "all"]))


async def ask_for_everything(discord: Discord, wanted: Callable[[], bool]) -> list[str]:
    async def report(name: str) -> str:
        players, waits, rng = [Player(discord) for _ in range(ASKERS)], list[float](), Random(name)

        async def keep_asking(player: Player) -> None:
            while wanted():
                exchange = await kinds[name](player, rng)
                await until(lambda: "⏳" not in exchange.text)  # noqa: B023 - awaited at once
                waits.append(time.monotonic() - exchange.sent_at)

        await asyncio.gather(*map(keep_asking, players))
        return f"  {len(waits)} {name}, the slowest complete in {max(waits):.1f} s: {summary(exchanges(players))}"

    kinds = {"hints": _hint, "reviews": _review, "replays": _replay, "ratings": _rating, "leaderboards": _leaderboard}
    return await asyncio.gather(*map(report, kinds))


async def _rush(folder: Path, latency: float, commit_seconds: float, servers: int = SERVERS) -> None:
    """Midnight passes a few seconds in, and the run lasts until every server has its post."""
    history.fill(path := await stock(folder / "bot.db", servers, posted=True), 100_000)
    async with (
        open_discord() as discord,
        launch(discord, path, now=NOON + TO_MIDNIGHT - 15, commit_seconds=commit_seconds, servers=servers) as bot,
    ):
        await bot.settled()
        discord.latency, players, in_time = latency, crowd(discord, PLAYERS), for_seconds(400)

        def wanted() -> bool:
            return len(discord.posts) < servers and in_time()

        started, cpu = time.monotonic(), cpu_seconds(bot.process)
        others, _ = await asyncio.gather(ask_for_everything(discord, wanted), play(players, wanted))
        seconds, cpu, taps = time.monotonic() - started, cpu_seconds(bot.process) - cpu, exchanges(players)
    print(
        f"{PLAYERS} players for {seconds:.0f} s: {len(taps) / seconds:.0f} taps a second, {cpu / seconds:.0%} of a core"
    )
    print(f"  taps: {summary(taps)}", *others, sep="\n")
    times, channels = [post.at for post in discord.posts], {post.message.channel for post in discord.posts}
    print(f"  {len(times):,} posts, {len(channels):,} channels, {_pace(times)}")
    _show_troubles(bot)
    await verify(path, players)


async def rush(folder: Path) -> None:
    await _rush(folder, latency=0, commit_seconds=0)


async def far_away(folder: Path) -> None:
    await _rush(folder, latency=0.25, commit_seconds=0, servers=300)


async def slow_disk(folder: Path) -> None:
    await _rush(folder, latency=0, commit_seconds=0.01)


async def live_posts(folder: Path) -> None:
    """Every server's post goes out, then every one has a new player and is edited, while taps come at a steady rate."""
    async with (
        open_discord() as discord,
        launch(discord, await stock(folder / "bot.db", SERVERS), servers=SERVERS) as bot,
    ):
        players, edits = crowd(discord, 50), list[tuple[float, int]]()
        for number, player in enumerate(players):
            await player.start(DAILY_GAMES[number % len(DAILY_GAMES)].id, number)

        def note_edit(message: Message) -> None:
            if not message.origin and message.id in posted:
                edits.append((time.monotonic(), message.channel))
            posted.add(message.id)

        async def tap_until(is_done: Callable[[], bool]) -> str:
            taps: list[Exchange] = []
            for player in takewhile(lambda _: not is_done(), cycle(players)):
                taps.append(await (player.move() if player.in_play else player.start(index=len(taps))))
                await asyncio.sleep(0.02)
            return summary(taps)

        posted = {post.message.id for post in discord.posts}
        discord.channels.on_change = note_edit
        print(f"taps while posting: {await tap_until(lambda: len(discord.posts) == SERVERS)}")
        for number in range(SERVERS):
            await Player(discord, Place(server_id(number))).command("daily")
        print(f"taps while editing: {await tap_until(lambda: len(edits) >= SERVERS)}")
        in_time = for_seconds(35)
        print(f"taps at rest: {await tap_until(lambda: not in_time())}")
    print(f"{len(discord.posts):,} posts: {_pace([post.at for post in discord.posts])}")
    print(f"{len(edits):,} edits of {len({channel for _, channel in edits}):,} posts: {_pace([at for at, _ in edits])}")
    _show_troubles(bot)


def _show_troubles(bot: Bot) -> None:
    troubles = [line for line in bot.log.splitlines() if "WARNING" in line or "ERROR" in line]
    print(f"  {len(troubles)} warnings and errors logged", *troubles[:5], sep="\n    ")


def _pace(times: list[float]) -> str:
    fastest = max(bisect_left(times, at + 1) - index for index, at in enumerate(times))
    return f"{times[-1] - times[0]:.0f} s, at most {fastest} a second"


async def overload(folder: Path) -> None:
    """Taps arrive at a set rate, whether or not the last have been answered."""
    async with bot_at_rest(path := await stock(folder / "bot.db")) as bot:
        players, idle = crowd(bot.discord, 3000), asyncio.Queue[Player]()
        for number, player in enumerate(players):
            idle.put_nowait(player)
            await player.start(FULL_GAMES[number % 2].id, number // 2)
        bot.discord.latency = 0.25

        async def tap() -> Exchange:
            player = await idle.get()
            exchange = await (player.move() if player.in_play else player.start())
            idle.put_nowait(player)
            return exchange

        for rate in (100, 200, 300, 400, 600, 800, 1000, 100):
            started, tasks = time.monotonic(), []
            for number in range(10 * rate):
                await asyncio.sleep(started + number / rate - time.monotonic())
                tasks.append(asyncio.create_task(tap()))
            taps = await asyncio.gather(*tasks)
            played = sum(tap.answered.is_set() and not is_busy(tap) for tap in taps)
            print(f"{rate:5} a second for 10 s: {played:,} played; {summary(taps)}", flush=True)
    await verify(path, players)


async def kill_repeatedly(path: Path, times: int) -> tuple[int, int]:
    """Players carry on from the boards on their screens. Counts the moves shown, and those saved but not shown."""
    rng, unseen = Random(9), 0
    async with open_discord() as discord:
        players = crowd(discord, 40)
        for _ in range(times):
            discord.gateway.logins["remaining"] = 1000  # Otherwise the bot would slow its starts to save logins.
            async with launch(discord, path) as bot:
                solver = await bot.solver()
                playing = asyncio.create_task(play(players, lambda: True))
                await until(lambda: all(player.history for player in players))
                await asyncio.sleep(rng.uniform(0.1, 1))
                await bot.kill()
            await until(lambda: is_gone(solver))  # noqa: B023 - awaited at once
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
            unseen += await verify(path, players)
    return len(exchanges(players)), unseen


async def kills(folder: Path) -> None:
    shown, unseen = await kill_repeatedly(await stock(folder / "bot.db"), 100)
    print(f"100 kills: {shown:,} taps shown and none lost; {unseen} were saved but not yet shown")


if __name__ == "__main__":
    run(__doc__, rush, live_posts, far_away, slow_disk, overload, kills)
