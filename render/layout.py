"""What a family of games must say about its looks. The rest of the drawing is shared."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from engine.position import Position
from engine.rules import Rules
from render.canvas import Box, Canvas
from render.cards import Face
from render.theme import PAPER, Theme

WIDTH = 600  # a phone shows 277 points, so a rank of 20 pixels is 9 points tall
TRACE_HEIGHT = 28  # of the outline that a card leaves behind, below its pile


class Stack(NamedTuple):
    """Where the cards of one pile lie."""

    x: int
    y: int
    step: int
    covered: Face
    top: Face

    def span(self, first: int, last: int, count: int) -> Box:
        """What shows of those cards, both included, in a pile of `count`."""
        height = (last - first) * self.step + (self.top.height if last == count - 1 else self.step + 1)
        return Box(self.x, self.y + first * self.step, self.top.width, height)


class Panel(NamedTuple):
    """One point of a lesson: some cards, an arrow, and where they go. A star after a card's code makes it gold."""

    heading: str
    text: str
    source: str
    target: str
    source_label: str = ""
    target_label: str = ""


class Podium(NamedTuple):
    """How far down the picture of a win each of its parts starts."""

    name: int
    cheer: int
    kings: int
    score: int
    cheer_cap: int  # the size of the cheer


class Layout(ABC):
    theme: Theme
    faces: tuple[Face, ...]  # of cards in piles
    reserve_face: Face
    reserve: tuple[Box, ...]
    home_faces: Mapping[int, Face]  # by direction
    lesson_faces: tuple[Face, Face]  # covered, and on top
    score_at: complex
    par_at: complex
    scenery_top: int  # above this, piles lie on the plain table
    cheer: str
    podium: Podium

    @abstractmethod
    def backdrop(self, rules: Rules, position: Position) -> Canvas:
        """A new canvas with all that lies under the cards."""

    @abstractmethod
    def stack(self, rules: Rules, number: int, count: int, traced: bool) -> Stack:
        """The place of a pile of `count` cards, with room for a trace below it if need be."""

    @abstractmethod
    def home(self, suit: int, foundation: int) -> Box: ...

    @abstractmethod
    def festival(self) -> Canvas:
        """A new canvas with the scenery of a win."""

    @abstractmethod
    def banner(self, height: int) -> Canvas:
        """A new canvas with a strip of scenery on top, clear on the left for a title."""

    @abstractmethod
    def lesson(self, rules: Rules) -> tuple[Panel, ...]: ...

    def write_title(self, canvas: Canvas, title: str, x: int, y: int, cap: int, align: float = 0) -> None:
        canvas.write(self.theme.well, title, x + 1, y + 1 + cap // 14, cap, self.theme.font, align)
        canvas.write(PAPER, title, x, y, cap, self.theme.font, align)
