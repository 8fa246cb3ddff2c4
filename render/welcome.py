"""The picture with which the bot greets a server: a garden in flower."""

from functools import cache

from render.drawing.stencils import Font
from render.hillside import hillside
from render.parts.theme import GOLD, PAPER
from render.server_garden import Bloom, plant
from render.wording import Grade

WELCOME_IN_WORDS = "Wildflower Solitaire: a cottage on a hillside full of flowers, at sunset."
FRIDAY, FLOWERS = 4, 48


@cache
def draw_welcome() -> bytes:
    canvas = hillside(FRIDAY)
    canvas.write(PAPER, "Wildflower Solitaire", 18, 14, 33, Font.SCRIPT, align=0)
    canvas.write(GOLD, "A new deal every day", 20, 64, 19, align=0)
    plant(canvas, [Bloom(FRIDAY, Grade.PERFECT if seed < 3 else Grade.WON, seed) for seed in range(FLOWERS)])
    return canvas.png()
