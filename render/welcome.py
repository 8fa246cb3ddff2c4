"""The picture with which the bot greets a server: a garden in flower."""

from language import Phrase, per_language, tr
from render.drawing.stencils import Font
from render.hillside import SKY_ROOM, hillside
from render.parts.theme import GOLD, PAPER
from render.server_garden import Bloom, plant
from render.wording import Grade

WELCOME_IN_WORDS = Phrase("Wildflower Solitaire: a cottage on a hillside full of flowers, at sunset.")
FRIDAY, FLOWERS = 4, 48


@per_language()
def draw_welcome() -> bytes:
    canvas = hillside(FRIDAY)
    canvas.write(PAPER, "Wildflower Solitaire", 18, 14, 33, Font.SCRIPT, align=0)
    canvas.write(GOLD, tr("A new deal every day"), 20, 64, 19, align=0, room=SKY_ROOM)
    plant(canvas, [Bloom(FRIDAY, Grade.PERFECT if seed < 3 else Grade.WON, seed) for seed in range(FLOWERS)])
    return canvas.png()
