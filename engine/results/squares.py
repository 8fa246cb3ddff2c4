"""A finished game is shown as a row of squares. Each stands for a paid move and the free moves that led up to it."""

from enum import StrEnum
from typing import NamedTuple

from engine.rules.moves import Line


class Square(StrEnum):
    BEST = "b"  # the move is proven to keep the best result that was in reach
    COSTLY = "c"  # the move is proven to lose that result
    UNPROVEN = "u"


class CostlyTurn(NamedTuple):
    turns: int  # the number of turns that were played before this one
    decision: Line
    cost: int  # the turn wasted at least this many moves


class Marking(NamedTuple):
    squares: tuple[Square, ...]
    costly_turns: tuple[CostlyTurn, ...] = ()  # only a won game has any
