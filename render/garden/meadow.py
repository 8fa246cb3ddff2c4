"""Paints the scenery of the garden games, which is wild flowers at dusk."""

from functools import cache
from random import Random

import numpy as np

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour, Palette
from render.drawing.shapes import LEAF, PETAL, Path, arc, curve, path, star, turn
from render.drawing.stencils import Font
from render.parts.layout import WIDTH
from render.parts.theme import AMBER, GOLD, PAPER, Style

DUSK, NIGHT, GLOW = "#14494c", "#0b3035", "#1a5857"
FAR_HILL, NEAR_HILL, STALK, SPROUT = "#1d6a5a", "#124f42", "#3f9e6b", "#86cc7e"
POPPY, ROSE, BLUSH, LILAC = "#ff6b57", "#f0609a", "#ffb8cb", "#b39cff"
PETALS = POPPY, ROSE, BLUSH, LILAC, AMBER

THEME = Style(
    ground=DUSK,
    well=NIGHT,
    faint="#3d7d78",
    label="#a9d9c8",
    trim=SPROUT,
    font=Font.SCRIPT,
    title_room=396,
    cheer_room=340,
    scenery=(
        *((GLOW, colour) for colour in (*PETALS, STALK, SPROUT, GOLD)),
        *((PAPER, colour) for colour in (ROSE, LILAC)),
        *((DUSK, colour) for colour in (GLOW, FAR_HILL, STALK)),
        (NEAR_HILL, FAR_HILL),
        (NEAR_HILL, STALK),
        (ROSE, BLUSH),
        (POPPY, AMBER),
    ),
)
HEIGHT = 224
STAGES = 7


def whorl(shape: Path, at: complex, size: complex, count: int) -> list[Path]:
    return [at + shape * size * turn(360 * n / count) for n in range(count)]


def daisy(canvas: Canvas, at: complex, size: complex) -> None:
    canvas.fill(PAPER, *whorl(PETAL.real * 0.62 + PETAL.imag * 1j, at, size, 11))
    canvas.fill(AMBER, arc(at, abs(size) * 0.3))


def poppy(canvas: Canvas, at: complex, size: complex) -> None:
    canvas.fill(POPPY, *whorl(arc(-0.5j, 0.48), at, size, 5))
    canvas.fill(NIGHT, arc(at, abs(size) * 0.26))
    canvas.fill(GOLD, *whorl(arc(-0.4j, 0.055), at, size, 9))


def dahlia(canvas: Canvas, at: complex, size: complex) -> None:
    canvas.fill(ROSE, *whorl(PETAL, at, size, 9))
    canvas.fill(BLUSH, *whorl(PETAL, at, size * 0.66 * turn(20), 7))
    canvas.fill(GOLD, arc(at, abs(size) * 0.2))


def aster(canvas: Canvas, at: complex, size: complex) -> None:
    canvas.fill(LILAC, *whorl(LEAF, at, size * 1.08, 8))
    canvas.fill(PAPER, arc(at, abs(size) * 0.22))


def marigold(canvas: Canvas, at: complex, size: complex) -> None:
    canvas.fill(AMBER, *whorl(PETAL, at, size, 7))
    canvas.fill(GOLD, *whorl(PETAL, at, size * 0.62, 7))
    canvas.fill(POPPY, arc(at, abs(size) * 0.2))


FLOWERS = poppy, daisy, dahlia, marigold, aster


def sprig(at: complex, size: complex) -> list[Path]:
    """Returns pairs of leaves along a line that leads up from `at`."""
    pairs = [-1j * rise + LEAF * 0.36 * turn(side) for rise in (0.1, 0.34, 0.58) for side in (-48, 48)]
    return [at + size * leaf for leaf in (*pairs, -0.64j + LEAF * 0.36)]


def plant(canvas: Canvas, foot: complex, head: complex) -> None:
    rise = (head - foot).imag * 1j
    stem = curve(foot, foot + rise * 0.4, foot + rise * 0.7, head)
    canvas.stroke(STALK, 2.5, stem)
    size = min(36, abs(rise) * 0.42)
    canvas.fill(STALK, stem[3] + LEAF * size * turn(46), stem[6] + LEAF * size * turn(-46))


def hill(canvas: Canvas, colour: Colour, *heights: float) -> None:
    ridge = curve(*(complex(x, y) for x, y in zip(np.linspace(0, WIDTH, len(heights)), heights, strict=True)))
    bottom = len(canvas.pixels) * 1j
    canvas.fill(colour, np.concatenate([ridge, path(WIDTH + bottom, bottom)]))


@cache
def meadow(stage: int) -> Canvas:
    """Paints the meadow at the foot of the board. More of its buds are open at each stage."""
    canvas = _field().copy()
    for number, (_, head) in enumerate(_plants()):
        if number * 4 % (STAGES + 2) <= stage + 2:
            FLOWERS[number % len(FLOWERS)](canvas, head, (17 + number % 3 * 2 + stage) * turn(number * 40))
        else:
            canvas.fill(PETALS[number % len(PETALS)], head + 6j + PETAL * 19)
            canvas.fill(STALK, *(head + 7j + LEAF * 14 * turn(side) for side in (-32, 32)))
    return canvas


def _plants() -> list[tuple[complex, complex]]:
    rng = Random(5)
    feet = [complex(26 + 30.4 * n, HEIGHT + 4) for n in range(19)]
    heights = [(96, 156, 44, 108, 170, 42)[n % 6] + rng.uniform(-6, 6) for n in range(len(feet))]
    return [(foot, foot + complex(rng.uniform(-6, 6), -height)) for foot, height in zip(feet, heights, strict=True)]


@cache
def _field() -> Canvas:
    canvas = Canvas.blank(THEME.palette, WIDTH, HEIGHT, DUSK)
    hill(canvas, GLOW, 70, 10, 40, 66, 92, 60, 20)
    hill(canvas, FAR_HILL, 120, 150, 130, 112, 94, 90, 130)
    hill(canvas, NEAR_HILL, 180, 150, 170, 182, 194, 190, 160)
    canvas.fill(
        GOLD, *(star(at, 5, 4, 0.36) for at in (104 + 30j, 200 + 22j, 290 + 44j, 394 + 26j, 476 + 38j, 566 + 14j))
    )
    for foot, head in _plants():
        plant(canvas, foot, head)
    return canvas


def posy(canvas: Canvas, at: complex, size: complex, first: int = 0) -> None:
    """Paints three flowers among leaves."""
    canvas.fill(STALK, *(leaf for angle in (-100, 80) for leaf in sprig(at, size * 3.4 * turn(angle))))
    canvas.fill(SPROUT, *(at + LEAF * size * 1.9 * turn(angle) for angle in (-42, 34, 146, 208)))
    for number, (offset, scale) in enumerate(((-1.35 + 0.35j, 0.7), (1.35 + 0.1j, 0.74), (0, 1)), first):
        FLOWERS[number % len(FLOWERS)](canvas, at + offset * size, size * scale)


def banner(height: int, palette: Palette = THEME.palette) -> Canvas:
    canvas = Canvas.blank(palette, WIDTH, height, DUSK)
    posy(canvas, 500 + 45j, 24)
    return canvas
