"""What must hold, worked out from what the players did and from the clock."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tests.seams.sights import Name


class Secret(NamedTuple):
    kind: str  # daily, challenge or race
    until: float


@dataclass
class Memory:
    """What the bot has been told. A restore takes this back, and nothing else."""

    hidden: set[tuple[str, str]] = field(default_factory=set)  # person and place
    told: dict[tuple[str, str], Name] = field(default_factory=dict)  # the name that each last came with, to each place
    erased: set[Name] = field(default_factory=set)
    attempts: dict[tuple, int] = field(default_factory=dict)  # by player and deal or day, the game

    def objection_to(self, name, place):
        """Why that name must be taken off whatever can still be edited there."""
        if name.place != place:
            return "foreign"
        if (name.person, place) in self.hidden:
            return "hidden"
        return "erased" if name in self.erased else None

    def is_outdated(self, name):
        return name.number < self.told.get((name.person, name.place), name).number
