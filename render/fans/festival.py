"""Paints the prairie behind a win. A better grade has more bison and stars, and at par the sun blazes."""

from render.drawing.canvas import Box, Canvas
from render.drawing.shapes import arc, dashes, path, rays, sparkles
from render.fans.prairie import (
    BUTTE,
    CACTUS,
    CLAY,
    HAT,
    HORSESHOE,
    MESA,
    SHADOW,
    SKY,
    THEME,
    badge,
    bison,
    saguaro,
    sky,
)
from render.parts.layout import WIDTH
from render.parts.theme import GOLD
from render.wording import Grade

GROUND = 400  # the sky is drawn for a horizon this far down, and scaled
HORIZON = 0.575  # the horizon is this share of the way down the picture
STARS = 34 + 34j, 92 + 148j, 40 + 196j, 108 + 26j, 498 + 24j, 566 + 44j, 520 + 152j, 570 + 200j
HERD = {Grade.WON: 2, Grade.CLOSE: 4, Grade.PERFECT: 4}
BISONS = (296, 76), (192, 38), (408, 50), (108, 50)  # each one's x and height


def festival(height: int, grade: Grade) -> Canvas:
    canvas = Canvas.blank(THEME.palette, WIDTH, height, SHADOW)
    ground = round(height * HORIZON)
    scale = ground / GROUND
    sun = complex(WIDTH / 2, 340 * scale)
    sky(canvas, *(round(edge * scale) for edge in (0, 110, 190, 262, 330, GROUND)))
    if grade is Grade.PERFECT:
        for ray in rays(sun, 460, 18):  # painting all the rays at once would need a mask of 13 MB
            canvas.fill(SKY[2], ray)
        canvas.fill(SKY[4], arc(sun, 196 * scale))
    canvas.fill(GOLD, arc(sun, 176 * scale))
    if grade is not Grade.WON:
        canvas.fill(GOLD, *sparkles(path(*(complex(at.real, at.imag * scale) for at in STARS))))
    foot = ground * 1j
    canvas.fill(MESA, 40 + foot + BUTTE * 112 * scale, 555 + foot - BUTTE.conj() * 90 * scale)
    canvas.band(SHADOW, ground, height)
    saguaro(canvas, SHADOW, 556 + foot + 10j, 150 * scale)
    saguaro(canvas, SHADOW, 28 + foot + 6j, 70 * scale)
    for along, tall in BISONS[: HERD[grade]]:
        bison(canvas, along + foot + 2j, tall * scale)
    _plaque(canvas, Box(16, ground + 14, WIDTH - 32, height - ground - 26), grade)
    return canvas


def motif(canvas: Canvas, number: int, at: complex, size: complex) -> None:
    """Paints a badge, a horseshoe, a hat or a cactus, according to the number."""
    match number % 4:
        case 0:
            canvas.fill(SKY[2], *(at + size * part / 20 for part in badge(0, 20)))
        case 1:
            canvas.stroke(SKY[0], abs(size) / 3, at + size * HORSESHOE / 21)
        case 2:
            canvas.fill(CLAY, at + size * (HAT + 0.5j))
        case _:
            saguaro(canvas, CACTUS, at + size * 1.2j, size * 2.4)


def _plaque(canvas: Canvas, box: Box, grade: Grade) -> None:
    """Paints the frame round the moves and par. A better grade has more sheriff's stars at its sides."""
    is_gold = grade is Grade.PERFECT
    canvas.stroke(GOLD if is_gold else THEME.trim, 5 if is_gold else 3, box.outline(14))
    canvas.stroke(THEME.trim if is_gold else CLAY, 2, *dashes(box.outline(9, inset=9), 14))
    radius = min(30, box.height / (2.6 * grade.value + 1))
    for x in (box.x + 62, box.x + box.width - 62):
        for row in range(grade.value):
            at = complex(x, box.centre.imag + (row - (grade.value - 1) / 2) * radius * 2.55)
            canvas.fill(GOLD, *badge(at, radius))
            canvas.stroke(SHADOW, 2.5, arc(at, radius * 0.36))
