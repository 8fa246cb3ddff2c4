"""Paints the scenery of the FreeCell games, which is a lighthouse that guides boats home at nightfall."""

from functools import cache
from itertools import pairwise

import numpy as np

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour
from render.drawing.shapes import Path, arc, curve, mirrored, path, star, turn
from render.drawing.stencils import Font
from render.parts.layout import WIDTH
from render.parts.theme import AMBER, GOLD, PAPER, Deck, Style

SEA, DEEP, FOAM, CORAL = "#183c6e", "#0d2145", "#b4d6f5", "#f2594b"
WAVES = "#1d4a82", "#235a96", "#2a6daa", "#3583bd"  # from the farthest to the nearest
SKY = "#1c2159", "#2f2d73", "#4c3d8a", "#7d529b", "#c9739b"  # from the top to the horizon
BEAM, MINT, ROCK = "#7468ac", "#6fdcc0", "#27305c"
SAILCLOTH = "#8fbfe8"  # a white sail would merge with a card that lay over it

THEME = Style(
    ground=SEA,
    well=DEEP,
    faint="#4a72a8",
    label=FOAM,
    trim="#7db9e3",
    font=Font.SWASH,
    title_room=340,
    cheer_room=400,
    scenery=(
        *pairwise((SEA, *WAVES)),
        *pairwise(SKY),
        *((WAVES[1], colour) for colour in (PAPER, GOLD, CORAL, MINT, FOAM, SAILCLOTH, DEEP)),
        *((SKY[1], colour) for colour in (PAPER, GOLD, CORAL, MINT, BEAM)),
        *((PAPER, colour) for colour in (CORAL, BEAM, WAVES[2])),
        (SKY[0], BEAM),
        (SKY[4], ROCK),
        (ROCK, GOLD),
        (WAVES[3], FOAM),
    ),
    four_colour_deck=Deck.ALTERNATING,
)
HEIGHT = 190  # of the waves at the foot of a board
STAGES = 7
# Each row of waves has the y of its crests, and a length that divides the board's width.
SWELL = (14, 40), (52, 60), (98, 75), (150, 100)
# The boats come in this order. Each has the middle of its waterline, its height and the colour of its mainsail.
FLEET = (
    (246 + 140j, 80, CORAL),
    (348 + 88j, 56, GOLD),
    (540 + 178j, 80, MINT),
    (58 + 178j, 72, GOLD),
    (430 + 150j, 66, AMBER),
    (140 + 98j, 58, MINT),
    (294 + 42j, 32, MINT),
    (486 + 58j, 42, CORAL),
    (200 + 44j, 34, AMBER),
    (44 + 62j, 42, CORAL),
)
FIRST_BOATS = len(FLEET) - STAGES
GULLS = 96 + 32j, 120 + 16j, 404 + 30j, 570 + 30j

# These shapes are one unit tall, and stand on the origin.
HULL = curve(-0.46 - 0.17j, -0.2 - 0.14j, 0.2 - 0.14j, 0.52 - 0.2j, 0.44 - 0.08j, 0.38, 0.3, 0.1, -0.2, -0.36)
MAINSAIL = curve(-1j, -0.2 - 0.8j, -0.38 - 0.5j, -0.42 - 0.22j, -0.3 - 0.24j, -0.1 - 0.23j, -0.21j)
JIB = curve(0.05 - 0.9j, 0.26 - 0.72j, 0.42 - 0.46j, 0.44 - 0.26j, 0.3 - 0.28j, 0.16 - 0.26j, 0.05 - 0.22j)
PENNANT = path(0.02 - 1.08j, 0.2 - 1.03j, 0.02 - 0.97j)
CRAG = path(-1.5, -1.25 - 0.5j, -0.85 - 0.62j, -0.6 - 1j, 0.55 - 1j, 0.8 - 0.55j, 1.2 - 0.42j, 1.5)
GULL = curve(-1, -0.7 - 0.5j, -0.25 - 0.5j, 0, 0.25 - 0.5j, 0.7 - 0.5j, 1)
LAMP = -0.83j  # where a lighthouse's lamp is


def crests(left: complex, length: float, count: int, rise: float) -> Path:
    """Returns a line of pointed waves, which begins and ends on a crest."""
    trough = curve(0, length * 0.25 + rise * 1.33j, length * 0.75 + rise * 1.33j, length)
    return np.concatenate([left + number * length + trough for number in range(count)])


