"""The picture of a win."""

from functools import cache

from engine.cards import SUITS
from engine.rules import Rules
from render.canvas import Box, Canvas
from render.layout import WIDTH
from render.layouts import layout_of
from render.scene import Scene
from render.shapes import CROWN, mirrored, path, pip, rounded, turn
from render.stencils import lettering
from render.theme import GOLD, PAPER, inks

MIDDLE = WIDTH // 2


def paint_victory(scene: Scene) -> Canvas:
    layout = layout_of(scene.rules)
    canvas, top = stage(scene.rules, scene.four_colours).copy(), layout.podium.score
    canvas.write(PAPER, str(scene.cost), MIDDLE, top + 28, 66)
    canvas.write(layout.theme.well, against_par(scene.cost, scene.par), MIDDLE, top + 120, 23)
    return canvas


def against_par(cost: int, par: int | None) -> str:
    if par is None:
        return "Every card home"
    if cost == par:
        return f"Right on par {par}"
    return f"{abs(cost - par)} {'over' if cost > par else 'under'} par {par}"


@cache
def stage(rules: Rules, four_colours: bool) -> Canvas:
    """All of it but the numbers."""
    layout = layout_of(rules)
    canvas, theme, podium = layout.festival(), layout.theme, layout.podium
    canvas.write(GOLD, rules.name, MIDDLE, podium.name, 24, theme.font)
    layout.write_title(canvas, layout.cheer, MIDDLE, podium.cheer, podium.cheer_cap, align=0.5)
    for place, suit in enumerate((SUITS[1], SUITS[2], SUITS[0], SUITS[3])):
        _king(canvas, rules, suit, inks(four_colours)[suit], podium.kings, tilt=(place - 1.5) * 13)
    canvas.write(theme.label, "SCORE", MIDDLE, podium.score, 17)
    at = complex(MIDDLE, podium.score + 132)
    canvas.fill(theme.trim, at + mirrored(path(-12j, 166 - 12j, 152 + 8j, 166 + 28j, 112 + 28j, 112 + 12j)))
    canvas.fill(GOLD, Box(MIDDLE - 134, podium.score + 110, 268, 44).outline(4))
    return canvas


def _king(canvas: Canvas, rules: Rules, suit: int, ink: str, top: int, tilt: float) -> None:
    """One card of a hand that fans out from a point far below it."""
    theme, facing = layout_of(rules).theme, turn(tilt)
    centre = complex(MIDDLE, top + 340) - 285j * facing
    canvas.fill(theme.well, centre + facing * rounded(-42, -57, 84, 114, 10))
    canvas.fill(PAPER, centre + facing * rounded(-40, -55, 80, 110, 8))
    rank = centre + facing * (-24 - 36j)
    canvas.paint(ink, lettering("K", 22, tilt=tilt), rank.real, rank.imag - 11)
    canvas.fill(ink, *pip(suit, centre + facing * (-3 + 22j), 38 * facing))
    canvas.fill(theme.trim, centre + facing * (CROWN * 16 - 3 - 10j))
