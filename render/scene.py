from dataclasses import dataclass

from engine.rules.base import Rules
from engine.rules.moves import Line
from engine.rules.position import Position
from engine.rules.spots import Spot
from render.wording import Grade, grade_of


@dataclass(frozen=True)
class Scene:
    """Everything that a board shows."""

    rules: Rules
    position: Position
    cost: int = 0
    par: int | None = None
    last: Line = ()  # the turn that led here, automatic moves included
    hint: Line = ()  # a decision to mark, in which any earlier moves make way for the last
    four_colours: bool = False
    no_undo: bool = False  # a win that took no undo gets a mark
    is_praised: bool = True  # False if the player had help, so that the win is not graded against par
    named: tuple[Spot, ...] = ()  # the cards that a reason names
    puzzle_start: Position | None = None  # where a puzzle began; a family may then draw only the piles in use

    @property
    def grade(self) -> Grade:
        return grade_of(self.cost, self.par if self.is_praised else None)
