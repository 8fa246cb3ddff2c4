"""A finished game as a row of squares: one for each paid move, with the free moves that led up to it."""

from enum import StrEnum
from typing import NamedTuple

from engine.rules.moves import Line


class Square(StrEnum):
    BEST = "b"  # proven to keep the best score that was in reach
    COSTLY = "c"  # proven to lose it
    UNPROVEN = "u"


class CostlyTurn(NamedTuple):
    turns: int  # played before it
    decision: Line
    cost: int  # at least


class Marking(NamedTuple):
    squares: tuple[Square, ...]
    costly_turns: tuple[CostlyTurn, ...] = ()  # of a win
