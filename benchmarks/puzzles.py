"""Measures how puzzles are made, judged and rated, in CPU time, on deals that the weights were not fitted on."""

from collections import Counter, defaultdict
from itertools import chain, count, islice
from random import Random
from statistics import fmean, median, quantiles
from time import process_time
from typing import Annotated

import typer

from benchmarks.puzzlers import STRENGTHS, attempt, solves
from engine.puzzles import starter
from engine.puzzles.puzzle import Puzzle, format_puzzle
from engine.results.findings import Reach
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES, find_game
from engine.solver import warm_up
from engine.solver.composing import make_puzzles, play_out
from engine.solver.judging import judge

FRESH_DEALS = 900_001
TRIES = 4  # each simulated player tries each puzzle this many times
BAND = 200  # points of rating
EASIEST = 40  # `stock` tries the newcomer on this many of each game's easiest puzzles

app = typer.Typer(callback=warm_up, help=__doc__)
Games = Annotated[list[str] | None, typer.Argument(help="All of them, unless some are named.")]


def made(rules: Rules, first: int, number: int) -> list[Puzzle]:
    return list(islice(make_puzzles(rules, count(first)), number))


def share_solved(puzzle: Puzzle, strength: int) -> float:
    rng = Random(f"{format_puzzle(puzzle)} {strength}")
    return fmean(solves(puzzle, strength, rng) for _ in range(TRIES))


def describe(puzzles: list[Puzzle]) -> str:
    taps = [len(play_out(puzzle.game, puzzle.line)) - 1 for puzzle in puzzles]
    ratings = sorted(puzzle.rating for puzzle in puzzles)
    themes = Counter[str](theme for puzzle in puzzles for theme in puzzle.themes)
    return (
        f"taps median {median(taps):.0f}, most {max(taps)}; ratings {ratings[0]} to {ratings[-1]}, "
        f"median {median(ratings):.0f}; {_shares(themes, len(puzzles))}"
    )


@app.command()
def making(games: Games = None, puzzles: int = 200) -> None:
    """Show how fast puzzles are made, and what they are like."""
    for rules in _named(games):
        started = process_time()
        found = made(rules, FRESH_DEALS, puzzles)
        print(f"{rules.name}: {puzzles / (process_time() - started):.0f} a second; {describe(found)}", flush=True)


@app.command()
def misses(games: Games = None, puzzles: int = 200) -> None:
    """Have the newcomer try puzzles, and show how long each miss takes to judge and which reasons are given."""
    for rules in _named(games):
        times, faults, unknown = [], Counter[str](), 0
        for puzzle in made(rules, FRESH_DEALS, puzzles):
            played, game = attempt(puzzle, STRENGTHS[0], Random(puzzle.deal)), puzzle.game
            for step in played.steps[len(game.steps) :]:
                game, started = game.play(step, autoplay=False), process_time()
                ruling = judge(puzzle, game, seconds=1)
                unknown += ruling.reach is Reach.UNKNOWN
                if ruling.reach is Reach.NO:
                    times.append(1000 * (process_time() - started))
                    faults[ruling.slip.reason.fault.name if ruling.slip and ruling.slip.reason else "none"] += 1
                    break
        print(
            f"{rules.name}: {len(times)} misses, {unknown} unknown; median {median(times):.0f} ms, "
            f"99% {quantiles(times, n=100, method='inclusive')[-1]:.0f} ms; {_shares(faults, len(times))}",
            flush=True,
        )


@app.command()
def calibration(games: Games = None, puzzles: int = 100) -> None:
    """Show the share of puzzles that each simulated player solves in each band of rating."""
    found = chain.from_iterable(made(rules, FRESH_DEALS, puzzles) for rules in _named(games))
    bands = defaultdict(list)
    for puzzle in found:
        bands[puzzle.rating // BAND * BAND].append(puzzle)
    for band, alike in sorted(bands.items()):
        shares = [fmean(share_solved(puzzle, strength) for puzzle in alike) for strength in STRENGTHS]
        print(f"from {band}, {len(alike)} puzzles:", *(f"{share:.0%}" for share in shares), flush=True)


@app.command()
def stock(games: Games = None) -> None:
    """Show what the starter puzzles are like, and how the newcomer fares on the easiest."""
    started = process_time()
    puzzles = starter.starter_puzzles()
    print(f"{len(puzzles)} loaded in {1000 * (process_time() - started):.0f} ms")
    for rules in _named(games):
        own = sorted((puzzle for puzzle in puzzles if puzzle.rules == rules), key=lambda puzzle: puzzle.rating)
        easiest = own[:EASIEST]
        share = fmean(share_solved(puzzle, STRENGTHS[0]) for puzzle in easiest)
        print(f"{rules.name}: the newcomer solves {share:.0%} up to {easiest[-1].rating}; {describe(own)}")


def _named(games: list[str] | None) -> list[Rules]:
    return list(map(find_game, games or GAMES))


def _shares(counts: Counter[str], total: int) -> str:
    return ", ".join(f"{name} {number / total:.0%}" for name, number in counts.most_common())


if __name__ == "__main__":
    app()
