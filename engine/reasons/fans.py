"""Finds why a tap among fans was wrong."""

from collections.abc import Iterator

from engine.reasons.case import Case
from engine.reasons.cells import first_out_of_reach
from engine.reasons.reason import Fault, Reason, mention
from engine.reasons.twins import right_twin
from engine.rules.fans import Fans
from engine.rules.moves import RESERVE, Line, is_foundation
from engine.rules.position import Position


class FansCase(Case[Fans]):
    def __init__(self, rules: Fans, position: Position, tap: Line, win: Line) -> None:
        super().__init__(rules, position, tap, win)
        self._twin, self._winning_line = right_twin(position, tap, win), win

    def reasons(self, *, lost: bool) -> Iterator[Reason]:
        # A dig loses a game by the cells that it fills, whichever twin it is for. A needless move never loses one.
        if lost:
            yield from self.out_of_cells()
        yield from self.wrong_twin()
        yield from self.cell_wasted() if lost else self.needless()

    def out_of_cells(self) -> Iterator[Reason]:
        now = {origin: spot for spot, origin in self._origins.items()}
        needed = [now[step.spot] for step in self._win if is_foundation(step.target) and step.spot in now]
        parked = sum(step.target == RESERVE for step in self._tap)
        if parked and (spot := first_out_of_reach(self._rules, self._after, needed)):
            yield Reason(Fault.OUT_OF_CELLS, mention(self._before, self._origins[spot]), count=parked)

    def cell_wasted(self) -> Iterator[Reason]:
        """Follows the win until it parks a card for which the tap's parked cards would have left no cell."""
        here, held = self._before, [step.spot for step in self._tap_paid]
        for made, (move, step) in enumerate(zip(self._winning_line, self._win, strict=True)):
            wanted = {card for card, _ in self._rules.wanted(here)}
            held = [spot for spot in held if spot != step.spot and spot.card not in wanted]
            here = here.after([move])
            if len(here.reserve) + len(held) > self._rules.reserve_size:
                dug = (later for later in self._win[made:] if later.source == step.source and later.target != RESERVE)
                if goal := next(dug, None):
                    yield self._reason(Fault.CELL_WASTED, held[0], goal.spot)
                return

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
