"""Simulated players of puzzles, who share no code with the solver or the rating. The stronger imagine more lines."""

from collections.abc import Callable
from functools import lru_cache
from math import exp, log
from random import Random
from typing import NamedTuple

from engine.puzzles.puzzle import Puzzle
from engine.rules.base import Rules
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.game import Game
from engine.rules.garden import Garden
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position

STRENGTHS = 1, 3, 9, 27, 81  # how many lines each player imagines before a tap. The first is the newcomer
RATINGS = 900, 1121, 1318, 1467, 1557  # of those players, as `makers.puzzle_weights` fitted them


class Taste(NamedTuple):
    whim: float  # a higher whim makes a player likelier to try a tap that they dislike
    dislike: Callable[[Position, Line], float]  # how bad a tap looks, given the position that it leads to


class Imagined(NamedTuple):
    cards_left: int
    taps: list[Line]


def solves(puzzle: Puzzle, strength: int, rng: Random) -> bool:
    return not attempt(puzzle, strength, rng).position.cards_left


def attempt(puzzle: Puzzle, strength: int, rng: Random) -> Game:
    """Play a win on seeing one, or else the first tap of the line that got furthest, until no tap is affordable."""
    game = puzzle.game
    while True:
        best = _think(game, puzzle.left_to_spend(game), strength, rng)
        if not best.taps:
            return game
        for tap in best.taps[:1] if best.cards_left else best.taps:
            game = game.play(tap)


def _think(game: Game, budget: int, lines: int, rng: Random) -> Imagined:
    """Imagine that many lines and return the best. The first keeps close to habit, and later ones stray further."""
    imagined = []
    for number in range(1, lines + 1):
        whim = TASTES[type(game.rules)].whim + log(number) / 4
        imagined.append(_imagine(game.rules, game.position, budget, whim, rng))
        if not imagined[-1].cards_left:
            break
    return min(imagined, key=lambda line: line.cards_left)


def _imagine(rules: Rules, position: Position, budget: int, whim: float, rng: Random) -> Imagined:
    taps = []
    while dislikes := _dislikes(rules, position, budget):
        [tap] = rng.choices(list(dislikes), [exp(-dislike / whim) for dislike in dislikes.values()])
        taps.append(tap)
        position, budget = _after(rules, position, tap), budget - cost_of(tap)
    return Imagined(position.cards_left, taps)


@lru_cache(maxsize=4096)
def _dislikes(rules: Rules, position: Position, budget: int) -> dict[Line, float]:
    affordable = [tap for tap in rules.decisions(position) if cost_of(tap) <= budget]
    return {tap: TASTES[type(rules)].dislike(position.after(tap), tap) for tap in affordable}


def _full_cells(position: Position, tap: Line) -> float:
    return len(position.reserve)


def _congestion(position: Position, tap: Line) -> float:
    """Measure how bad FreeCell looks. A parked card is as much of a burden as a card in a column."""
    return _untidiness(position, tap) + len(position.reserve)


def _untidiness(position: Position, tap: Line) -> float:
    """Measure how bad the piles look. Near the end, a card that blocks its suit matters more than an empty pile."""
    untidiness = cost_of(tap)
    for pile in filter(None, position.piles):
        untidiness += len(pile) + 1
        for height, card in enumerate(pile):
            lower = [under for under in pile[:height] if under.rank < card.rank]
            if lower:
                untidiness += 3 if any(under.suit == card.suit for under in lower) else 1
    return untidiness


@lru_cache(maxsize=4096)
def _after(rules: Rules, position: Position, tap: Line) -> Position:
    position = position.after(tap)
    return position.after(rules.autoplay(position))


TASTES: dict[type[Rules], Taste] = {
    Garden: Taste(1.1, _untidiness),
    Fans: Taste(0.4, _full_cells),
    FreeCell: Taste(0.6, _congestion),
}
