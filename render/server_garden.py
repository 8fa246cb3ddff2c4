"""The picture on the daily post: a flower for each daily won in a server this week."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np

from render import par_chart
from render.drawing.canvas import Canvas
from render.drawing.palette import Pixels
from render.drawing.stencils import Font
from render.garden.meadow import FLOWERS, NIGHT, THEME
from render.hillside import HEIGHT, PALETTE, hillside
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER
from render.plants import CLEAR, SWAYS, bee, bud, flower, stalk
from render.wording import Grade, counted


@dataclass(frozen=True)
class Bloom:
    """One daily won."""

    weekday: int  # Monday is 0
    grade: Grade
    seed: int  # picks its kind and its sway


class Place(NamedTuple):
    """The middle of a flower, and its size."""

    x: int
    y: int
    radius: int


class Bed(NamedTuple):
    """Flowers of one size, and how high and low in the picture they may be."""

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
TITLES = {False: "This week's garden", True: "Last week's garden"}  # by whether it is over
KEY_HEIGHT = 36
KEY = {Grade.WON: (46, "Won"), Grade.CLOSE: (166, "Close to par"), Grade.PERFECT: (366, "Par")}


def draw_garden(
    blooms: Sequence[Bloom],
    today: date,
    more: int = 0,
    *,
    is_over: bool = False,
    against_par: Mapping[int, int] | None = None,
) -> bytes:
    """The garden as a PNG. The blooms are in order of planting, and `more` counts those there is no room for."""
    canvas = _backdrop(today.weekday(), is_over).copy()
    planted = plant(canvas, blooms)
    for bloom, (x, y, radius) in planted[-MOST_BEES:]:
        if bloom.weekday == today.weekday() and not is_over:
            _centre(canvas, bee(), x + radius // 2, y - radius // 2 - 16)
    canvas.paste(_key(is_over), 0, HEIGHT - KEY_HEIGHT)
    total = len(blooms) + more
    canvas.write(GOLD, counted(total, "flower") if total else "Win a daily to plant a flower.", 20, 60, 19, align=0)
    return _above(canvas, par_chart.draw_chart(against_par)).png() if against_par else canvas.png()


def _above(garden: Canvas, strip: Pixels) -> Canvas:
    canvas = Canvas.blank(PALETTE, WIDTH, HEIGHT + len(strip), NIGHT)
    canvas.paste(garden.pixels, 0, 0)
    canvas.paste(strip, 0, HEIGHT)
    return canvas


def garden_in_words(blooms: Sequence[Bloom], more: int = 0, *, is_over: bool = False) -> str:
    """What the picture shows."""
    if not (total := len(blooms) + more):
        return "This week's garden is in bud, on a hillside at sunset. Each daily won here plants a flower."
    grades = Counter(bloom.grade for bloom in blooms)
    sentences = [f"{TITLES[is_over]} has {counted(total, 'flower')}, one for each daily won here."]
    if more:
        sentences.append(f"The picture shows the first {len(blooms):,}.")
    if perfect := grades[Grade.PERFECT]:
        sentences.append(f"A golden halo marks {counted(perfect, 'win')} at par or better.")
    if close := grades[Grade.CLOSE]:
        sentences.append(f"A collar of leaves marks {counted(close, 'win')} close to par.")
    return " ".join(sentences)


def plant(canvas: Canvas, blooms: Sequence[Bloom]) -> list[tuple[Bloom, Place]]:
    planted = list(zip(blooms, places(), strict=False))
    plants = [
        (place, bloom.seed, flower(bloom.seed % len(FLOWERS), bloom.grade, place.radius)) for bloom, place in planted
    ]
    plants += [(place, n, bud(n % len(FLOWERS), place.radius)) for n, place in enumerate(FOREMOST) if n >= len(blooms)]
    # No stalk hides a flower, and no flower hides an earlier one.
    for (x, y, radius), seed, _ in reversed(plants):
        sprite = stalk(radius, SWAYS[seed % len(SWAYS)])
        canvas.overlay(sprite, x - sprite.shape[1] // 2, y, CLEAR)
    for (x, y, _), _, sprite in reversed(plants):
        _centre(canvas, sprite, x, y)
    return planted


@cache
def places() -> tuple[Place, ...]:
    """Where each flower goes: of many spots in its bed, the one with most room."""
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
def _backdrop(weekday: int, is_over: bool) -> Canvas:
    canvas = hillside(weekday)
    canvas.write(PAPER, TITLES[is_over].replace("'", "’"), 18, 14, 29, Font.SCRIPT, align=0)
    return canvas


@cache
def _key(is_over: bool) -> Pixels:
    canvas = Canvas.blank(PALETTE, WIDTH, KEY_HEIGHT, NIGHT)
    entries = [(flower(2, grade, 13), x, word) for grade, (x, word) in KEY.items()]
    if not is_over:
        entries.append((bee(), 484, "New"))
    for sprite, x, word in entries:
        _centre(canvas, sprite, x, KEY_HEIGHT // 2)
        canvas.write(THEME.label, word, x + 24, 9, 18, align=0)
    return canvas.pixels
