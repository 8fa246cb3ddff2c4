"""Finds why a tap in FreeCell was wrong, mostly by playing the win after the tap and seeing where it halts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from engine.reasons.building import BuildingCase
from engine.reasons.reason import Fault, Reason
from engine.rules.cards import Card
from engine.rules.freecell import FreeCell
from engine.rules.moves import RESERVE, UP, Move, is_pile
from engine.rules.position import Position
from engine.rules.spots import Spot, Step


class Halt(NamedTuple):
    """The point at which the tap keeps the win from going on."""

    position: Position
    rest: list[Step]  # what is left of the win, beginning with the move that cannot be played


class FreeCellCase(BuildingCase[FreeCell]):
    def reasons(self, *, lost: bool) -> Iterator[Reason]:
        yield from self.landings_gone()
        if not self._tap_paid:
            return
        if not lost:  # a move that is only spare never loses a game
            yield from self.needless()
            yield from self.stopover()
        yield from self.room_wasted()
        yield from self.landing_parked()
        yield from self.buried()
        yield from self.run_missed()
        yield from self.covering()
        yield from self.new_knots()

    def stopover(self) -> Iterator[Reason]:
        own = self._own_move
        if own and own.onto and not self._tap[0].onto and not (self._halt and own in self._halt.rest):
            yield self._reason(Fault.STOPOVER, own.spot, own.onto)

    def room_wasted(self) -> Iterator[Reason]:
        if not self._halt or not (goal := self._dug_for(self._halt)):
            return
        (here, (step, *_)), tap, rules = self._halt, self._tap[0], self._rules
        if tap.target == RESERVE and _move_for(replace(rules, cells=rules.cells + 1), here, step):
            yield self._reason(Fault.CELL_WASTED, tap.spot, goal)
        fills_a_column = self._after.piles.count(()) < self._before.piles.count(())
        if fills_a_column and _move_for(rules, here._replace(piles=(*here.piles, ())), step):
            yield self._reason(Fault.COLUMN_WASTED, tap.spot, goal)

    def landing_parked(self) -> Iterator[Reason]:
        tap = self._tap[0]
        if self._halt and tap.target == RESERVE and (step := self._halt.rest[0]).onto == tap.spot:
            yield self._reason(Fault.LANDING_PARKED, tap.spot, step.spot)

    def buried(self) -> Iterator[Reason]:
        spot, _, column, covered, _ = self._tap[0]
        uses = (step for step in self._win if covered and column in (step.source, step.target))
        dug_out = (step.spot for step in takewhile(lambda step: step.source == column, uses) if step.target == UP)
        if low := next((low for low in dug_out if low.card.rank < spot.card.rank), None):
            yield self._reason(Fault.BURIED, spot, low)

    @cached_property
    def _own_move(self) -> Step | None:
        """The win's first paid move of the tap's card."""
        return next((step for step in self._win_paid if step.spot == self._tap[0].spot), None)

    @cached_property
    def _halt(self) -> Halt | None:
        """Plays the win after the tap, which takes the place of the win's own move of that card."""
        here = self._after
        for index, step in enumerate(self._win):
            if step is not self._own_move:
                if not (move := _move_for(self._rules, here, step)):
                    return Halt(here, self._win[index:])
                here = here.after([move])
        return None

    def _dug_for(self, halt: Halt) -> Spot | None:
        """Finds the covered card that the win sends home next, and prefers one under the card that cannot move."""
        here, (stuck, *later) = halt
        covered = {card for column in here.piles for card in column[:-1]}
        goals = [step.spot for step in later if step.target == UP and step.spot.depth and step.spot.card in covered]
        column = next((column for column in here.piles if stuck.spot.card in column), None)
        beneath = column[: column.index(stuck.spot.card)] if column else ()
        return min(goals, key=lambda goal: goal.card not in beneath, default=None)


def _move_for(rules: FreeCell, position: Position, step: Step) -> Move | None:
    """Returns the legal move that does what a step of the win did, wherever its cards lie now."""
    card, target = step.spot.card, step.target
    source = _place_of(position, card)
    if is_pile(target):
        column = _place_of(position, step.onto.card) if step.onto else rules.empty_place(position)
        if not column or (step.onto and position.pile(column)[-1] != step.onto.card):
            return None
        target = column
    return move if (move := Move(card, source, target)) in rules.legal_moves(position) else None


def _place_of(position: Position, card: Card) -> int:
    return next((number for number, column in enumerate(position.piles, 1) if card in column), RESERVE)
