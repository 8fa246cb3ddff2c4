"""Finds the reasons that can hold in any game in which cards are built down on piles."""

from collections.abc import Iterator

from engine.reasons.case import Case, FamilyRules
from engine.reasons.reason import Fault, Reason
from engine.rules.moves import is_foundation, is_pile
from engine.rules.spots import Step


class BuildingCase(Case[FamilyRules]):
    def landings_gone(self) -> Iterator[Reason]:
        sent = {step.spot for step in self._tap if is_foundation(step.target)}
        ranks_left = {spot.card.rank for spot in self._origins}
        for step in self._win_paid:
            if step.onto and step.onto in sent:
                fault = Fault.LANDING_GONE if step.onto.card.rank in ranks_left else Fault.LAST_LANDING
                yield self._reason(fault, step.onto, step.spot)

    def new_knots(self) -> Iterator[Reason]:
        for spot, _, _, onto, _ in self._tap_paid:
            if onto and not any((step.spot, step.onto) == (spot, onto) for step in self._win_paid):
                for knot in self._avoidable_knots(spot):
                    yield self._reason(Fault.KNOTTED, spot, knot=knot)

    def run_missed(self) -> Iterator[Reason]:
        spot, _, target, covered, _ = self._tap[0]
        place = next((step.onto for step in self._win_paid if step.spot == spot), None)
        is_carried = any(step.spot == place and spot in step.carried for step in self._win_paid)
        if is_pile(target) and place != covered and is_carried:
            yield self._reason(Fault.RUN_MISSED, spot, place)

    def covering(self) -> Iterator[Reason]:
        _, _, target, covered, _ = self._tap[0]
        if covered and (first := self._rival_for_the_pile()):
            if first.source == target:
                yield self._reason(Fault.MOVER_COVERED, covered)
            else:
                yield self._reason(Fault.LANDING_COVERED, covered, first.spot)

    def _rival_for_the_pile(self) -> Step | None:
        """Returns the win's first move to or from the pile that the tap went to, unless that moves the tap's card."""
        spot, _, target, *_ = self._tap[0]
        first = next((step for step in self._win if target in (step.source, step.target)), None)
        return first if is_pile(target) and first and first.spot != spot else None
