"""Lays out a puzzle's board, which shows only the fans that had cards at its start, as large as they fit."""

from math import ceil
from typing import NamedTuple

from engine.rules.position import Position
from render.drawing.canvas import Canvas
from render.fans.faces import FULL_FACES, MINI_FACES, fan_faces
from render.fans.layout import FansLayout
from render.parts.layout import WIDTH, Stack, is_mini
from render.parts.sprites import Face

GAP = 4  # between two fans
FANS_TOP = 181  # the cells end above this row of pixels


class Grid(NamedTuple):
    """A grid is one way to arrange a puzzle's fans."""

    columns: int
    rows: int
    top: int  # the y of the first row
    row_height: int
    faces: tuple[Face, Face]  # a covered card and a top card


GRIDS = (  # from the largest cards to the smallest
    Grid(6, 1, top=290, row_height=0, faces=MINI_FACES.piles[0]),
    Grid(6, 2, top=216, row_height=236, faces=MINI_FACES.loose),
    Grid(8, 2, top=220, row_height=230, faces=fan_faces(70, cap=25, pitch=38, height=62)),
    Grid(7, 3, top=206, row_height=159, faces=fan_faces(80, cap=23, pitch=29, height=46)),
    Grid(9, 3, top=206, row_height=159, faces=FULL_FACES.loose),
)


class PuzzleLayout(FansLayout):
    def __init__(self, whole: FansLayout, start: Position) -> None:
        super().__init__(whole.rules)
        self._whole = whole
        self.pile_numbers = [number for number, fan in enumerate(start.piles, 1) if fan]
        count = len(self.pile_numbers)
        grid = next(grid for grid in GRIDS if count <= grid.columns * grid.rows)
        covered, top = grid.faces
        columns, step = ceil(count / grid.rows), top.width + GAP
        left = (WIDTH - columns * step + GAP) // 2
        self.stacks = {
            number: Stack(
                left + n % columns * step, grid.top + n // columns * grid.row_height, covered.height, covered, top
            )
            for n, number in enumerate(self.pile_numbers)
        }

    def furnished(self) -> Canvas:
        """Borrows the whole board's heading, so that no puzzle keeps a canvas of its own."""
        canvas = self._whole.furnished()
        canvas.band(self.theme.ground, FANS_TOP, self.measures.height)
        self.number_piles(canvas)
        return canvas


def puzzle_layout(whole: FansLayout, start: Position) -> FansLayout:
    """A Mini keeps its usual board, on which the cards are as large as can be."""
    return whole if is_mini(whole.rules) else PuzzleLayout(whole, start)
