"""Sprites for a server's garden. Each is painted on the colour CLEAR, which is treated as transparent."""

from functools import cache

from render.drawing.canvas import Canvas
from render.drawing.palette import Pixels
from render.drawing.shapes import LEAF, PETAL, arc, curve, rounded, turn
from render.garden.meadow import FLOWERS, NEAR_HILL, NIGHT, PETALS, SPROUT, STALK, whorl
from render.hillside import PALETTE
from render.parts.theme import AMBER, GOLD, PAPER
from render.wording import Grade

# Edges are then blended with the colour of the grass, which shows as a fine dark line against another flower.
CLEAR = NEAR_HILL
SWAYS = -1, 0, 1


@cache
def flower(kind: int, grade: Grade, radius: int) -> Pixels:
    """Draws a flower. A win close to par gets a collar of leaves, and one at par a golden halo."""
    canvas, middle = _square(round(radius * 1.25) + 2)
    size = radius * turn(kind * 25 + radius * 7)
    if grade is Grade.PERFECT:
        canvas.fill(AMBER, *whorl(LEAF, middle, size * 1.08 * turn(15), 12))
        canvas.fill(GOLD, *whorl(LEAF, middle, size * 1.25, 12))
        canvas.fill(NIGHT, arc(middle, radius * 0.8))
    elif grade is Grade.CLOSE:
        canvas.fill(SPROUT, *whorl(LEAF, middle, size * 1.18, 8))
        canvas.fill(NIGHT, arc(middle, radius * 0.66))
    FLOWERS[kind](canvas, middle, size * 0.8)
    return canvas.pixels


@cache
def bud(kind: int, radius: int) -> Pixels:
    canvas, middle = _square(radius)
    foot = middle + 0.25j * radius
    canvas.fill(PETALS[kind], foot + PETAL * radius * 0.95)
    canvas.fill(STALK, *(foot + 1j + LEAF * radius * 0.68 * turn(side) for side in (-30, 30)))
    return canvas.pixels


@cache
def stalk(radius: int, sway: int) -> Pixels:
    """Draws the stalk for a flower of that size, with its tip in the middle of the top edge."""
    canvas = Canvas.blank(PALETTE, 4 * radius, round(4.1 * radius), CLEAR)
    stem = radius * (2 + curve(0, 1j - 0.3 * sway, 2.5j - 0.45 * sway, 4j - 0.3 * sway))
    canvas.stroke(STALK, 1 + radius / 12, stem)
    side = sway or 1
    leaves = (8, 46 * side, 0.9), (11, -46 * side, 1.1), (15, 40 * side, 1.3), (15, -58 * side, 1.0)
    canvas.fill(STALK, *(stem[at] + LEAF * radius * length * turn(angle) for at, angle, length in leaves))
    return canvas.pixels


@cache
def bee() -> Pixels:
    canvas, middle = _square(20)
    middle += 2j  # to leave room for the wings
    wings = [middle - 3j + PETAL * 15 * turn(angle) for angle in (-14, 34)]
    canvas.stroke(NIGHT, 3, *wings)
    canvas.fill(PAPER, *wings)
    canvas.fill(NIGHT, middle + rounded(-14, -6, 28, 18, 9))
    canvas.fill(GOLD, middle + rounded(-12, -4, 24, 14, 7))
    canvas.fill(NIGHT, *(middle + rounded(x, -5, 3, 16, 1) for x in (-3, 4)), arc(middle - 7.5 + 2j, 1.5))
    return canvas.pixels


def _square(reach: int) -> tuple[Canvas, complex]:
    return Canvas.blank(PALETTE, 2 * reach, 2 * reach, CLEAR), complex(reach, reach)
