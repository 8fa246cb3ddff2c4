from typing import NamedTuple

from engine.rules.moves import Line
from engine.rules.position import Position


class Fork(NamedTuple):
    """A tap of a puzzle's line, and what the solver has proven of the decisions that the player can afford there."""

    position: Position
    tap: Line
    keeping: list[Line]  # the target in reach; the tap is among them
    missing: list[Line]
