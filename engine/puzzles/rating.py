"""How hard a puzzle is, on the scale that players are rated on."""

from math import log, log1p

from engine.puzzles.families import family_of
from engine.puzzles.family import Features
from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Puzzle
from engine.rules.base import Rules
from engine.rules.moves import cost_of
from engine.rules.position import Position

LOWEST, HIGHEST = 400, 2400
NEWCOMER = 900  # the rating of the weakest simulated player, which fixes the scale
TENFOLD = 400  # as in chess, a lead of this much makes the odds ten to one
EASY_BELOW, EASY_CARDS = 1000, 24  # a puzzle rated below the first may have at most this many cards
PER_CARD = 6  # this weight is chosen and not fitted, because simulated players are not daunted by a crowded board


def chance(player: float, puzzle: float) -> float:
    """Return the chance that a player of one rating solves a puzzle of another."""
    return 1 / (1 + 10 ** ((puzzle - player) / TENFOLD))


def first_rating(rules: Rules, forks: list[Fork]) -> int:
    """Rate a puzzle that nobody has tried yet."""
    pairs = zip(family_of(rules).weights, features_of(rules, forks), strict=True)
    fitted = sum(weight * feature for weight, feature in pairs)
    return min(HIGHEST, max(LOWEST, round(fitted + crowding(forks[0].position))))


def crowding(position: Position) -> int:
    """Return what the number of cards adds to a puzzle's rating."""
    return PER_CARD * (position.cards_left - EASY_CARDS)


def is_daunting(puzzle: Puzzle) -> bool:
    """Return whether a puzzle is easy enough to be given to beginners, but has too many cards for them."""
    return puzzle.rating < EASY_BELOW and puzzle.game.position.cards_left > EASY_CARDS


def features_of(rules: Rules, forks: list[Fork]) -> Features:
    target = sum(cost_of(fork.tap) for fork in forks)
    guesswork = -sum(log(_share_keeping(rules, fork)) for fork in forks)
    return Features(1, target, len(forks), guesswork, log1p(guesswork))


def _share_keeping(rules: Rules, fork: Fork) -> float:
    appeal = family_of(rules).appeal
    # Where the line pays, a harmless free move only puts off the choice.
    answers = [tap for tap in fork.keeping if cost_of(tap) or not cost_of(fork.tap)]
    keeping = sum(appeal(fork.position, tap) for tap in answers)
    missing = sum(appeal(fork.position, tap) for tap in fork.missing)
    return keeping / (keeping + missing)
