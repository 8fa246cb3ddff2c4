"""Paints the scenery of the fans games, which is the wild west at sundown."""

from functools import cache
from itertools import pairwise

import numpy as np

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour, Pixels
from render.drawing.shapes import Path, arc, curve, mirrored, path, star, turn
from render.drawing.stencils import Font
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER, Style

EARTH, SHADOW, CLAY, SAND = "#4d2620", "#2c1416", "#85493a", "#ecc394"
SKY = "#6b2a55", "#97324f", "#c8443f", "#e96d35", "#f89c3e"
MESA, CACTUS, CACTUS_RIB = "#7a2c35", "#57895a", "#86b474"

THEME = Style(
    ground=EARTH,
    well=SHADOW,
    faint=CLAY,
    label=SAND,
    trim="#c9965a",
    font=Font.WESTERN,
    title_room=320,
    cheer_room=480,
    scenery=(
        *pairwise(SKY),
        *((SHADOW, colour) for colour in SKY[1:]),
        *((PAPER, colour) for colour in SKY[:2]),
        (SKY[3], GOLD),
        (SKY[4], GOLD),
        (SKY[4], MESA),
        (GOLD, MESA),
        (MESA, SHADOW),
        (EARTH, CACTUS),
        (CACTUS, CACTUS_RIB),
        (EARTH, CLAY),
    ),
)

KEEPSAKES = 5

# These shapes are one unit tall, and stand on the origin.
BUTTE = path(-1.3, -0.75 - 0.36j, -0.62 - 0.42j, -0.56 - 0.94j, -0.2 - 1j, 0.22 - 0.96j, 0.28 - 0.52j, 0.4 - 0.5j,
             0.43 - 0.84j, 0.55 - 0.86j, 0.62 - 0.38j, 1.3)  # fmt: skip
BISON = np.concatenate([
    curve(-0.66 - 0.66j, -0.55 - 0.8j, -0.3 - 0.76j, -0.1 - 0.84j, 0.05 - 0.92j, 0.15 - 1.04j, 0.34 - 0.98j,
          0.46 - 0.94j, 0.52 - 0.84j, 0.58 - 0.78j, 0.72 - 0.82j, 0.84 - 0.7j, 0.82 - 0.56j),
    path(0.87 - 0.4j, 0.84 - 0.33j, 0.76 - 0.31j, 0.7 - 0.15j, 0.6 - 0.3j, 0.5 - 0.26j, 0.43 - 0.2j, 0.41 - 0.06j, 0.45,
         0.33, 0.27 - 0.22j, 0.22 - 0.22j, 0.17 - 0.06j, 0.2, 0.08, 0.04 - 0.29j, -0.14 - 0.31j, -0.3 - 0.37j,
         -0.36 - 0.22j, -0.31 - 0.05j, -0.27, -0.39, -0.47 - 0.21j, -0.47 - 0.32j, -0.59 - 0.19j, -0.59 - 0.05j, -0.55,
         -0.67, -0.69 - 0.23j, -0.65 - 0.36j, -0.68 - 0.58j, -0.73 - 0.46j, -0.72 - 0.33j, -0.79 - 0.4j, -0.75 - 0.56j),
])  # fmt: skip
HORN = curve(0.6 - 0.7j, 0.72 - 0.72j, 0.76 - 0.82j, 0.68 - 0.94j, 0.7 - 0.84j, 0.66 - 0.8j, 0.58 - 0.79j)
HORSESHOE = curve(-13 - 18j, -12 - 10j, -28 + 16j, 18j, 28 + 16j, 12 - 10j, 13 - 18j)  # this one is in pixels
HAT = mirrored(
    curve(-0.86j, 0.12 - 0.86j, 0.2 - 1.08j, 0.34 - 0.92j, 0.42 - 0.8j, 0.44 - 0.55j, 0.47 - 0.38j,
          0.7 - 0.32j, 0.85 - 0.45j, 0.95 - 0.62j, 1.05 - 0.15j, 0.5, 0)
)  # fmt: skip


def saguaro(canvas: Canvas, colour: Colour, foot: complex, size: complex) -> None:
    arms = (
        curve(-0.34j, -0.26 - 0.32j, -0.25 - 0.42j, -0.25 - 0.66j),
        curve(-0.48j, 0.26 - 0.46j, 0.24 - 0.56j, 0.24 - 0.78j),
    )
    canvas.stroke(colour, abs(size) * 0.17, foot + size * path(-0.06j, -0.92j))
    canvas.stroke(colour, abs(size) * 0.13, *(foot + size * arm for arm in arms))


def cactus(canvas: Canvas, foot: complex, height: float) -> None:
    saguaro(canvas, CACTUS, foot, height)
    canvas.stroke(CACTUS_RIB, height / 40, foot + height * path(-0.1j, -0.9j))
    canvas.fill(CLAY, foot + 4j + curve(-25, -12 - 11j, 12 - 11j, 25))


def bison(canvas: Canvas, foot: complex, height: float) -> None:
    canvas.fill(SHADOW, foot + BISON * height, foot + HORN * height)


def badge(centre: complex, radius: float) -> list[Path]:
    """Returns the outlines of a sheriff's star."""
    return [star(centre, radius, 6, 0.56), *(arc(centre - 1j * radius * turn(60 * n), radius / 7) for n in range(6))]


def sky(canvas: Canvas, *edges: int) -> None:
    """Paints a band of sunset between each pair of edges, with a thin stripe of its colour just above it."""
    for colour, (top, bottom) in zip(SKY, pairwise(edges), strict=True):
        canvas.band(colour, top, bottom)
        thickness = max(1, (bottom - top) // 12)
        canvas.band(colour, max(0, top - 2 * thickness), max(0, top - thickness))


def horizon(height: int) -> Canvas:
    canvas = Canvas.blank(THEME.palette, WIDTH, height, EARTH)
    sky(canvas, 0, 20, 40, 54, 65, 78)
    canvas.fill(GOLD, arc(380 + 62j, 44))
    canvas.fill(MESA, 296 + 78j + BUTTE * 24, 40 + 78j + BUTTE * 18, 540 + 78j + BUTTE * 58)
    bison(canvas, 378 + 77j, 38)
    canvas.band(SHADOW, 76, 80)
    canvas.band(EARTH, 80, height)
    return canvas


@cache
def keepsake(kind: int, width: int) -> Pixels:
    """Returns the small picture that takes the place of an emptied fan."""
    scale = width / 62
    canvas, middle = Canvas.blank(THEME.palette, width, round(84 * scale), EARTH), (31 + 54j) * scale
    if kind == 0:
        cactus(canvas, middle + 22j * scale, 62 * scale)
    elif kind == 1:
        canvas.stroke(CLAY, 8 * scale, middle + HORSESHOE * scale)
    elif kind == 2:
        radius = 21 * scale
        canvas.stroke(CLAY, 5 * scale, arc(middle, radius), arc(middle, 3 * scale))
        canvas.stroke(CLAY, 2.5 * scale, *(middle + path(-radius, radius) * turn(angle) for angle in range(0, 180, 45)))
    elif kind == 3:
        canvas.fill(CLAY, middle + (20j + HAT * 30) * scale)
    else:
        canvas.fill(CLAY, *badge(middle, 21 * scale))
    return canvas.pixels
