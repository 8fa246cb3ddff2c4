"""A canvas that writes SVG, so that the code that paints a board's scenery can also paint the table's."""

import numpy as np

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour, Palette
from render.drawing.shapes import Path
from render.parts.theme import PAPER

GRID = 10  # Points are rounded to a tenth of a unit.
_UNUSED = Palette([(PAPER, PAPER)])


class Vector(Canvas):
    """A canvas for fills, strokes and bands only. `left` and `top` place the origin, from the top left corner."""

    def __init__(self, width: int, height: int, left: int = 0, top: int = 0, *, stretches: bool = False) -> None:
        super().__init__(_UNUSED, np.empty((height, 0), np.uint8))
        self._width, self._parts = width, list[str]()
        box = " ".join(str(GRID * number) for number in (-left, -top, width, height))
        stretching = ' preserveAspectRatio="none"' if stretches else ""
        self._frame = f'viewBox="{box}" width="{width}" height="{height}"{stretching}'

    def fill(self, colour: Colour, *outlines: Path) -> None:
        # Outlines that overlap would cut holes in each other if they ran opposite ways.
        clockwise = (line if (line.conj() * np.roll(line, -1)).imag.sum() > 0 else line[::-1] for line in outlines)
        self._parts.append(f'<path fill="{colour}" d="{"".join(map(_trace, clockwise))}"/>')

    def stroke(self, colour: Colour, width: float, *lines: Path) -> None:
        pen = f'stroke="{colour}" stroke-width="{width * GRID:.0f}" stroke-linecap="round" stroke-linejoin="round"'
        self._parts.append(f'<path fill="none" {pen} d="{"".join(map(_trace, lines))}"/>')

    def band(self, colour: Colour, top: int, bottom: int) -> None:
        size = f'y="{top * GRID}" width="{self._width * GRID}" height="{(bottom - top) * GRID}"'
        self._parts.append(f'<rect fill="{colour}" shape-rendering="crispEdges" {size}/>')

    def svg(self) -> str:
        return f'<svg xmlns="http://www.w3.org/2000/svg" {self._frame}>{"".join(self._parts)}</svg>'


def _trace(line: Path) -> str:
    start, *steps = np.diff((line * GRID).round(), prepend=0).tolist()
    return f"M{start.real:.0f} {start.imag:.0f}l" + " ".join(f"{step.real:.0f} {step.imag:.0f}" for step in steps)
