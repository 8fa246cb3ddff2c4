"""Draws the picture of a win. Players share it, so its cards bear pictures and give away nothing of the deal."""

from functools import cache

from engine.rules.base import Rules
from language import tr_as
from render.drawing.canvas import Box, Canvas
from render.drawing.shapes import CROWN, arc, mirrored, path, rounded, star, turn
from render.drawing.stencils import Stencil, fill
from render.parts.family import Family
from render.parts.layout import WIDTH, Layout, Podium
from render.parts.theme import AMBER, GOLD, PAPER
from render.scene import Scene
from render.wording import Grade

MIDDLE = WIDTH // 2
HAND_CARDS = {Grade.WON: 3, Grade.CLOSE: 4, Grade.PERFECT: 5}
RIBBON_WIDTH, RIBBON_HEIGHT = 252, 44
FIGURE_WIDTH = 136
SEAL = Box(MIDDLE - 84, RIBBON_HEIGHT + 4, 168, 30)  # the NO UNDO tag, measured from the top of the ribbon


def paint_victory(scene: Scene, family: Family[Rules], layout: Layout) -> Canvas:
    theme, podium = family.theme, layout.measures.podium
    canvas = _stage(family, layout.measures.height, podium, scene.grade).copy()
    cheer = family.words.cheer
    theme.write_title(canvas, cheer, MIDDLE, podium.cheer, podium.cheer_cap, align=0.5, room=theme.cheer_room)
    theme.write_title(canvas, scene.rules.name, MIDDLE, podium.name, 24, align=0.5, colour=GOLD)
    # Note: above the number of moves that the win took. At most 10 letters.
    figures = [(tr_as("on a win", "MOVES"), str(scene.cost))]
    if scene.par:
        figures.append((tr_as("on a win", "PAR"), str(scene.par)))
    for column, (word, number) in enumerate(figures):
        x, colour = MIDDLE + (2 * column + 1 - len(figures)) * 72, theme.label if column else PAPER
        canvas.write(theme.label, word, x, podium.figures, 18, room=FIGURE_WIDTH)
        canvas.write(colour, number, x, podium.figures + 27, podium.figure_cap, room=FIGURE_WIDTH)
    canvas.write(theme.well, scene.praise, MIDDLE, podium.ribbon + 10, 23, room=RIBBON_WIDTH - 16)
    if scene.no_undo:
        for colour, stencil in zip((PAPER, AMBER), _seal(), strict=True):
            canvas.paint(colour, stencil, 0, podium.ribbon)
        # Note: the game was won without Undo. At most 14 letters.
        boast = tr_as("on a win", "NO UNDO")
        canvas.write(theme.well, boast, MIDDLE, podium.ribbon + SEAL.y + 6, 18, room=SEAL.width - 60)
    return canvas


@cache
def _stage(family: Family[Rules], height: int, podium: Podium, grade: Grade) -> Canvas:
    """Paints everything that the wins of one grade share, in any language."""
    canvas = family.festival(height, grade)
    count = HAND_CARDS[grade]
    # The cards are painted from the outside in, so that the middle one is on top.
    for place in sorted(range(count), key=lambda place: -abs(place - (count - 1) / 2)):
        facing = podium.hand_scale * turn((place - (count - 1) / 2) * 10)
        centre = complex(MIDDLE, podium.hand + 475 * podium.hand_scale) - 420j * facing
        is_crowned = grade is Grade.PERFECT and place == count // 2
        canvas.fill(family.theme.well, centre + facing * rounded(-40, -57, 80, 114, 10))
        canvas.fill(GOLD if is_crowned else PAPER, centre + facing * rounded(-38, -55, 76, 110, 8))
        if is_crowned:
            jewels = (arc(at, 0.13) for at in (-0.5j, -0.75 - 0.35j, 0.75 - 0.35j))
            canvas.fill(family.theme.well, *(centre + facing * 34 * part for part in (CROWN, *jewels)))
        else:
            family.motif(canvas, place - (grade is Grade.PERFECT and place > count // 2), centre, 23 * facing)
    at, half = complex(MIDDLE, podium.ribbon + RIBBON_HEIGHT / 2), RIBBON_WIDTH // 2
    tail = path(-12j, half + 32 - 12j, half + 18 + 9j, half + 32 + 30j, half - 22 + 30j, half - 22 + 12j)
    canvas.fill(AMBER, at + mirrored(tail))
    canvas.fill(GOLD, Box(MIDDLE - half, podium.ribbon, RIBBON_WIDTH, RIBBON_HEIGHT).outline(4))
    return canvas


@cache
def _seal() -> tuple[Stencil, Stencil]:
    """Returns the stencils of the NO UNDO tag, and of the stars at its ends."""
    return fill(SEAL.outline(15)), fill(*(star(SEAL.centre + side * 65, 10) for side in (-1, 1)))
