"""How Wildflower and its family look at the table."""

from random import Random

from engine.rules.moves import UP
from language import Phrase
from render.drawing.shapes import LEAF, PETAL, star, turn
from render.garden import meadow
from render.garden.faces import SEEDLING, SPRIGS
from render.garden.meadow import FLOWERS, HEIGHT, PETALS, STALK, THEME
from render.parts.layout import WIDTH
from render.parts.theme import GOLD
from render.table.look import STAGES, Look
from render.table.vector import Vector

PLANTS = 17


def _meadow() -> list[Vector]:
    """Draws the meadow, with more flowers in each stage. Its ends match, so it repeats across a wide screen."""
    field, *_ = layers = [Vector(WIDTH, HEIGHT) for _ in range(STAGES)]
    meadow.hill(field, meadow.GLOW, 44, 4, 40, 66, 92, 84, 44)
    meadow.hill(field, meadow.FAR_HILL, 124, 150, 130, 112, 94, 98, 124)
    meadow.hill(field, meadow.NEAR_HILL, 172, 150, 170, 182, 194, 194, 172)
    field.fill(GOLD, *(star(at, 5, 4, 0.36) for at in (104 + 14j, 200 + 22j, 290 + 44j, 394 + 26j, 510 + 38j)))
    rng = Random(5)
    for number in range(PLANTS):
        foot = complex(28 + 34 * number, HEIGHT + 4)
        head = foot + complex(rng.uniform(-4, 4), rng.uniform(-6, 6) - (96, 156, 44, 108, 170, 42)[number % 6])
        meadow.plant(field, foot, head)
        if stage := number * 3 % STAGES:
            field.fill(PETALS[number % len(PETALS)], head + 6j + PETAL * 19)
            field.fill(STALK, *(head + 7j + LEAF * 14 * turn(side) for side in (-32, 32)))
        FLOWERS[number % len(FLOWERS)](layers[stage], head, (19 + number % 3 * 2) * turn(number * 40))
    return layers


def _pictures() -> dict[str, Vector]:
    emblem, tall, short = Vector(176, 90, 88, 45), Vector(68, 40, 34, 36), Vector(68, 16, 34, 13)
    meadow.posy(emblem, 0, 24)
    tall.fill(THEME.trim, *SPRIGS)
    short.fill(THEME.trim, *SEEDLING)
    layers = {f"scenery-{stage}": layer for stage, layer in enumerate(_meadow())}
    return {"emblem": emblem, "tall-trim": tall, "short-trim": short, **layers}


GARDEN_LOOK = Look(
    "garden",
    _pictures,
    growth=1.8,
    refills_stacks=True,
    # Note: The caption above the reserve at the table.
    tray=Phrase("Reserve"),
    stack=Phrase("Pile {number}"),
    # Note: A screen reader's name for a foundation. {suit} stands by itself, so "Foundation: {suit}" will do.
    homes={UP: Phrase("{suit} home")},
)
