"""Prints the WEIGHTS for `engine/puzzles/rating.py`, by logistic regression on what simulated players solve."""

from itertools import chain
from math import log

import numpy as np

from benchmarks.puzzlers import STRENGTHS
from benchmarks.puzzles import made, share_solved
from engine.puzzles.rating import NEWCOMER, TENFOLD, WEIGHTS, Features, crowding, features_of
from engine.rules.catalogue import GAMES
from engine.solver.composing import forks_of, play_out

FIRST_DEAL = 500_001
PUZZLES = 150  # of each game


def main() -> None:
    families, rows, offsets, solved = list(WEIGHTS), [], [], []
    for puzzle in chain.from_iterable(made(rules, FIRST_DEAL, PUZZLES) for rules in GAMES.values()):
        features = np.zeros((len(families), len(Features._fields)))
        features[families.index(type(puzzle.rules))] = features_of(forks_of(play_out(puzzle.game, puzzle.line)))
        for strength, player in zip(STRENGTHS, np.eye(len(STRENGTHS)), strict=True):
            rows.append([*-features.ravel(), *player[1:]])  # the newcomer is the zero of the scale
            offsets.append(-crowding(puzzle.game.position) * log(10) / TENFOLD)
            solved.append(share_solved(puzzle, strength))
    points = [round(weight * TENFOLD / log(10)) for weight in _regress(rows, offsets, solved)]
    for family in families:
        (base, *others), points = points[: len(Features._fields)], points[len(Features._fields) :]
        print(f"{family.__name__}: {Features(NEWCOMER + base, *others)},")
    print("Players:", [NEWCOMER + lead for lead in (0, *points)])


def _regress(rows: list[list[float]], offsets: list[float], shares: list[float]) -> list[float]:
    """Fit the weights by Newton's method, which settles long before its last round. Offsets have a fixed weight."""
    inputs, weights = np.array(rows), np.zeros(len(rows[0]))
    for _ in range(20):
        expected = 1 / (1 + np.exp(-inputs @ weights - offsets))
        curvature = (inputs.T * expected * (1 - expected)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (shares - expected))
    return list(weights)


if __name__ == "__main__":
    main()
