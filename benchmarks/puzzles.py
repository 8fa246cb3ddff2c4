"""Making, judging and rating puzzles. Times are CPU time, and no figure comes from the deals of the fit."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, count, islice, zip_longest
from math import log
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from time import process_time
from typing import TypeVar

import numpy as np
import typer

from benchmarks.puzzlers import STRENGTHS, attempt, solves
from engine.puzzles import starter
from engine.puzzles.puzzle import Puzzle, format_puzzle
from engine.puzzles.rating import NEWCOMER, TENFOLD, WEIGHTS, Features, features_of
from engine.results.findings import Reach
from engine.rules.base import Rules
from engine.rules.catalogue import FLOWER_GARDEN, GAMES, LITTLE_BILLIE
from engine.solver import warm_up
from engine.solver.composing import forks_of, make_puzzles, play_out
from engine.solver.judging import judge
from play.dealer import POOL_DEALS_BELOW

FITTING_DEALS, FRESH_DEALS = 500_001, 900_001
TRIES = 4  # of each puzzle by each strength
BAND = 200  # points of rating
EASIEST = 15  # one in this many of each game's starter puzzles is as easy as can be found
CHOICE = 1500  # puzzles made of each game, to choose the starter puzzles from

Key = TypeVar("Key", bound=Hashable)

app = typer.Typer(callback=warm_up, help=__doc__)


def made(rules: Rules, first: int, number: int) -> list[Puzzle]:
    return list(islice(make_puzzles(rules, count(first)), number))


def share_solved(puzzle: Puzzle, strength: int) -> float:
    rng = Random(f"{format_puzzle(puzzle)} {strength}")
    return fmean(solves(puzzle, strength, rng) for _ in range(TRIES))


def describe(puzzles: list[Puzzle]) -> str:
    taps = [len(play_out(puzzle.game, puzzle.line)) - 1 for puzzle in puzzles]
    ratings = sorted(puzzle.rating for puzzle in puzzles)
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    return (
        f"taps median {median(taps):.0f}, most {max(taps)}; ratings {ratings[0]} to {ratings[-1]}, "
        f"median {median(ratings):.0f}; {_shares(themes, len(puzzles))}"
    )


@app.command()
def making(puzzles: int = 200) -> None:
    """How fast they are made, and what they are like."""
    for rules in GAMES.values():
        started = process_time()
        found = made(rules, FRESH_DEALS, puzzles)
        print(f"{rules.name}: {puzzles / (process_time() - started):.0f} a second; {describe(found)}", flush=True)


@app.command()
def misses(puzzles: int = 200) -> None:
    """The newcomer tries each puzzle: the time from a wrong move to the ruling with its reason, and the reasons."""
    for rules in GAMES.values():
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
def fit(puzzles: int = 150) -> None:
    """Print WEIGHTS and the players' ratings, by logistic regression on that many puzzles of each game."""
    families, rows, solved = list(WEIGHTS), [], []
    for puzzle in chain.from_iterable(made(rules, FITTING_DEALS, puzzles) for rules in GAMES.values()):
        features = np.zeros((len(families), len(Features._fields)))
        features[families.index(type(puzzle.rules))] = features_of(forks_of(play_out(puzzle.game, puzzle.line)))
        for strength, player in zip(STRENGTHS, np.eye(len(STRENGTHS)), strict=True):
            rows.append([*-features.ravel(), *player[1:]])  # the newcomer is the zero of the scale
            solved.append(share_solved(puzzle, strength))
    points = [round(weight * TENFOLD / log(10)) for weight in _regress(rows, solved)]
    for family in families:
        (base, *others), points = points[: len(Features._fields)], points[len(Features._fields) :]
        print(f"{family.__name__}: {Features(NEWCOMER + base, *others)},")
    print("Players:", [NEWCOMER + lead for lead in (0, *points)])


@app.command()
def calibration(puzzles: int = 100) -> None:
    """The share that each strength solves, by band of rating."""
    found = chain.from_iterable(made(rules, FRESH_DEALS, puzzles) for rules in GAMES.values())
    for band, alike in sorted(_grouped(found, _band).items()):
        shares = [fmean(share_solved(puzzle, strength) for puzzle in alike) for strength in STRENGTHS]
        print(f"from {band}, {len(alike)} puzzles:", *(f"{share:.0%}" for share in shares), flush=True)


@app.command()
def stock() -> None:
    """What the starter puzzles are like, and how the newcomer fares on the easiest."""
    started = process_time()
    puzzles = starter.starter_puzzles()
    print(f"{len(puzzles)} loaded in {1000 * (process_time() - started):.0f} ms")
    for rules in GAMES.values():
        own = sorted((puzzle for puzzle in puzzles if puzzle.rules == rules), key=lambda puzzle: puzzle.rating)
        easiest = own[: len(own) // EASIEST]
        share = fmean(share_solved(puzzle, STRENGTHS[0]) for puzzle in easiest)
        print(f"{rules.name}: the newcomer solves {share:.0%} up to {easiest[-1].rating}; {describe(own)}")


@app.command()
def remake_starter(puzzles: int = 300) -> None:
    """Rewrite the starter puzzles: that many of each game, and a third as many of each variant."""
    chosen: list[Puzzle] = []
    for rules in GAMES.values():
        number = puzzles // 3 if rules in (FLOWER_GARDEN, LITTLE_BILLIE) else puzzles
        choice = made(rules, POOL_DEALS_BELOW, CHOICE)
        easiest = sorted(choice, key=lambda puzzle: puzzle.rating)[: number // EASIEST]
        bands = _grouped((puzzle for puzzle in choice if puzzle not in easiest), _band)
        varied = [_in_turn(_grouped(band, lambda puzzle: puzzle.themes).values()) for band in bands.values()]
        chosen += islice(chain(easiest, _in_turn(varied)), number)
    text = "\n".join(sorted(map(format_puzzle, chosen)))  # which puts shared openings side by side
    Path(starter.__file__).with_name(starter.FILE).write_bytes(gzip.compress(text.encode(), mtime=0))


def _band(puzzle: Puzzle) -> int:
    return puzzle.rating // BAND * BAND


def _grouped(puzzles: Iterable[Puzzle], key: Callable[[Puzzle], Key]) -> dict[Key, list[Puzzle]]:
    groups = defaultdict(list)
    for puzzle in puzzles:
        groups[key(puzzle)].append(puzzle)
    return groups


def _in_turn(groups: Iterable[Iterable[Puzzle]]) -> Iterator[Puzzle]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def _shares(counts: Counter[Key], total: int) -> str:
    return ", ".join(f"{name} {number / total:.0%}" for name, number in counts.most_common())


def _regress(rows: list[list[float]], shares: list[float]) -> list[float]:
    """Newton's method, which has settled long before its last round."""
    inputs, weights = np.array(rows), np.zeros(len(rows[0]))
    for _ in range(20):
        expected = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * expected * (1 - expected)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (shares - expected))
    return list(weights)


if __name__ == "__main__":
    app()
