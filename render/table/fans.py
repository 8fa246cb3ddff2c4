"""How Buffalo Bill and its family look at the table."""

from engine.rules.moves import DOWN, UP
from language import Phrase
from render.drawing.shapes import arc
from render.fans import prairie
from render.fans.faces import PRINTERS_RULE
from render.fans.prairie import BUTTE, CLAY, HAT, HORSESHOE, MESA, THEME
from render.garden.meadow import HEIGHT, hill
from render.parts.layout import WIDTH
from render.parts.theme import GOLD
from render.table.look import STAGES, Look
from render.table.vector import Vector

FAR_ROCK, DUNE = "#5a2b25", "#64342a"


def _prairie() -> list[Vector]:
    """Draws the prairie, with a bison for each later stage. Its ends match, so it repeats across a wide screen."""
    land, *herds = layers = [Vector(WIDTH, HEIGHT) for _ in range(STAGES)]
    land.fill(FAR_ROCK, 150 + 190j + BUTTE * 110, 440 + 190j + BUTTE * 70)
    hill(land, DUNE, 176, 160, 170, 180, 190, 192, 176)
    for foot, height in ((48 + 212j, 84), (330 + 216j, 56), (556 + 210j, 68)):
        prairie.cactus(land, foot, height)
    for herd, (foot, height) in zip(herds, ((236 + 208j, 52), (448 + 212j, 42), (140 + 204j, 34)), strict=True):
        prairie.bison(herd, foot, height)
    return layers


def _keepsakes() -> list[Vector]:
    """Draws the small pictures that mark an empty fan."""
    cactus, shoe, hat, badge = keepsakes = [Vector(62, 76, 31, 42) for _ in range(4)]
    prairie.cactus(cactus, 24j, 62)
    shoe.stroke(CLAY, 8, HORSESHOE)
    hat.fill(CLAY, 16j + HAT * 30)
    badge.fill(CLAY, *prairie.badge(0, 21))
    return keepsakes


def _pictures() -> dict[str, Vector]:
    sky, emblem, rule = Vector(1, 78, stretches=True), Vector(220, 78, 110), Vector(62, 14, 31, 7)
    prairie.sky(sky, 0, 20, 40, 54, 65, 78)
    emblem.fill(GOLD, arc(62j, 44))
    emblem.fill(MESA, -76 + 78j + BUTTE * 24, 80 + 78j + BUTTE * 18)
    prairie.bison(emblem, -2 + 78j, 38)
    rule.fill(THEME.trim, *PRINTERS_RULE)
    return {
        "sky": sky,
        "emblem": emblem,
        "tall-trim": rule,
        "short-trim": rule,
        **{f"scenery-{stage}": layer for stage, layer in enumerate(_prairie())},
        **{f"keepsake-{number}": keepsake for number, keepsake in enumerate(_keepsakes())},
    }


FANS_LOOK = Look(
    "fans",
    _pictures,
    growth=1,
    refills_stacks=False,
    # Note: The caption above the cells at the table.
    tray=Phrase("Cells"),
    stack=Phrase("Fan {number}"),
    # Note: A screen reader's name for a foundation that builds that way. {suit} stands by itself: "{suit}, upwards".
    homes={UP: Phrase("{suit} up"), DOWN: Phrase("{suit} down")},
)
