from dataclasses import dataclass, replace

from engine.results.findings import Par
from engine.rules.base import Rules
from engine.rules.moves import Line
from engine.rules.position import Position
from engine.rules.seats import Seats, first_seats, seats_after
from engine.rules.spots import Spot
from render.wording import Grade, grade_of, praise


@dataclass(frozen=True)
class Scene:
    """Everything that a board shows."""

    rules: Rules
    position: Position
    cost: int = 0
    par: Par | None = None
    last: Line = ()  # the turn that led here, automatic moves included
    hint: Line = ()  # a decision to mark, in which any earlier moves make way for the last
    four_colours: bool = False
    no_undo: bool = False  # a win that took no undo gets a mark
    is_praised: bool = True  # False if the player had help, so that the win is not graded against par
    named: tuple[Spot, ...] = ()  # the cards that a reason names
    puzzle_start: Position | None = None  # where a puzzle began; a family may then draw only the piles in use
    seats: Seats = ()  # the card in each cell; if this is empty, the parked cards fill the cells from the left
    earlier_seats: Seats = ()  # the same before the last turn

    def seated(self, deal: int, moves: Line) -> "Scene":
        """Returns the scene with each parked card in its own cell, given the moves that led here from the deal."""
        earlier = seats_after(first_seats(self.rules, deal), moves[: len(moves) - len(self.last)])
        return replace(self, seats=seats_after(earlier, self.last), earlier_seats=earlier)

    @property
    def praise(self) -> str:
        return praise(self.cost, self.par if self.is_praised else None)

    @property
    def grade(self) -> Grade:
        return grade_of(self.cost, self.par.moves if self.par and self.is_praised else None)
