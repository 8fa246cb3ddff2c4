"""How hard a puzzle is, on the scale that players are rated on. `python -m benchmarks.puzzles fit` gives WEIGHTS."""

from math import log, log1p
from typing import NamedTuple

from engine.puzzles.forks import Fork
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.fans import Fans
from engine.rules.garden import Garden
from engine.rules.moves import RESERVE, Line, cost_of
from engine.rules.position import Pile, Position

LOWEST, HIGHEST = 400, 2400
NEWCOMER = 900  # the weakest simulated player, who fixes the scale
TENFOLD = 400  # as in chess, a lead of this much makes the odds ten to one
PER_FLAW, PER_PARK = 3, 10  # times less appeal


class Features(NamedTuple):
    base: float
    target: float
    taps: float
    guesswork: float  # minus the logarithm of the chance that taps chosen by their appeal all keep the target
    first_doubts: float  # the logarithm of that: the step from sure to unsure counts for most


WEIGHTS: dict[type[Rules], Features] = {
    Garden: Features(base=465, target=27, taps=-10, guesswork=44, first_doubts=307),
    Fans: Features(base=684, target=4, taps=15, guesswork=76, first_doubts=138),
}


def chance(player: float, puzzle: float) -> float:
    """That a player of one rating solves a puzzle of another."""
    return 1 / (1 + 10 ** ((puzzle - player) / TENFOLD))


def first_rating(rules: Rules, forks: list[Fork]) -> int:
    weighed = zip(WEIGHTS[type(rules)], features_of(forks), strict=True)
    return min(HIGHEST, max(LOWEST, round(sum(weight * feature for weight, feature in weighed))))


def features_of(forks: list[Fork]) -> Features:
    target = sum(cost_of(fork.tap) for fork in forks)
    guesswork = -sum(log(_share_keeping(fork)) for fork in forks)
    return Features(1, target, len(forks), guesswork, log1p(guesswork))


def appeal(position: Position, tap: Line) -> float:
    """How much a tap draws the eye, by what anyone can see. A free move has 1."""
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
    """2 if it covers a lower card of its own suit, and 1 if only of another."""
    lower_suits = {under.suit for under in beneath if under.rank < card.rank}
    return 2 if card.suit in lower_suits else min(1, len(lower_suits))


def _share_keeping(fork: Fork) -> float:
    # Where the line pays, a harmless free move only puts off the choice.
    answers = [tap for tap in fork.keeping if cost_of(tap) or not cost_of(fork.tap)]
    keeping = sum(appeal(fork.position, tap) for tap in answers)
    missing = sum(appeal(fork.position, tap) for tap in fork.missing)
    return keeping / (keeping + missing)
