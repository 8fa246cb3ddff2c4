"""What must hold, worked out from what the players did and from the clock."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tests.seams.sights import Name


class Secret(NamedTuple):
    kind: str  # daily, challenge, race or round
    until: float


@dataclass
class Memory:
    """What the bot has been told."""

    hidden: set[tuple[str, str]] = field(default_factory=set)  # person and place
    told: dict[tuple[str, str], Name] = field(default_factory=dict)  # the name that each last came with, to each place
    erased: set[Name] = field(default_factory=set)
    attempts: dict[tuple, int] = field(default_factory=dict)  # by player and deal or day, the game
    won_days: set[tuple[str, str]] = field(default_factory=set)  # Someone who was not hidden won in each place and day.
    awarding: set[str] = field(default_factory=set)  # the servers whose champion's role is switched on

    def restored(self, backup):
        """Return what is left once `backup` is restored. Names and games go back, and all else must be kept."""
        told = {who: name for who, name in backup.told.items() if name not in self.erased}
        return replace(self, told=told, attempts=backup.attempts, won_days=backup.won_days)

    def objection_to(self, name, place, to_a_manager=False):
        """Why that name must be taken off whatever can still be edited there."""
        if name.place != place:
            return "foreign"
        if (name.person, place) in self.hidden and not to_a_manager:
            return "hidden"
        return "erased" if name in self.erased else None

    def is_outdated(self, name):
        return name.number < self.told.get((name.person, name.place), name).number
