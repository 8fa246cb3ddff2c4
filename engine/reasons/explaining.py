"""Finds why a tap was worse than a known win. A reason is only ever a fact about the position and that win."""

from typing import Any

from engine.reasons.case import Case
from engine.reasons.fans import FansCase
from engine.reasons.freecell import FreeCellCase
from engine.reasons.garden import GardenCase
from engine.reasons.reason import Reason
from engine.rules.base import Rules
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.garden import Garden
from engine.rules.moves import Line
from engine.rules.position import Position

CASES: dict[type[Rules], type[Case[Any]]] = {Garden: GardenCase, Fans: FansCase, FreeCell: FreeCellCase}


def find_reason(rules: Rules, position: Position, tap: Line, win: Line, *, lost: bool) -> Reason | None:
    """The win must start from the same position, and be proven better than any win after the tap."""
    return next(CASES[type(rules)](rules, position, tap, win).reasons(lost=lost), None)
