"""Paints the coast behind a win. Fireworks go up close to par, and at par the whole sky shines."""

from itertools import cycle

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour
from render.drawing.shapes import PETAL, arc, curve, mirrored, path, rays, turn
from render.freecell import coast
from render.freecell.coast import BEAM, CORAL, CRAG, DEEP, FOAM, LAMP, MINT, ROCK, SEA, SKY, THEME, WAVES
from render.parts.layout import WIDTH
from render.parts.theme import AMBER, GOLD, PAPER
from render.wording import Grade

HORIZON = 0.59  # the horizon is this share of the way down the picture
TALLEST = 668  # everything is placed for a picture of this height, and scaled
STARS = 16 + 62j, 150 + 78j, 112 + 170j, 452 + 76j, 582 + 176j, 474 + 184j, 20 + 170j, 200 + 60j
FIREWORKS = (536 + 112j, 46, GOLD), (66 + 104j, 36, MINT), (520 + 226j, 32, CORAL), (574 + 282j, 20, MINT)
BOATS = (70 + 540j, 100, CORAL), (532 + 528j, 90, GOLD), (104 + 646j, 62, MINT), (492 + 642j, 58, CORAL)
BOAT_COUNTS = {Grade.WON: 2, Grade.CLOSE: 3, Grade.PERFECT: 4}
FIREWORK_COUNTS = {Grade.WON: 0, Grade.CLOSE: 2, Grade.PERFECT: 4}
HOUSES = (498, 26, PAPER), (528, 40, FOAM), (558, 32, PAPER), (588, 46, FOAM)  # each one's x, height and colour
FLAGS = CORAL, PAPER, GOLD, MINT


def festival(height: int, grade: Grade) -> Canvas:
    canvas, scale = Canvas.blank(THEME.palette, WIDTH, height, SEA), height / TALLEST
    horizon = round(height * HORIZON)

    def placed(at: complex) -> complex:
        return complex(at.real, at.imag * scale)

    foot, tower = complex(62, horizon - 22 * scale), 200 * scale
    coast.sky(canvas, horizon)
    if grade is Grade.PERFECT:
        for ray in rays(complex(WIDTH / 2, horizon), 520, 18):  # painting all at once would need a very large mask
            canvas.fill(SKY[3], ray)
        canvas.fill(SKY[4], arc(complex(WIDTH / 2, horizon), 84 * scale))
        canvas.fill(GOLD, arc(complex(WIDTH / 2, horizon), 64 * scale))
    else:
        canvas.fill(BEAM, *(coast.beam(foot + tower * LAMP, reach, 0.1) for reach in (560 * turn(3), -80)))
    coast.stars(canvas, *map(placed, STARS))
    for at, radius, colour in FIREWORKS[: FIREWORK_COUNTS[grade]]:
        _firework(canvas, placed(at), radius * scale, colour)
    _bunting(canvas, scale)
    canvas.band(SEA, horizon, height)
    coast.waves(canvas, height - coast.HEIGHT * scale - 30 * (1 - scale))
    _village(canvas, horizon, scale)
    canvas.fill(DEEP, foot + 30j * scale + CRAG * 32 * scale + CRAG.real * 22)
    coast.lighthouse(canvas, foot, tower)
    for at, tall, sail in BOATS[: BOAT_COUNTS[grade]]:
        coast.afloat(canvas, placed(at), tall * scale, sail)
    return canvas


def motif(canvas: Canvas, number: int, at: complex, size: complex) -> None:
    """Paints a boat, an anchor, a lifebuoy or a fish, according to the number."""
    match number % 4:
        case 0:
            coast.boat(canvas, at + size * 1.15j, size * 2.2, CORAL, jib=WAVES[2])
        case 1:
            shank, stock, arms = path(-0.75j, 1.1j), path(-0.45 - 0.45j, 0.45 - 0.45j), arc(0.25j, 0.85, 10, 170)
            canvas.stroke(WAVES[1], abs(size) / 5, *(at + size * line for line in (shank, stock, arms, arc(-1j, 0.24))))
            flukes = (side * 0.85 + mirrored(path(0.05j, 0.26 + 0.52j)) for side in (-1, 1))
            canvas.fill(WAVES[1], *(at + size * fluke for fluke in flukes))
        case 2:
            canvas.fill(CORAL, at + size * arc(0, 1.08))
            bands = (arc(0, 0.76, angle - 9, angle + 9) for angle in range(45, 360, 90))
            canvas.stroke(PAPER, abs(size) * 0.36, *(at + size * band for band in bands))
            canvas.fill(PAPER, at + size * arc(0, 0.46))
        case _:
            body = curve(1.15, 0.7 - 0.85j, -0.2 - 0.75j, -0.7, -0.2 + 0.75j, 0.7 + 0.85j, 1.15)
            canvas.fill(AMBER, at + size * body, at + size * path(-0.5, -1.15 - 0.55j, -1, -1.15 + 0.55j))
            canvas.fill(DEEP, at + size * arc(0.66 - 0.12j, 0.1))


def _firework(canvas: Canvas, at: complex, radius: float, colour: Colour) -> None:
    spokes = [radius * turn(30 * number) for number in range(12)]
    canvas.fill(colour, *(at + spoke * (PETAL.real * 0.22 + PETAL.imag * 0.62j - 0.2j) for spoke in spokes))
    canvas.fill(PAPER, *(arc(at + spoke * turn(15), radius / 18) for spoke in spokes), arc(at, radius / 12))


def _bunting(canvas: Canvas, scale: float) -> None:
    """Paints two strings of flags across the top of the picture."""
    colours = cycle(FLAGS)
    for left in (0, WIDTH / 2):
        string = left + curve(0, 100 + 40j * scale, 200 + 40j * scale, 300)
        for start, end in zip(string[1:-1:2], string[2::2], strict=True):
            along = (end - start) * 1.5
            canvas.fill(next(colours), (start + end) / 2 + along * path(-0.5, 0.5, 1.05j * scale))
        canvas.stroke(FOAM, 2, string)


def _village(canvas: Canvas, horizon: int, scale: float) -> None:
    """Paints a row of houses with lit windows, on a quay at the right."""
    quay = horizon - 6
    for x, tall, colour in HOUSES:
        eaves = complex(x, quay - tall * scale)
        canvas.fill(colour, path(eaves - 14, eaves + 14, complex(x + 14, quay), complex(x - 14, quay)))
        canvas.fill(CORAL, eaves + path(-17, -16j, 17))
        canvas.fill(AMBER, *(eaves + side * 6 + path(-3 + 6j, 3 + 6j, 3 + 14j, -3 + 14j) for side in (-1, 1)))
    canvas.fill(ROCK, quay * 1j + path(476, WIDTH, WIDTH + 14j, 466 + 14j))