def waves(canvas: Canvas, top: float = 0) -> None:
    """Paints rows of waves down to the foot of the canvas. Their ends match, so they repeat across a wide screen."""
    bottom = len(canvas.pixels) * 1j
    for row, (colour, (y, length)) in enumerate(zip(WAVES, SWELL, strict=True)):
        line = crests(complex(-length * (row % 2) / 2, top + y), length, WIDTH // length + 1, length / 7)
        canvas.fill(colour, np.concatenate([line, path(line[-1].real + bottom, line[0].real + bottom)]))


def boat(canvas: Canvas, at: complex, size: complex, sail: Colour, jib: Colour = SAILCLOTH) -> None:
    canvas.stroke(DEEP, max(1.5, abs(size) / 34), at + size * path(0.025 - 0.1j, 0.025 - 1.06j))
    canvas.fill(sail, at + size * MAINSAIL, at + size * PENNANT)
    canvas.fill(jib, at + size * JIB)
    canvas.fill(DEEP, at + size * HULL)


def afloat(canvas: Canvas, at: complex, height: float, sail: Colour) -> None:
    """Paints a boat that leans a little, with foam along its waterline."""
    boat(canvas, at, height * turn(at.real % 9 - 5), sail)
    canvas.stroke(FOAM, max(1.5, height / 36), crests(at - height * (0.54 + 0.03j), height * 0.27, 4, height / 22))


def gulls(canvas: Canvas, colour: Colour, size: float, *places: complex) -> None:
    canvas.stroke(colour, size / 5, *(at + GULL * size * turn(at.real % 30 - 15) for at in places))


def lighthouse(canvas: Canvas, foot: complex, height: float) -> None:
    def part(bottom: float, top: float, below: float, above: float) -> Path:
        return foot + height * mirrored(path(above - top * 1j, below - bottom * 1j))

    def storey(bottom: float, top: float) -> Path:
        return part(bottom, top, 0.125 - 0.07 * bottom, 0.125 - 0.07 * top)

    canvas.fill(PAPER, storey(0, 0.73))
    canvas.fill(CORAL, storey(0.14, 0.29), storey(0.44, 0.59), part(0.89, 1, 0.095, 0.004))
    canvas.fill(GOLD, part(0.76, 0.89, 0.062, 0.062))
    canvas.fill(PAPER, arc(foot + height * LAMP, height * 0.032))
    canvas.fill(CORAL, part(0.72, 0.765, 0.085, 0.115))
    openings = (0, 0.075, 0.028), (0.335, 0.38, 0.017), (0.625, 0.665, 0.015)
    for bottom, top, half in openings:
        canvas.fill(DEEP, part(bottom, top, half, half), arc(foot - height * top * 1j, height * half))


def beam(lamp: complex, reach: complex, spread: float) -> Path:
    """Returns a wedge of light. The spread is its half-width as a share of its length."""
    return lamp + reach * path(0, 1 + spread * 1j, 1 - spread * 1j)


def beacon(canvas: Canvas, foot: complex, height: float, reach: float) -> None:
    """Paints a lighthouse on its rock, with a beam that reaches that far to each side."""
    canvas.fill(BEAM, *(beam(foot + height * LAMP, side * reach, 0.075) for side in (-1, 1)))
    canvas.fill(DEEP, foot + height * (0.06j + CRAG * 0.1))
    lighthouse(canvas, foot, height)


def sky(canvas: Canvas, horizon: int) -> None:
    """Paints bands of dusk, which narrow towards the horizon."""
    edges = (round(horizon * share) for share in (0, 0.34, 0.58, 0.77, 0.91, 1))
    for colour, (top, bottom) in zip(SKY, pairwise(edges), strict=True):
        canvas.band(colour, top, bottom)


def stars(canvas: Canvas, *places: complex) -> None:
    canvas.fill(GOLD, *(star(at, 4 + number % 2 * 2, 4, 0.34) for number, at in enumerate(places)))


def seascape(height: int, horizon: int, foot: complex, tower: float) -> Canvas:
    """Returns a canvas of open sea under a strip of sky, with a lighthouse of that height standing at `foot`."""
    canvas = Canvas.blank(THEME.palette, WIDTH, height, SEA)
    sky(canvas, horizon)
    beacon(canvas, foot, tower, reach=WIDTH)
    return canvas


def banner(height: int) -> Canvas:
    canvas = seascape(height, 76, 540 + 76j, 72)
    boat(canvas, 440 + 79j, 36, CORAL)
    return canvas


@cache
def sea(stage: int) -> Canvas:
    """Paints the waves at the foot of the board. One more boat has come in at each stage."""
    canvas = _open_water().copy()
    for at, height, sail in sorted(FLEET[: FIRST_BOATS + stage], key=lambda each: each[0].imag):
        afloat(canvas, at, height, sail)
    return canvas


@cache
def _open_water() -> Canvas:
    canvas = Canvas.blank(THEME.palette, WIDTH, HEIGHT, SEA)
    waves(canvas)
    gulls(canvas, FOAM, 10, *GULLS)
    return canvas
