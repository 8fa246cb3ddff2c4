"""Prints the weights of each family in `engine/puzzles/`, by logistic regression on what simulated players solve."""

from math import log

import numpy as np
import typer

from benchmarks.puzzlers import RATINGS, STRENGTHS
from benchmarks.puzzles import made, share_solved
from engine.puzzles.family import Features
from engine.puzzles.rating import NEWCOMER, TENFOLD, crowding, features_of
from engine.rules.catalogue import find_game
from engine.solver.composing import forks_of, play_out

FIRST_DEAL = 500_001
PUZZLES = 150  # of each game
PER_POINT = log(10) / TENFOLD  # a point of rating changes the logarithm of the odds by this much


def main(games: list[str], refit_players: bool = False) -> None:
    """Fit the weights of these games' families. The players keep their RATINGS, unless those are fitted too."""
    chosen = list(map(find_game, games))
    families, rows, offsets, solved = list(dict.fromkeys(map(type, chosen))), [], [], []
    for puzzle in (puzzle for rules in chosen for puzzle in made(rules, FIRST_DEAL, PUZZLES)):
        features = np.zeros((len(families), len(Features._fields)))
        forks = forks_of(play_out(puzzle.game, puzzle.line))
        features[families.index(type(puzzle.rules))] = features_of(puzzle.rules, forks)
        for strength, rating, player in zip(STRENGTHS, RATINGS, np.eye(len(STRENGTHS)), strict=True):
            rows.append([*-features.ravel(), *(player[1:] if refit_players else ())])  # the newcomer fixes the scale
            offsets.append((rating - NEWCOMER - crowding(puzzle.game.position)) * PER_POINT)
            solved.append(share_solved(puzzle, strength))
    points = [round(weight / PER_POINT) for weight in _regress(rows, offsets, solved)]
    for family in families:
        (base, *others), points = points[: len(Features._fields)], points[len(Features._fields) :]
        print(f"{family.__name__}: {Features(NEWCOMER + base, *others)}")
    if refit_players:
        print("RATINGS:", [rating + change for rating, change in zip(RATINGS, (0, *points), strict=True)])


def _regress(rows: list[list[float]], offsets: list[float], shares: list[float]) -> list[float]:
    """Fit the weights by Newton's method, in half steps so that it cannot overshoot. Offsets have a fixed weight."""
    inputs = np.array(rows)
    weights = np.linalg.lstsq(inputs, np.negative(offsets))[0]  # these make every chance about even
    for _ in range(40):
        expected = 1 / (1 + np.exp(-inputs @ weights - offsets))
        curvature = (inputs.T * expected * (1 - expected)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (shares - expected)) / 2
    return list(weights)


if __name__ == "__main__":
    typer.run(main)
