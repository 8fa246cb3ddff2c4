"""Why a tap was worse than a known win. A reason is only ever a fact about the position and that win."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from engine.reasons.knots import Knot, knots
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.moves import Line, Move, is_pile
from engine.rules.position import Pile, Position
from engine.rules.spots import Spot, spots_in

SOON = 3  # paid moves: what the better win does later than that says little about this tap


class Fault(Enum):
    """What the tap did to `card`, and what the better win does instead."""

    LAST_LANDING = auto()  # sent it home, and no other card of its rank is left; the win lands `other` on it
    LANDING_GONE = auto()  # the same, but others are left
    TWIN_KNOTTED = auto()  # sent the wrong copy home, which leaves the other in a new `knot`
    TWIN_WAITS = auto()  # the same with no knot; the win sends `other` home from under that copy, before its twin
    TWIN_BURIED = auto()  # sent it home; the win gives it to the other foundation first, as `other` covers its twin
    KNOTTED = auto()  # moved it into a new `knot`
    RUN_SPLIT = auto()  # paid for it; the win carries it along on `other`
    WRONG_CARD = auto()  # paid for it; the win never does, and soon undoes `knot`, which is still there
    NEEDLESS = auto()  # paid for it; the win never does
    RUN_MISSED = auto()  # put it elsewhere; the win puts it on `other`, and then moves the two as one
    SPACE_TAKEN = auto()  # put it in the last empty pile; the win puts `other` there first
    LANDING_COVERED = auto()  # covered it; the win lands `other` on it first
    MOVER_COVERED = auto()  # covered it; the win moves it before anything lands on it


@dataclass(frozen=True)
class Reason:
    fault: Fault
    card: Card
    other: Card | None = None
    knot: Knot | None = None
    spots: tuple[Spot, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those to mark, in the position before the tap or after it."""
        knotted = (*self.knot.covers, *self.knot.covered) if self.knot else ()
        return tuple(dict.fromkeys(filter(None, (self.card, self.other, *knotted))))


class _Paid(NamedTuple):
    move: Move
    onto: Card | None
    carried: Pile  # the cards that went along on top


def find_reason(
    rules: Rules, position: Position, tap: Line, win: Line, *, twin: Move | None, lost: bool
) -> Reason | None:
    """`win` is from the same position, and is proven better than any after the tap. `twin` is as in a `Slip`."""
    case = _Case(rules, position, tap, win)
    reasons = [*case.landings_gone(), *case.wrong_twin(twin), *case.new_knots()]
    if not lost:  # paying too much is never what loses a game
        reasons += case.needless()
    reasons += case.misplaced()
    if not reasons:
        return None
    return replace(reasons[0], spots=tuple(spot for spot in spots_in(position) if spot.card in reasons[0].cards))


class _Case:
    def __init__(self, rules: Rules, position: Position, tap: Line, win: Line) -> None:
        self._rules, self._before, self._after = rules, position, position.after(tap)
        self._tap, self._win = tap, win
        self._played, self._paid = list(_paid_moves(position, tap)), list(_paid_moves(position, win))
        self._knots = knots(rules, self._after)

    def landings_gone(self) -> Iterator[Reason]:
        sent = {move.card for move in self._tap if move.goes_home}
        ranks_left = {card.rank for pile in (*self._after.piles, self._after.reserve) for card in pile}
        for move, onto, _ in self._paid:
            if onto and onto in sent:
                yield Reason(Fault.LANDING_GONE if onto.rank in ranks_left else Fault.LAST_LANDING, onto, move.card)

    def wrong_twin(self, twin: Move | None) -> Iterator[Reason]:
        if not twin or not is_pile(twin.source) or twin.card not in (fan := self._after.pile(twin.source)):
            return
        for knot in self._avoidable_knots(twin.card):
            yield Reason(Fault.TWIN_KNOTTED, twin.card, knot=knot)
        second = max(index for index, move in enumerate(self._win) if move.card == twin.card)
        is_waiting = all(card != twin.card for card, _ in self._rules.wanted(self._after))
        beneath = fan[: fan.index(twin.card)]
        for move in self._win[:second]:
            if is_waiting and move.goes_home and move.source == twin.source and move.card in beneath:
                yield Reason(Fault.TWIN_WAITS, twin.card, move.card)
        if fan[-1] != twin.card and self._win[second].target == twin.target:
            yield Reason(Fault.TWIN_BURIED, twin.card, fan[fan.index(twin.card) + 1])

    def new_knots(self) -> Iterator[Reason]:
        for move, onto, _ in self._played:
            if onto and not any((paid.move.card, paid.onto) == (move.card, onto) for paid in self._paid):
                for knot in self._avoidable_knots(move.card):
                    yield Reason(Fault.KNOTTED, move.card, knot=knot)

    def needless(self) -> Iterator[Reason]:
        soon = [paid.move.card for paid in self._paid[:SOON]]
        for (card, _, _), _, _ in self._played:
            if any(paid.move.card == card for paid in self._paid):
                continue
            if carriers := [paid.move.card for paid in self._paid if card in paid.carried]:
                yield Reason(Fault.RUN_SPLIT, card, carriers[0])
                continue
            for knot in self._knots:
                if card not in knot.covers and not set(knot.covers).isdisjoint(soon):
                    yield Reason(Fault.WRONG_CARD, card, knot=knot)
            yield Reason(Fault.NEEDLESS, card)

    def misplaced(self) -> Iterator[Reason]:
        card, _, target = played = self._tap[0]
        if not is_pile(target):
            return
        covered = self._before.landing_card(played)
        place = next((paid.onto for paid in self._paid if paid.move.card == card), None)
        if place and place != covered and any(paid.move.card == place and card in paid.carried for paid in self._paid):
            yield Reason(Fault.RUN_MISSED, card, place)
        first_use = next((move for move in self._win if target in (move.source, move.target)), None)
        if not first_use or first_use.card == card:
            return
        if covered and first_use.source == target:
            yield Reason(Fault.MOVER_COVERED, covered)
        elif covered:
            yield Reason(Fault.LANDING_COVERED, covered, first_use.card)
        elif all(self._after.piles):
            yield Reason(Fault.SPACE_TAKEN, card, first_use.card)

    def _avoidable_knots(self, card: Card) -> list[Knot]:
        """Those that the tap tied the card into, unless the win pays to move their other card anyway."""
        old = knots(self._rules, self._before)
        moved_anyway = {paid.move.card for paid in self._paid} - {card}
        new = [knot for knot in self._knots if knot not in old]
        return [knot for knot in new if card in knot.covers and moved_anyway.isdisjoint(knot.covers)]


def _paid_moves(position: Position, line: Line) -> Iterator[_Paid]:
    for move in line:
        after = position.after([move])
        if is_pile(move.target):
            landed = after.pile(move.target)[len(position.pile(move.target)) :]
            yield _Paid(move, position.landing_card(move), landed[1:])
        elif not move.goes_home:
            yield _Paid(move, None, ())
        position = after
