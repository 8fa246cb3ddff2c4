from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from engine.rules.position import Position
from render.drawing.canvas import Canvas
from render.parts.layout import Faces, Layout
from render.parts.theme import Style
from render.parts.words import FamilyRules, Words
from render.wording import Grade


@dataclass(frozen=True, eq=False)
class Family(Generic[FamilyRules]):
    """Holds everything that is drawn or said differently from one family of games to another."""

    theme: Style
    words: Words[FamilyRules]
    layout: Callable[[FamilyRules], Layout]
    lesson_faces: Faces
    banner: Callable[[int], Canvas]  # makes a canvas of that height, with scenery at the top and room for a title
    festival: Callable[[int, Grade], Canvas]  # makes a canvas of that height, with the scenery of a win
    # This paints the family's nth small picture at a point on a card. The last argument is the size and tilt.
    motif: Callable[[Canvas, int, complex, complex], None]
    # Given a game's usual layout and a puzzle's first position, this returns the puzzle's layout.
    puzzle_layout: Callable[[Any, Position], Layout] = lambda usual, _: usual
