"""Measures the CPU time that a tap costs the whole process: `python -m benchmarks.tap_cost [PART]`."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean, median

from app.demo.guild import locales
from benchmarks import history
from benchmarks.measuring import bot_at_rest, crowd, run, summary
from data import games
from data.database import open_database
from engine.rules.catalogue import BUFFALO_BILL, DAILY_GAMES, GAMES, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import Move
from stand_in.payloads import LOCALE
from stand_in.player import Player, known_deals, state_of, with_button
from stand_in.process import NOON, Bot, cpu_seconds, launch
from stand_in.server import Exchange, open_discord
from stand_in.storage import stock

ROUNDS = 10


@dataclass
class Trial:
    name: str
    bot: Bot
    tap: Callable[[], Awaitable[Exchange]]
    taps: int = 400  # in each round
    cpu: float = 0
    requests: int = 0
    made: list[Exchange] = field(default_factory=list)

    async def round(self) -> None:
        cpu, requests = cpu_seconds(self.bot.process), self.bot.discord.requests
        self.made += [await self.tap() for _ in range(self.taps)]
        await asyncio.sleep(0.02)  # the bot has yet to read the last response
        self.cpu += cpu_seconds(self.bot.process) - cpu
        self.requests += self.bot.discord.requests - requests

    @property
    def each(self) -> float:
        return self.cpu / len(self.made)


async def compare(*trials: Trial) -> None:
    """Makes one tap at a time. The trials take turns, so that a change in the machine's speed affects them all."""
    for trial in trials:
        for _ in range(trial.taps // 4):
            await trial.tap()
    for _ in range(ROUNDS):
        for trial in trials:
            await trial.round()
    for trial in trials:
        assert all(exchange.size > 10_000 for exchange in trial.made), "every answer must carry a picture"
        sizes = [exchange.size / 1000 for exchange in trial.made]
        print(
            f"{trial.name:24} {1000 * trial.each:6.2f} ms of CPU ({trial.each / trials[0].each:.3f} of row 1),"
            f" answered in {1000 * median(exchange.seconds for exchange in trial.made):.1f} ms,"
            f" {trial.requests / len(sizes):.2f} requests, {mean(sizes):.0f} KB (largest {max(sizes):.0f})"
        )


def whole_games(name: str, bot: Bot, game: str, locale: str = LOCALE) -> Trial:
    """Twenty players take turns. Their starts and wins count as taps."""
    players, deals = cycle(crowd(bot.discord, 20, locale)), cycle(range(len(known_deals(game))))

    async def tap() -> Exchange:
        player = next(players)
        return await (player.move() if player.in_play else player.start(game, next(deals)))

    return Trial(name, bot, tap)


async def baselines(folder: Path) -> None:
    async with AsyncExitStack() as stack:

        async def baseline(name: str, taps: int) -> Trial:
            discord = await stack.enter_async_context(open_discord())
            program = f"benchmarks.baselines:{name}"
            bot = await stack.enter_async_context(launch(discord, folder / f"{name}.db", program=program))
            board = (await (player := Player(discord)).command("start")).message
            return Trial(f"Baseline: {name}", bot, lambda: player.tap("tap", board), taps)

        ours = []
        for name, program in (("", "app.cli:main"), (", afresh", "benchmarks.baselines:afresh")):
            bot = await stack.enter_async_context(bot_at_rest(await stock(folder / f"bot{name}.db"), program=program))
            ours += [whole_games(rules.name + name, bot, rules.id) for rules in DAILY_GAMES]
        await compare(await baseline("usual", 40), await baseline("ready", 800), *ours)


async def every_game(folder: Path) -> None:
    """Compares each game with Buffalo Bill in one bot, which draws every picture afresh."""
    async with bot_at_rest(await stock(folder / "bot.db"), program="benchmarks.baselines:afresh") as bot:
        each = dict.fromkeys((BUFFALO_BILL, *GAMES.values()))
        await compare(*(replace(whole_games(rules.name, bot, rules.id), taps=100) for rules in each))


async def languages(folder: Path) -> None:
    """Compares the languages in one bot, which draws every picture afresh."""
    async with bot_at_rest(await stock(folder / "bot.db"), program="benchmarks.baselines:afresh") as bot:
        await compare(*(whole_games(name, bot, WILDFLOWER.id, locale) for locale, name in locales().items()))


async def puzzles(folder: Path) -> None:
    """Players tap at random until they solve a puzzle or miss it. Then they skip one puzzle after another."""
    async with bot_at_rest(await stock(folder / "bot.db"), program="benchmarks.baselines:afresh") as bot:
        players, rng, misses = crowd(bot.discord, 300), Random(1), []
        for player, rules in zip(players, cycle(DAILY_GAMES)):
            board = (await player.command("puzzle", game=rules.id)).message
            assert board
            player.board = board
            while moves := [control for control in board.controls if control.startswith("play:")]:
                exchange = await player.tap(rng.choice(moves))
                if any(control.startswith("try-again:") for control in board.controls):
                    misses.append(exchange)
        print(f"From a wrong move to its verdict: {summary(misses)}")
        solvers = cycle(players)

        async def skip_or_next() -> Exchange:
            player = next(solvers)
            game, revision = state_of(player.board)
            name = "next-puzzle" if f"next-puzzle:{game}:{revision}" in player.board.controls else "skip"
            return await player.tap(name, with_button(player.board, f"{name}:{game}:{revision}"))

        await compare(whole_games("A move", bot, WILDFLOWER.id), Trial("Skip and Next", bot, skip_or_next, 100))


def there_and_back() -> tuple[Game, Move, Move]:
    """Finds a card that can go between two piles for ever, so that a short and a long game show the same board."""
    for rating in known_deals(WILDFLOWER.id):
        game = Game.start(WILDFLOWER, rating.deal)
        for (there,) in WILDFLOWER.decisions(game.position):
            back, moved = Move(there.card, there.target, there.source), game.play((there,))
            if (back,) in WILDFLOWER.decisions(moved.position) and moved.play((back,)).position == game.position:
                return game, there, back
    raise AssertionError("no deal has such a card")


async def at_move(bot: Bot, moves: int) -> Trial:
    (opening, there, back), player = there_and_back(), Player(bot.discord)
    steps = opening.steps + ((there,), (back,)) * (moves // 2)
    async with open_database(bot.database) as database, database.transaction() as sql:
        await games.create(sql, player.id, Game.restore(WILDFLOWER, opening.deal, steps), NOON, private=False)
    board = (await player.command("resume")).message
    assert board

    async def tap() -> Exchange:
        game, revision = state_of(board)
        return await player.tap("undo:" if revision % 2 else f"play:{game}:{revision}:{there}", board)

    return Trial(f"Move {moves:,} and its undo", bot, tap)


async def long_game(folder: Path) -> None:
    async with bot_at_rest(await stock(folder / "bot.db")) as bot:
        await compare(await at_move(bot, 10), await at_move(bot, 1000))


async def large_database(folder: Path) -> None:
    async with AsyncExitStack() as stack:
        trials = []
        for results in (100_000, 1_000_000):
            history.fill(path := await stock(folder / f"{results}.db"), results)
            bot = await stack.enter_async_context(bot_at_rest(path))
            trials.append(whole_games(f"{results:,} games", bot, WILDFLOWER.id))
        await compare(*trials)


if __name__ == "__main__":
    run(__doc__, baselines, every_game, languages, puzzles, long_game, large_database)
