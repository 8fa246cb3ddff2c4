"""How hard a puzzle is, on the scale that players are rated on. `python -m makers.puzzle_weights` gives WEIGHTS."""

from math import log, log1p
from typing import NamedTuple

from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Puzzle
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.fans import Fans
from engine.rules.garden import Garden
from engine.rules.moves import RESERVE, Line, cost_of
from engine.rules.position import Pile, Position

LOWEST, HIGHEST = 400, 2400
NEWCOMER = 900  # the rating of the weakest simulated player, which fixes the scale
TENFOLD = 400  # as in chess, a lead of this much makes the odds ten to one
PER_FLAW, PER_PARK = 3, 10  # a tap's appeal is divided by these for each flaw, and for each card that it parks
EASY_BELOW, EASY_CARDS = 1000, 24  # a puzzle rated below the first may have at most this many cards
PER_CARD = 6  # this weight is chosen and not fitted, because simulated players are not daunted by a crowded board


class Features(NamedTuple):
    base: float
    target: float
    taps: float
    guesswork: float  # minus the logarithm of the chance that taps chosen by their appeal all keep the target
    first_doubts: float  # the logarithm of 1 + guesswork, because the step from sure to unsure counts for most


WEIGHTS: dict[type[Rules], Features] = {
    Garden: Features(base=528, target=5, taps=-10, guesswork=43, first_doubts=307),
    Fans: Features(base=845, target=-26, taps=36, guesswork=76, first_doubts=15),
}


def chance(player: float, puzzle: float) -> float:
    """Return the chance that a player of one rating solves a puzzle of another."""
    return 1 / (1 + 10 ** ((puzzle - player) / TENFOLD))


def first_rating(rules: Rules, forks: list[Fork]) -> int:
    """Rate a puzzle that nobody has tried yet."""
    fitted = sum(weight * feature for weight, feature in zip(WEIGHTS[type(rules)], features_of(forks), strict=True))
    return min(HIGHEST, max(LOWEST, round(fitted + crowding(forks[0].position))))


def crowding(position: Position) -> int:
    """Return what the number of cards adds to a puzzle's rating."""
    return PER_CARD * (position.cards_left - EASY_CARDS)


def is_daunting(puzzle: Puzzle) -> bool:
    """Return whether a puzzle is easy enough to be given to beginners, but has too many cards for them."""
    return puzzle.rating < EASY_BELOW and puzzle.game.position.cards_left > EASY_CARDS


def features_of(forks: list[Fork]) -> Features:
    target = sum(cost_of(fork.tap) for fork in forks)
    guesswork = -sum(log(_share_keeping(fork)) for fork in forks)
    return Features(1, target, len(forks), guesswork, log1p(guesswork))


def appeal(position: Position, tap: Line) -> float:
    """Return how tempting a tap looks to a player who does not look ahead. A free move has the most appeal, 1."""
    card, source, target = move = tap[-1]
    if move.goes_home:
        return float(PER_PARK ** -cost_of(tap))
    landing = position.pile(target)
    flaws = 1 + (_harm(card, landing) if landing else 1)
    if source == RESERVE:
        flaws += 1
    else:
        left = position.after(tap).pile(source)
        flaws -= _harm(card, left) if left else 1
    return float(PER_FLAW**-flaws)


def _harm(card: Card, beneath: Pile) -> int:
    """Return 2 if the card covers a lower card of its own suit, 1 if it covers one of another suit, and else 0."""
    lower_suits = {under.suit for under in beneath if under.rank < card.rank}
    return 2 if card.suit in lower_suits else min(1, len(lower_suits))


def _share_keeping(fork: Fork) -> float:
    # Where the line pays, a harmless free move only puts off the choice.
    answers = [tap for tap in fork.keeping if cost_of(tap) or not cost_of(fork.tap)]
    keeping = sum(appeal(fork.position, tap) for tap in answers)
    missing = sum(appeal(fork.position, tap) for tap in fork.missing)
    return keeping / (keeping + missing)
