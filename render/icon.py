"""Draws the application's icon, which Discord crops to a circle."""

from render.drawing.canvas import Canvas
from render.drawing.shapes import LEAF, arc
from render.garden.meadow import FLOWERS, NEAR_HILL, NIGHT, SPROUT, whorl
from render.hillside import PALETTE

SIDE = 512


def draw_icon() -> bytes:
    canvas, middle = Canvas.blank(PALETTE, SIDE, SIDE, NEAR_HILL), complex(SIDE, SIDE) / 2
    canvas.fill(SPROUT, *whorl(LEAF, middle, SIDE * 0.47, 8))
    canvas.fill(NIGHT, arc(middle, SIDE * 0.27))
    FLOWERS[0](canvas, middle, SIDE * 0.34)
    return canvas.png()
