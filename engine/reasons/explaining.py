"""Finds why a tap was worse than a known win. A reason is only ever a fact about the position and that win."""

from collections.abc import Iterator
from itertools import chain

from engine.reasons.cells import first_out_of_reach
from engine.reasons.knots import Knot, knots
from engine.reasons.reason import Fault, Mention, Reason, mention
from engine.rules.base import Rules, is_sweep
from engine.rules.moves import RESERVE, Line, is_foundation, is_pile
from engine.rules.position import Position
from engine.rules.spots import Spot, trace

SOON = 3  # what the win does after this many paid moves says little about the tap


def find_reason(rules: Rules, position: Position, tap: Line, win: Line, *, lost: bool) -> Reason | None:
    """The win must start from the same position, and be proven better than any win after the tap."""
    case = _Case(rules, position, tap, win)
    # A dig loses a game by the cells that it fills, whichever twin it is for. A needless move never loses one.
    reasons = chain(
        case.out_of_cells() if lost else (),
        case.landings_gone(),
        case.wrong_twin(),
        case.new_knots(),
        () if lost else case.needless(),
        case.misplaced(),
    )
    return next(reasons, None)


def right_twin(position: Position, tap: Line, win: Line) -> Mention | None:
    """If the tap sends a card home, and the win gives that place to the card's twin, returns the twin."""
    homes = {(spot.card, target): spot for spot, _, target, *_ in trace(position, win).steps if is_foundation(target)}
    steps = trace(position, tap).steps
    for sent, _, target, *_ in steps if is_sweep(tap) else steps[-1:]:
        if (right := homes.get((sent.card, target), sent)) != sent:
            return Mention(right, sent)
    return None


class _Case:
    """A tap beside a win. Each public method yields the reasons of one sort that hold for them."""

    def __init__(self, rules: Rules, position: Position, tap: Line, win: Line) -> None:
        self._rules, self._before, self._after = rules, position, position.after(tap)
        (self._tap, self._origins), self._win = trace(position, tap), trace(position, win).steps
        self._tap_paid = [step for step in self._tap if not is_foundation(step.target)]
        self._win_paid = [step for step in self._win if not is_foundation(step.target)]
        self._twin = right_twin(position, tap, win)

    def out_of_cells(self) -> Iterator[Reason]:
        now = {origin: spot for spot, origin in self._origins.items()}
        needed = [now[step.spot] for step in self._win if is_foundation(step.target) and step.spot in now]
        parked = sum(step.target == RESERVE for step in self._tap)
        if parked and (spot := first_out_of_reach(self._rules, self._after, needed)):
            yield Reason(Fault.OUT_OF_CELLS, mention(self._before, self._origins[spot]), count=parked)

    def landings_gone(self) -> Iterator[Reason]:
        sent = {step.spot for step in self._tap if is_foundation(step.target)}
        ranks_left = {spot.card.rank for spot in self._origins}
        for step in self._win_paid:
            if step.onto and step.onto in sent:
                fault = Fault.LANDING_GONE if step.onto.card.rank in ranks_left else Fault.LAST_LANDING
                yield self._reason(fault, step.onto, step.spot)

    def wrong_twin(self) -> Iterator[Reason]:
        if not self._twin or not self._twin.twin:
            return
        right, sent = self._twin.spot, self._twin.twin
        if right.place == RESERVE:
            yield self._reason(Fault.TWIN_IN_CELL, right)
            return
        fan = [origin for spot, origin in self._origins.items() if spot.place == right.place]
        if right not in fan:
            return
        for knot in self._avoidable_knots(right):
            yield self._reason(Fault.TWIN_KNOTTED, right, knot=knot)
        homecoming = [step.spot for step in self._win if is_foundation(step.target)]
        beneath, above = fan[: fan.index(right)], fan[fan.index(right) + 1 :]
        if all(card != right.card for card, _ in self._rules.wanted(self._after)):
            for spot in homecoming[: max(homecoming.index(right), homecoming.index(sent))]:
                if spot in beneath and all(step.spot != spot for step in self._win_paid):
                    yield self._reason(Fault.TWIN_WAITS, right, spot)
        if above and homecoming.index(sent) < homecoming.index(right):
            yield self._reason(Fault.TWIN_BURIED, sent, above[0])

    def new_knots(self) -> Iterator[Reason]:
        for spot, _, _, onto, _ in self._tap_paid:
            if onto and not any((step.spot, step.onto) == (spot, onto) for step in self._win_paid):
                for knot in self._avoidable_knots(spot):
                    yield self._reason(Fault.KNOTTED, spot, knot=knot)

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

    def misplaced(self) -> Iterator[Reason]:
        spot, _, target, covered, _ = self._tap[0]
        if not is_pile(target):
            return
        place = next((step.onto for step in self._win_paid if step.spot == spot), None)
        if place and place != covered and any(step.spot == place and spot in step.carried for step in self._win_paid):
            yield self._reason(Fault.RUN_MISSED, spot, place)
        first = next((step for step in self._win if target in (step.source, step.target)), None)
        if not first or first.spot == spot:
            return
        if covered and first.source == target:
            yield self._reason(Fault.MOVER_COVERED, covered)
        elif covered:
            yield self._reason(Fault.LANDING_COVERED, covered, first.spot)
        elif all(self._after.piles):
            yield self._reason(Fault.SPACE_TAKEN, spot, first.spot)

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
