"""Measures how well the ladder rates simulated players, and how well the stock of puzzles serves them."""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path
from random import Random
from statistics import correlation, fmean, median
from tempfile import TemporaryDirectory
from time import perf_counter, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

import typer

from benchmarks.puzzlers import STRENGTHS, solves
from data import ladder, puzzle_stock
from engine.puzzles.puzzle import Puzzle, Theme
from engine.puzzles.skill import HARD_ENOUGH, Skill
from engine.rules.base import Rules
from engine.rules.catalogue import WILDFLOWER, find_game
from play.answers import Slow
from play.core import Core, open_core
from play.modes.puzzle import InPuzzle
from play.player import Player
from play.puzzle import choosing, record, scoring
from play.puzzle.selecting import CANDIDATES, RECENT

ROUNDS, FIRST, SERVER = 30, 5, 1
ATTEMPTS, CROWD = 5000, 20_000
PER_REFILL = 4  # a player who takes ten seconds over each puzzle plays about this many between refills

app = typer.Typer(help=__doc__)


class Trial(NamedTuple):
    puzzle: Puzzle
    had_to_wait: bool  # the stock had no puzzle ready
    solved: bool
    skill: Skill  # the player's rating afterwards


async def climb(player: Player, rules: Rules, attempts: int, solves: Callable[[Puzzle], bool]) -> list[Trial]:
    """Give a player that many puzzles in a row, and refill the stock as the bot would."""
    trials = []
    for number in range(1, attempts + 1):
        given = await choosing.next_puzzle(player, rules)
        opened = await given.wait() if isinstance(given, Slow) else given
        assert isinstance(opened.mode, InPuzzle)
        solved = solves(opened.mode.puzzle)
        async with player.db.transaction() as sql:
            await scoring.decide(sql, opened.saved.id, solved=solved)
        skill, _ = await ladder.skill_of(player.db.read, player.id)
        trials.append(Trial(opened.mode.puzzle, isinstance(given, Slow), solved, skill))
        if number % PER_REFILL == 0:
            await player.core.puzzle_stock.refill()
    return trials


def most_of_one_theme(trials: list[Trial]) -> int:
    """Return the most puzzles with the same theme among any RECENT in a row."""
    windows = (trials[start : start + RECENT] for start in range(len(trials)))
    return max(max(Counter(trial.puzzle.themes for trial in window).values()) for window in windows)


@app.command()
def ratings(game: str, players: int = 100) -> None:
    """Show how well the ratings order players of five strengths, and how many puzzles those players solve."""
    asyncio.run(_ratings(find_game(game), players))


@app.command()
def top(game: str, attempts: int = ATTEMPTS) -> None:
    """Show what a player who solves everything is given, with the real solver refilling the stock."""
    asyncio.run(_top(find_game(game), attempts))


@app.command()
def speed() -> None:
    """Time the ladder at its worst: the player has had every puzzle near their rating, and is in last place."""
    asyncio.run(_speed())


async def _ratings(rules: Rules, players: int) -> None:
    def player_of(strength: int, rng: Random) -> Callable[[Puzzle], bool]:
        return lambda puzzle: solves(puzzle, strength, rng)

    strengths = [STRENGTHS[number % len(STRENGTHS)] for number in range(players)]
    async with _new_core() as (core, _):
        climbs = [
            await climb(Player(core, number, "Player"), rules, ROUNDS, player_of(strength, Random(number)))
            for number, strength in enumerate(strengths)
        ]
    spearman = correlation(_ranks(list(strengths)), _ranks([trials[-1].skill.rating for trials in climbs]))
    firsts = [sum(trial.solved for trial in trials[:FIRST]) for trials in climbs]
    by_strength = [round(fmean(firsts[index :: len(STRENGTHS)]), 1) for index in range(len(STRENGTHS))]
    settling = [sum(not trial.skill.is_settled for trial in trials) + 1 for trials in climbs]
    settled = [trial.solved for trials, needed in zip(climbs, settling, strict=True) for trial in trials[needed:]]
    print(
        f"Spearman {spearman:.2f}; each strength solves {by_strength} of the first {FIRST}; "
        f"settled after {median(settling):.0f}, and then solves {fmean(settled):.0%}; "
        f"at most {max(map(most_of_one_theme, climbs))} of {RECENT} with one theme"
    )


async def _top(rules: Rules, attempts: int) -> None:
    async with _new_core() as (core, _):
        trials = await climb(Player(core, 1, "Player"), rules, attempts, lambda _: True)
        ((stocked,),) = await core.db.read.all("SELECT count(*) FROM puzzles WHERE game = ?", [rules.id])
    later = [trial.puzzle.rating for trial in trials[ROUNDS:]]
    print(
        f"After the first {ROUNDS}: median puzzle {median(later):.0f}, easiest {min(later)}, "
        f"{sum(rating < HARD_ENOUGH for rating in later)} below {HARD_ENOUGH}, "
        f"unsettled {sum(not trial.skill.is_settled for trial in trials[ROUNDS:])} times\n"
        f"In all: waited {sum(trial.had_to_wait for trial in trials)} times; at most {most_of_one_theme(trials)} of "
        f"{RECENT} with one theme; final rating {trials[-1].skill.rating:.0f}; {stocked} puzzles stocked"
    )


async def _speed() -> None:
    async with _new_core() as (core, path):
        with closing(sqlite3.connect(path)) as db, db:
            numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)"
            db.execute(
                f"""{numbers} INSERT INTO puzzles (game, deal, rating, doubt, theme, content)
                SELECT 'wildflower', n, 1000 + n % 50, 100, 'run', '' FROM numbers""",
                [ATTEMPTS],
            )
            db.execute(
                f"""{numbers} INSERT INTO games (player, game, deal, private, first, started_at, touched_at, steps)
                SELECT 0, 'wildflower', n, 1, 0, 0, 0, ';' FROM numbers""",
                [ATTEMPTS],
            )
            db.execute(f"{numbers} INSERT INTO ladder SELECT n - 1, {SERVER}, 500 + n / 12 FROM numbers", [CROWD])
        await _timed(
            f"Picking after {ATTEMPTS:,} attempts",
            lambda: puzzle_stock.nearest(core.db.read, 0, WILDFLOWER.id, 1025, list(Theme), CANDIDATES),
        )
        await _timed(f"The ladder of {CROWD:,}", lambda: record.ladder_of(Player(core, 0, "Player", SERVER), 0))


async def _timed(name: str, work: Callable[[], Awaitable[object]]) -> None:
    seconds = []
    for _ in range(31):
        began = perf_counter()
        await work()
        seconds.append(perf_counter() - began)
    print(f"{name}: median {median(seconds) * 1000:.1f} ms")


def _ranks(values: list[float]) -> list[float]:
    """Rank the values. Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


@asynccontextmanager
async def _new_core() -> AsyncIterator[tuple[Core, Path]]:
    clock = count(time(), 5).__next__  # each look at it takes five seconds, or players would be told to slow down
    with TemporaryDirectory() as folder:
        async with open_core(path := Path(folder) / "bot.db", ZoneInfo("UTC"), clock) as core:
            await core.db.write.all("PRAGMA synchronous = OFF")
            yield core, path


if __name__ == "__main__":
    app()
