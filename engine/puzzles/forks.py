from typing import NamedTuple

from engine.rules.moves import Line
from engine.rules.position import Position


class Fork(NamedTuple):
    """A position on a puzzle's line, with each decision that the player can afford there proven right or wrong."""

    position: Position
    tap: Line  # the decision that the puzzle's line takes
    keeping: list[Line]  # the decisions that keep the target in reach, `tap` among them
    missing: list[Line]  # the decisions that put it out of reach

    def is_wrong_twin(self, miss: Line) -> bool:
        """Return whether the miss sends a card home to a place that its twin could rightly take."""
        card, _, target = miss[-1]
        return miss[-1].goes_home and any((tap[-1].card, tap[-1].target) == (card, target) for tap in self.keeping)
