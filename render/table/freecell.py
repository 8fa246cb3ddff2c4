"""How FreeCell and its family look at the table."""

from engine.rules.moves import UP
from language import Phrase
from render.freecell import coast
from render.freecell.coast import FIRST_BOATS, FLEET, FOAM, HEIGHT, THEME
from render.freecell.faces import RIPPLE
from render.parts.layout import WIDTH
from render.table.look import STAGES, Look
from render.table.vector import Vector


def _sea() -> list[Vector]:
    """Draws the waves, with more boats in each stage."""
    water, *later = layers = [Vector(WIDTH, HEIGHT) for _ in range(STAGES)]
    coast.waves(water)
    coast.gulls(water, FOAM, 10, *coast.GULLS)
    for number, (at, height, sail) in enumerate(FLEET):
        coast.afloat(water if number < FIRST_BOATS else later[number % len(later)], at, height, sail)
    return layers


def _pictures() -> dict[str, Vector]:
    sky, emblem, ripple = Vector(1, 78, stretches=True), Vector(150, 78, 75), Vector(70, 14, 35, 4)
    coast.sky(sky, 78)
    coast.beacon(emblem, 74j, 70, reach=75)
    ripple.stroke(THEME.trim, 2.3, RIPPLE)
    layers = {f"scenery-{stage}": layer for stage, layer in enumerate(_sea())}
    return {"sky": sky, "emblem": emblem, "tall-trim": ripple, "short-trim": ripple, **layers}


FREECELL_LOOK = Look(
    "freecell",
    _pictures,
    growth=1.7,
    refills_stacks=True,
    tray=Phrase("Cells"),
    stack=Phrase("Column {number}"),
    homes={UP: Phrase("{suit} home")},
    tray_leads=True,
)
