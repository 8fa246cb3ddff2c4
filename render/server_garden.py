"""The picture on the daily post: a flower for each daily won in a server this week."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from language import Plural, number, per_language, plural, tr, tr_as
from render import par_chart
from render.drawing.canvas import Canvas
from render.drawing.palette import Pixels
from render.drawing.stencils import Font
from render.garden.meadow import FLOWERS, NIGHT, THEME
from render.hillside import HEIGHT, PALETTE, SKY_ROOM, hillside
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER
from render.plants import CLEAR, SWAYS, bee, bud, flower, stalk
from render.wording import Grade


@dataclass(frozen=True)
class Bloom:
    """The flower for one daily that was won."""

    weekday: int  # Monday is 0
    grade: Grade
    seed: int  # picks the flower's kind and which way it leans


class Place(NamedTuple):
    """The middle of a flower, and its size."""

    x: int
    y: int
    radius: int


class Bed(NamedTuple):
    """A number of flowers of one size, and the band of the picture in which they grow."""

    flowers: int
    radius: int
    top: int
    bottom: int


# The first flowers are large and near, so that a few make a picture. Later ones fill in around them.
FOREMOST = (
    *(Place(x, y, 35) for x, y in ((300, 208), (192, 232), (408, 238))),
    *(Place(x, y, 26) for x, y in ((96, 250), (504, 244), (250, 286), (352, 292), (136, 304), (556, 296), (40, 288))),
)
BEDS = Bed(20, 19, 196, 326), Bed(45, 14, 178, 336), Bed(75, 10, 160, 340)
MOST_BLOOMS = len(FOREMOST) + sum(bed.flowers for bed in BEDS)
MOST_BEES = 3
KEY_HEIGHT = 36
KEY_EDGES = 46, 166, 366, 484, WIDTH + 14  # the middle of each emblem in the key. The last only ends the words
GROWING = Plural(
    "This week's garden has {count} flower, one for each daily won here.",
    "This week's garden has {count} flowers, one for each daily won here.",
)
GROWN = Plural(
    "Last week's garden has {count} flower, one for each daily won here.",
    "Last week's garden has {count} flowers, one for each daily won here.",
)
MARKED = {
    Grade.PERFECT: Plural(
        "A golden halo marks {count} win at par or better.", "A golden halo marks {count} wins at par or better."
    ),
    Grade.CLOSE: Plural(
        "A collar of leaves marks {count} win close to par.", "A collar of leaves marks {count} wins close to par."
    ),
}


def draw_garden(
    blooms: Sequence[Bloom],
    today: date,
    more: int = 0,
    *,
    is_over: bool = False,
    against_par: Mapping[int, int] | None = None,
) -> bytes:
    """Draws the garden as a PNG. The blooms are in order of planting, and `more` counts those there is no room for."""
    canvas = _backdrop(today.weekday()).copy()
    title = tr("Last week’s garden") if is_over else tr("This week’s garden")
    canvas.write(PAPER, title, 18, 14, 29, Font.SCRIPT, align=0, room=SKY_ROOM)
    planted = plant(canvas, blooms)
    for bloom, (x, y, radius) in planted[-MOST_BEES:]:
        if bloom.weekday == today.weekday() and not is_over:
            _centre(canvas, bee(), x + radius // 2, y - radius // 2 - 16)
    canvas.paste(_key(is_over), 0, HEIGHT - KEY_HEIGHT)
    total = len(blooms) + more
    tally = plural("{count} flower", "{count} flowers", total) if total else tr("Win a daily to plant a flower.")
    canvas.write(GOLD, tally, 20, 60, 19, align=0, room=SKY_ROOM)
    return _above(canvas, par_chart.draw_chart(against_par)).png() if against_par else canvas.png()


def _above(garden: Canvas, strip: Pixels) -> Canvas:
    canvas = Canvas.blank(PALETTE, WIDTH, HEIGHT + len(strip), NIGHT)
    canvas.paste(garden.pixels, 0, 0)
    canvas.paste(strip, 0, HEIGHT)
    return canvas


def garden_in_words(blooms: Sequence[Bloom], more: int = 0, *, is_over: bool = False) -> str:
    """Says what the picture shows, for its alt text."""
    if not (total := len(blooms) + more):
        return tr("This week's garden is in bud, on a hillside at sunset. Each daily won here plants a flower.")
    grades = Counter(bloom.grade for bloom in blooms)
    sentences = [GROWN(total) if is_over else GROWING(total)]
    if more:
        # Note: the first 150 flowers.
        sentences.append(tr("The picture shows the first {flowers}.", flowers=number(len(blooms))))
    sentences += [sentence(grades[grade]) for grade, sentence in MARKED.items() if grades[grade]]
    return " ".join(sentences)


def plant(canvas: Canvas, blooms: Sequence[Bloom]) -> list[tuple[Bloom, Place]]:
    planted = list(zip(blooms, places(), strict=False))
    plants = [
        (place, bloom.seed, flower(bloom.seed % len(FLOWERS), bloom.grade, place.radius)) for bloom, place in planted
    ]
    plants += [(place, n, bud(n % len(FLOWERS), place.radius)) for n, place in enumerate(FOREMOST) if n >= len(blooms)]
    # Stalks are drawn first and later flowers next, so that neither hides an earlier flower.
    for (x, y, radius), seed, _ in reversed(plants):
        sprite = stalk(radius, SWAYS[seed % len(SWAYS)])
        canvas.overlay(sprite, x - sprite.shape[1] // 2, y, CLEAR)
    for (x, y, _), _, sprite in reversed(plants):
        _centre(canvas, sprite, x, y)
    return planted


@cache
def places() -> tuple[Place, ...]:
    """Chooses where the flowers go. Each takes, of many random spots in its bed, the one with the most room."""
    rng, chosen = np.random.default_rng(1), list(FOREMOST)
    for count, radius, top, bottom in BEDS:
        spots = rng.integers(radius + 4, WIDTH - radius - 4, 3000) + 1j * rng.integers(top, bottom, 3000)
        room = np.min([abs(spots - complex(x, y)) - size for x, y, size in chosen], axis=0)
        for _ in range(count):
            best = spots[room.argmax()]
            chosen.append(Place(int(best.real), int(best.imag), radius))
            room = np.minimum(room, abs(spots - best) - radius)
    return tuple(chosen)


def _centre(canvas: Canvas, sprite: Pixels, x: int, y: int) -> None:
    reach = len(sprite) // 2
    canvas.overlay(sprite, x - reach, y - reach, CLEAR)


@cache
def _backdrop(weekday: int) -> Canvas:
    return hillside(weekday)


@per_language()
def _key(is_over: bool) -> Pixels:
    canvas = Canvas.blank(PALETTE, WIDTH, KEY_HEIGHT, NIGHT)
    entries = [
        # Note: beside the flower for a plain win. At most 10 letters.
        (flower(2, Grade.WON, 13), tr_as("the garden's key", "Won")),
        (flower(2, Grade.CLOSE, 13), tr_as("the garden's key", "Close to par")),
        (flower(2, Grade.PERFECT, 13), tr_as("the garden's key", "Par")),
    ]
    if not is_over:
        # Note: beside the bee that visits today's newest flowers. At most 10 letters.
        entries.append((bee(), tr_as("the garden's key", "New")))
    for (sprite, word), (x, following) in zip(entries, pairwise(KEY_EDGES), strict=False):
        _centre(canvas, sprite, x, KEY_HEIGHT // 2)
        canvas.write(THEME.label, word, x + 24, 9, 18, align=0, room=following - x - 44)
    return canvas.pixels
