"""How well the ladder rates simulated players, and how quickly it serves them. Times are medians."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import correlation, fmean, median
from tempfile import TemporaryDirectory
from time import perf_counter, time
from zoneinfo import ZoneInfo

import typer

from benchmarks.puzzlers import STRENGTHS, solves
from data import ladder, puzzle_stock
from engine.puzzles.skill import Skill
from engine.rules.base import Rules
from engine.rules.catalogue import BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from play.core import Core, open_core
from play.game.open_game import OpenGame
from play.modes.puzzle import InPuzzle
from play.player import Player
from play.puzzle import choosing, record, scoring

ROUNDS, FIRST, SERVER = 30, 5, 1
ATTEMPTS, CROWD = 5000, 20_000


async def climb(core: Core, rules: Rules, number: int, strength: int) -> tuple[list[bool], list[Skill]]:
    """Whether a player solves each puzzle, and their rating after it."""
    player, rng, results, skills = Player(core, number, "Player"), Random(number), [], []
    for _ in range(ROUNDS):
        opened = await choosing.next_puzzle(player, rules)
        assert isinstance(opened, OpenGame) and isinstance(opened.mode, InPuzzle)
        results.append(solves(opened.mode.puzzle, strength, rng))
        async with core.db.transaction() as sql:
            await scoring.decide(sql, opened.saved.id, solved=results[-1])
        skills.append((await ladder.skill_of(core.db.read, number))[0])
    return results, skills


async def order(core: Core, rules: Rules, first_player: int, players: int) -> None:
    strengths = [STRENGTHS[number % len(STRENGTHS)] for number in range(players)]
    climbs = [await climb(core, rules, first_player + number, strength) for number, strength in enumerate(strengths)]
    spearman = correlation(_ranks(list(strengths)), _ranks([skills[-1].rating for _, skills in climbs]))
    newcomers = [sum(results[:FIRST]) for results, _ in climbs[:: len(STRENGTHS)]]
    settled = [
        won for results, skills in climbs for won, was in zip(results[1:], skills, strict=False) if was.is_settled
    ]
    settling = [sum(not skill.is_settled for skill in skills) + 1 for _, skills in climbs]
    print(
        f"{rules.name}: Spearman {spearman:.2f}; a newcomer solves {fmean(newcomers):.1f} of the first {FIRST}; "
        f"settled after {median(settling):.0f}, and then solves {fmean(settled):.0%}"
    )


async def speed(core: Core, path: Path) -> None:
    """At its worst: every puzzle near the player's rating has been played, and the player is last on the ladder."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE puzzles SET rating = 900 WHERE rating BETWEEN 990 AND 1060")
        numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)"
        db.execute(
            f"""{numbers} INSERT INTO puzzles SELECT NULL, game, n, 1000 + n % 50, doubt, NULL, NULL, content
            FROM numbers, (SELECT * FROM puzzles WHERE game = 'wildflower' LIMIT 1)""",
            [ATTEMPTS],
        )
        db.execute(
            f"""{numbers} INSERT INTO games (player, game, deal, private, first, started_at, touched_at, steps, kind)
            SELECT 0, 'wildflower', n, 1, 0, 0, 0, ';', 'puzzle' FROM numbers""",
            [ATTEMPTS],
        )
        db.execute(f"{numbers} INSERT INTO ladder SELECT n - 1, {SERVER}, 500 + n / 12 FROM numbers", [CROWD])
    player = Player(core, 0, "Player", SERVER)
    await _timed(
        f"Picking after {ATTEMPTS:,} attempts", lambda: puzzle_stock.nearest(core.db.read, 0, WILDFLOWER.id, 1025)
    )
    await _timed(f"The ladder of {CROWD:,}", lambda: record.ladder_of(player, 0))


async def _timed(name: str, work: Callable[[], Awaitable[object]]) -> None:
    seconds = []
    for _ in range(31):
        began = perf_counter()
        await work()
        seconds.append(perf_counter() - began)
    print(f"{name}: {median(seconds) * 1000:.1f} ms")


def _ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


async def _run(players: int) -> None:
    now = time()

    def clock() -> float:
        nonlocal now
        now += 5  # or a player would be told to slow down
        return now

    with TemporaryDirectory() as folder:
        async with open_core(path := Path(folder) / "bot.db", ZoneInfo("UTC"), clock) as core:
            await core.db.write.all("PRAGMA synchronous = OFF")
            for number, rules in enumerate((WILDFLOWER, BUFFALO_BILL, MINI_WILDFLOWER) if players else ()):
                await order(core, rules, 1 + number * players, players)
            await speed(core, path)


def main(players: int = 100) -> None:
    asyncio.run(_run(players))


if __name__ == "__main__":
    typer.run(main)
