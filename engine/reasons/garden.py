"""Finds why a tap in a garden was wrong."""

from collections.abc import Iterator

from engine.reasons.building import BuildingCase
from engine.reasons.reason import Fault, Reason
from engine.rules.garden import Garden


class GardenCase(BuildingCase[Garden]):
    def reasons(self, *, lost: bool) -> Iterator[Reason]:
        yield from self.landings_gone()
        yield from self.new_knots()
        if not lost:  # a needless move never loses a game
            yield from self.needless()
        yield from self.run_missed()
        yield from self.covering()
        yield from self.space_taken()

    def space_taken(self) -> Iterator[Reason]:
        tap = self._tap[0]
        if not tap.onto and all(self._after.piles) and (first := self._rival_for_the_pile()):
            yield self._reason(Fault.SPACE_TAKEN, tap.spot, first.spot)
