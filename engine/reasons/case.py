"""Sets a tap beside a better win, and finds the reasons that can hold in any game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from engine.reasons.knots import Knot, knots
from engine.reasons.reason import Fault, Reason, mention
from engine.rules.base import Rules
from engine.rules.moves import Line, is_foundation
from engine.rules.position import Position
from engine.rules.spots import Spot, trace

FamilyRules = TypeVar("FamilyRules", bound=Rules)

SOON = 3  # what the win does after this many paid moves says little about the tap


class Case(ABC, Generic[FamilyRules]):
    """A tap beside a win. Each public method yields the reasons of one sort that hold for them."""

    def __init__(self, rules: FamilyRules, position: Position, tap: Line, win: Line) -> None:
        self._rules, self._before, self._after = rules, position, position.after(tap)
        (self._tap, self._origins), self._win = trace(position, tap), trace(position, win).steps
        self._tap_paid = [step for step in self._tap if not is_foundation(step.target)]
        self._win_paid = [step for step in self._win if not is_foundation(step.target)]

    @abstractmethod
    def reasons(self, *, lost: bool) -> Iterator[Reason]:
        """Yields the reasons that the family has, with the most telling first."""

    def needless(self) -> Iterator[Reason]:
        soon = {step.spot.card for step in self._win_paid[:SOON]}
        for spot, *_ in self._tap_paid:
            if any(step.spot == spot for step in self._win_paid):
                continue
            if carriers := [step.spot for step in self._win_paid if spot in step.carried]:
                yield self._reason(Fault.RUN_SPLIT, spot, carriers[0])
                continue
            for knot in knots(self._rules, self._after):
                if len(knot.covers) == 1 and knot.covers[0] in soon - {spot.card}:
                    yield self._reason(Fault.WRONG_CARD, spot, knot=knot)
            yield self._reason(Fault.NEEDLESS, spot)

    def _avoidable_knots(self, spot: Spot) -> list[Knot]:
        """Lists the knots that the tap tied a card into, except where the win moves the knot's other card anyway."""
        old = knots(self._rules, self._before)
        moved_anyway = {step.spot.card for step in self._win_paid} - {spot.card}
        new = [knot for knot in knots(self._rules, self._after) if knot not in old]
        return [knot for knot in new if spot.card in knot.covers and moved_anyway.isdisjoint(knot.covers)]

    def _reason(self, fault: Fault, card: Spot, other: Spot | None = None, knot: Knot | None = None) -> Reason:
        # A knot's covering card has no twin in play. If the covered card has one, the upper of the two is meant.
        by_face = {spot.card: mention(self._before, origin) for spot, origin in self._origins.items()}
        pairs = tuple((by_face[over], by_face[under]) for over, under in zip(*knot, strict=True)) if knot else ()
        return Reason(fault, mention(self._before, card), other and mention(self._before, other), pairs)
