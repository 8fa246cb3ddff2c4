"""All that the solver must know about a family of games, as one object."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from engine.rules.base import Rules
from engine.rules.building import Building
from engine.rules.catalogue import MINI_BUFFALO_BILL
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.garden import Garden
from engine.rules.moves import RESERVE, Line
from engine.rules.position import Position
from engine.solver.fans import FansSpace
from engine.solver.freecell import FreeCellSpace
from engine.solver.garden import GardenSpace
from engine.solver.space import Space
from engine.solver.timer import Timer
from engine.solver.writers import BuildingWriter, plan_of, write_plan

log = logging.getLogger(__name__)

# A prover takes a position with no safe move, and a limit. It returns the cheapest win that it finds below the limit,
# which may be empty, and whether it has proven that no win is cheaper.
Prover = Callable[[Position, int, Timer], tuple[Line, bool]]


class FamilySolver(ABC):
    shortening_seconds: ClassVar[float] = 1  # a hint looks this long for a cheaper win than its first

    @abstractmethod
    def space(self, position: Position) -> Space: ...

    @abstractmethod
    def as_taps(self, position: Position, line: Line) -> Line:
        """Rewrite any winning line as taps, at no greater cost."""

    def prover(self) -> Prover | None:
        """Return a way to find and prove par that is better than the search, if the family has one."""
        return None


@dataclass(frozen=True)
class BuildingFamily(FamilySolver):
    rules: Building

    def as_taps(self, position: Position, line: Line) -> Line:
        writer = BuildingWriter(self.rules, position)
        for move in line:
            if move.goes_home:
                writer.send_up(move.card)
            elif move.target == RESERVE:
                writer.park(move.card)
            else:
                writer.land(move.card, position.landing_card(move))
            position = position.after([move])
        return writer.line


@dataclass(frozen=True)
class GardenFamily(BuildingFamily):
    rules: Garden

    def space(self, position: Position) -> Space:
        return GardenSpace(self.rules, position)


@dataclass(frozen=True)
class FreeCellFamily(BuildingFamily):
    rules: FreeCell

    shortening_seconds = 0.3  # a win near par comes quickly, and its proof would take far longer

    def space(self, position: Position) -> Space:
        return FreeCellSpace(self.rules, position)


@dataclass(frozen=True)
class FansFamily(FamilySolver):
    rules: Fans

    def space(self, position: Position) -> Space:
        return FansSpace(self.rules, position)

    def as_taps(self, position: Position, line: Line) -> Line:
        return write_plan(self.rules, position, plan_of(position, line))

    def prover(self) -> Prover | None:
        return self._prove if _sat_works() else None

    def _prove(self, position: Position, limit: int, timer: Timer) -> tuple[Line, bool]:
        from engine.solver.parking import cheapest_plan

        plan, optimal = cheapest_plan(self.rules, position, limit, timer)
        return write_plan(self.rules, position, plan), optimal


@cache
def _sat_works() -> bool:
    """Try python-sat once. It is native code that only improves par, so no failure of it may stop a hint."""
    try:
        FansFamily(MINI_BUFFALO_BILL)._prove(MINI_BUFFALO_BILL.deal(100001), 9, Timer(1))
    except Exception as error:
        log.warning("python-sat does not work (%r), so few pars of the games with fans can be proven.", error)
        return False
    return True


_FAMILIES: dict[type[Rules], Callable[[Any], FamilySolver]] = {
    Garden: GardenFamily,
    Fans: FansFamily,
    FreeCell: FreeCellFamily,
}


def family_of(rules: Rules) -> FamilySolver:
    return _FAMILIES[type(rules)](rules)
