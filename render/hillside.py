"""The ground of a server's garden: a cottage on a hillside, at sunset."""

from functools import cache
from itertools import pairwise
from random import Random

import numpy as np

from render.drawing.canvas import Canvas
from render.drawing.palette import Palette
from render.drawing.shapes import LEAF, PIPS, arc, mirrored, path, rounded, star, turn
from render.drawing.stencils import SOLID
from render.garden.meadow import (
    BLUSH,
    FAR_HILL,
    NEAR_HILL,
    NIGHT,
    PETALS,
    POPPY,
    ROSE,
    SPROUT,
    STALK,
    THEME,
    hill,
    sprig,
)
from render.parts.layout import WIDTH
from render.parts.theme import AMBER, GOLD, PAPER

HEIGHT, HORIZON = 385, 136
SKY = "#1d2b53", "#433a78", "#8a4d8c", "#e2708a", "#ffb47e"  # from overhead to the horizon
SKY_HEIGHTS = 0, 48, 86, 112, HORIZON
HAZE, SHADE, FENCE = "#5b5088", "#175c4d", "#7db8a6"
SKY_ROOM = 366  # the width that words may take, to the left of the stars
MOON, MOON_RADIUS = 556 + 38j, 23
PALETTE = Palette(
    (
        *pairwise(SKY),
        *((NEAR_HILL, colour) for colour in (*PETALS, STALK, SPROUT, GOLD, PAPER, NIGHT)),
        *((colour, PAPER) for colour in (*SKY[:3], *PETALS, NIGHT)),
        *((colour, GOLD) for colour in (*SKY[:3], *PETALS, NIGHT)),
        *((colour, HAZE) for colour in (*SKY[3:], FAR_HILL, FENCE)),
        *((colour, NIGHT) for colour in (*SKY[2:], POPPY, THEME.label)),
        *((FAR_HILL, colour) for colour in (FENCE, STALK, SHADE)),
        (SHADE, NEAR_HILL),
        (ROSE, BLUSH),
        (POPPY, AMBER),
    )
)


def hillside(weekday: int) -> Canvas:
    """Draws the bare garden, under a moon that waxes from Monday to Sunday."""
    canvas = _land().copy()
    limb = arc(0, MOON_RADIUS, -90, 90)
    shadow_edge = limb.real * np.interp(weekday, (0, 6), (0.5, -1)) + limb.imag * 1j
    canvas.fill(HAZE, arc(MOON, MOON_RADIUS))
    canvas.fill(PAPER, MOON + np.concatenate([limb, shadow_edge[::-1]]) * turn(25))
    return canvas


@cache
def _land() -> Canvas:
    canvas = Canvas.blank(PALETTE, WIDTH, HEIGHT, SKY[0])
    _paint_sky(canvas)
    hill(canvas, HAZE, 124, 108, 122, 134, 146, 128, 112)
    # The trees are clubs and spades.
    for suit, foot, size in ((0, 30 + 152j, 52), (1, 72 + 152j, 38), (1, 532 + 150j, 46), (0, 574 + 150j, 58)):
        canvas.fill(NIGHT, *(foot + size * (part - 0.5j) for part in PIPS[suit]))
    _build_cottage(canvas, 466 + 150j)
    hill(canvas, FAR_HILL, 148, 144, 154, 152, 150, 140, 148)
    _build_fence(canvas)
    hill(canvas, SHADE, 206, 180, 184, 196, 208, 206, 184)
    hill(canvas, NEAR_HILL, 244, 270, 262, 250, 238, 232, 256)
    _sow_greenery(canvas)
    return canvas


def _paint_sky(canvas: Canvas) -> None:
    for (upper, lower), (top, bottom) in zip(pairwise(SKY), pairwise(SKY_HEIGHTS), strict=True):
        for cover, y in enumerate(np.linspace(top, bottom, SOLID + 1)):
            canvas.pixels[round(y) :] = PALETTE.blends(lower)[cover, PALETTE.index(upper)]
    stars = 404 + 20j, 440 + 50j, 484 + 20j, 506 + 62j, 588 + 76j, 392 + 68j
    canvas.fill(GOLD, *(star(at, 4 + number % 3 * 1.5, 4, 0.34) for number, at in enumerate(stars)))


def _build_cottage(canvas: Canvas, foot: complex) -> None:
    outline = mirrored(path(-58j, 38 - 28j, 29 - 28j, 29))
    canvas.fill(NIGHT, foot + outline, foot + rounded(14, -56, 9, 20, 1))
    panes = (rounded(x + 7 * (n % 2), -25 + 7 * (n // 2), 6, 6, 0.5) for x in (-21, 8) for n in range(4))
    canvas.fill(GOLD, *(foot + pane for pane in panes), arc(foot - 39j, 4))


def _build_fence(canvas: Canvas) -> None:
    feet = np.array([complex(x, 172 + 4 * np.sin(x / 110)) for x in range(-6, WIDTH + 12, 12)])
    picket = mirrored(path(-24j, 3 - 20j, 3))
    canvas.stroke(FENCE, 2, feet - 6j, feet - 15j)
    canvas.fill(FENCE, *(foot + picket for foot in feet))


def _sow_greenery(canvas: Canvas) -> None:
    rng, blade = Random(3), LEAF.real * 0.5 + LEAF.imag * 1j
    for x in range(6, WIDTH, 14):
        foot = complex(x, rng.uniform(206, 340))
        size = (foot.imag - HORIZON) / 10
        canvas.fill(FAR_HILL, *(foot + blade * size * turn(angle) for angle in (-34, 0, 30)))
    for x in range(0, WIDTH + 1, 40):
        size = 56 + abs(x - WIDTH / 2) / 5 + rng.uniform(-8, 8)  # taller at the sides, as a frame
        canvas.fill(FAR_HILL, *sprig(x + 360j, size * turn(rng.uniform(-18, 18))))
