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
    """All that is drawn or said differently from one family of games to another."""

    theme: Style
    words: Words[FamilyRules]
    layout: Callable[[FamilyRules], Layout]
    lesson_faces: Faces
    banner: Callable[[int], Canvas]  # a new canvas of that height, with scenery on top and room for a title
    festival: Callable[[int, Grade], Canvas]  # a new canvas of that height, with the scenery of a win
    # Paints the nth of its pictures on a card, at a point. The last argument is its size and tilt.
    motif: Callable[[Canvas, int, complex, complex], None]
    # Given a game's usual layout and a puzzle's first position, this returns the puzzle's layout.
    puzzle_layout: Callable[[Any, Position], Layout] = lambda usual, _: usual
