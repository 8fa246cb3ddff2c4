"""Paints the wreath behind a win in the garden. Butterflies visit it close to par, and it turns gold at par."""

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour
from render.drawing.shapes import LEAF, PETAL, Path, arc, curve, path, rays, sparkles, turn
from render.garden.meadow import (
    BLUSH,
    DUSK,
    FLOWERS,
    GLOW,
    LILAC,
    NIGHT,
    ROSE,
    SPROUT,
    STALK,
    THEME,
    aster,
    dahlia,
    marigold,
    poppy,
    posy,
    sprig,
)
from render.parts.layout import WIDTH
from render.parts.theme import AMBER, GOLD, PAPER
from render.wording import Grade

RADIUS = 268  # half the width of the wreath
ON_PAPER = poppy, aster, dahlia, marigold  # a white daisy would not show


def festival(height: int, grade: Grade) -> Canvas:
    canvas = Canvas.blank(THEME.palette, WIDTH, height, DUSK)
    centre, flatness = complex(WIDTH, height) / 2, min(1, (height / 2 - 24) / RADIUS)

    def on_oval(points: Path) -> Path:
        return centre + points.real + points.imag * flatness * 1j

    canvas.fill(GLOW, on_oval(arc(0, 300)))
    canvas.fill(NIGHT, on_oval(arc(0, 262)))
    if grade is Grade.PERFECT:
        canvas.fill(DUSK, *map(on_oval, rays(0, 262, 14)))
        canvas.stroke(GOLD, 5, on_oval(arc(0, 240)))
    for number in range(4):
        corner = complex(number % 2 * (WIDTH - 70) + 35, number // 2 * (height - 70) + 35)
        posy(canvas, corner, 27 * turn(45 if number in (1, 2) else -45), number)

    spokes = [turn(number * 20 + 10) for number in range(18)]
    stalks, leaves = (AMBER, GOLD) if grade is Grade.PERFECT else (STALK, SPROUT)
    heads = on_oval(path(*spokes) * RADIUS)
    for spoke, at in zip(spokes, heads, strict=True):
        canvas.fill(stalks, *sprig(at, 78 * spoke * turn(142)))
        canvas.fill(leaves, at + LEAF * 56 * flatness * spoke * turn(228), at + LEAF * 52 * spoke * turn(70))
    for number, (spoke, at) in enumerate(zip(spokes, heads, strict=True)):
        (between,) = on_oval(path(spoke * turn(10) * (256 + number % 2 * 22)))
        FLOWERS[(number + 3) % 5](canvas, between, 17 * spoke)
        FLOWERS[number % 5](canvas, at, (36 - number % 2 * 7) * flatness * spoke)

    if grade is not Grade.WON:
        left, right = on_oval(path(-178 + 66j, 178 + 60j))
        _butterfly(canvas, left, 30 * turn(-20), ROSE, BLUSH)
        _butterfly(canvas, right, 27 * turn(25), LILAC, PAPER)
        canvas.fill(
            GOLD, *sparkles(on_oval(path(-196 - 40j, 200 - 30j, -160 - 96j, 166 - 92j, -150 + 114j, 154 + 110j)))
        )
    return canvas


def motif(canvas: Canvas, number: int, at: complex, size: complex) -> None:
    """Paints a flower on its stalk. The number chooses the kind of flower."""
    canvas.stroke(STALK, abs(size) / 9, at + size * path(0, 1.45j))
    canvas.fill(STALK, *(at + size * (1.45j + LEAF * 0.9 * turn(side)) for side in (-58, 58)))
    ON_PAPER[number % len(ON_PAPER)](canvas, at - 0.45j * size, size)


def _butterfly(canvas: Canvas, at: complex, size: complex, wing: Colour, spot: Colour) -> None:
    wings = [
        PETAL * length * turn(side * angle) for side in (-1, 1) for length, angle in ((1.1, 48), (1, 72), (0.8, 136))
    ]
    canvas.fill(wing, *(at + size * shape for shape in wings))
    canvas.fill(spot, *(at + size * arc(side * 0.62 - 0.38j, 0.17) for side in (-1, 1)))
    feeler = curve(-0.3j, -0.5j, 0.05 - 0.7j, 0.2 - 0.85j)
    canvas.stroke(GOLD, 1.5, at + size * feeler, at - size * feeler.conj())
    canvas.stroke(GOLD, abs(size) / 6, at + size * path(-0.3j, 0.45j))
