"""A tournament's pictures: a bed with a flower for each round, and the podium at its end."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from language import number, tr
from render import honours
from render.drawing.canvas import Box, Canvas
from render.drawing.shapes import LEAF, PETAL, arc, path, rays, sparkles, turn
from render.drawing.stencils import LEGIBLE, Font, has_letter, in_lines, lettering
from render.garden.meadow import (
    DUSK,
    FAR_HILL,
    FLOWERS,
    GLOW,
    NEAR_HILL,
    PETALS,
    SPROUT,
    STALK,
    THEME,
    hill,
    plant,
)
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER

MIDDLE, TITLE_ROOM = WIDTH // 2, 560
BED_HEIGHT, PODIUM_HEIGHT = 385, 400  # A wider shape can make Discord's layout jump.
STEP_WIDTH, STEP_GAP = 184, 6
STEP_TOPS = {1: 266, 2: 296, 3: 316}  # These are by place.
METALS = {1: GOLD, 2: honours.SILVER, 3: honours.BRONZE}
PALETTE = replace(
    THEME, scenery=(*THEME.scenery, *((THEME.well, ink) for ink in METALS.values()), (GLOW, PAPER))
).palette
_PICTOGRAPHS = regex.compile(r"[\p{S}\p{P}\p{Cf}\p{Cc}\p{Me}\p{Variation_Selector}]")


class Step(NamedTuple):
    """A player on the podium."""

    place: int
    name: str
    points: int


def drawable(text: str) -> str:
    """Returns users' text without the emoji and symbols that the font lacks, or "" if the font lacks a letter of it."""
    kept = ""
    for letter in unicodedata.normalize("NFKC", " ".join(text.split())):
        if letter == " " or (letter.isprintable() and has_letter(Font.PLAIN, letter)):
            kept += letter
        elif not _PICTOGRAPHS.match(letter):
            return ""
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else ""


@lru_cache(32)
def draw_bed(name: str, otherwise: str, rounds: int, closed: int, begun: int) -> bytes:
    """A closed round is a flower, an open one a flower with a ring, and a coming one a bud.

    The title is `otherwise` if the name cannot be drawn.
    """
    canvas = _bed().copy()
    _write_title(canvas, drawable(name) or otherwise)
    pitch = min(170, (WIDTH - 40) // rounds)
    size = min(56, pitch // 2)
    for index in range(rounds):
        foot = complex(MIDDLE + (index - (rounds - 1) / 2) * pitch, 346)
        head, is_open = foot - (132j if index % 2 else 178j), closed <= index < begun
        plant(canvas, foot, head)
        if is_open:
            canvas.fill(GOLD, arc(head, size + 6))
            canvas.fill(THEME.well, arc(head, size + 2))
        if index < begun:
            FLOWERS[index % len(FLOWERS)](canvas, head, (size - 6) * turn(index * 40))
        else:
            canvas.fill(PETALS[index % len(PETALS)], head + 12j + PETAL * size * 1.1)
            canvas.fill(STALK, *(head + 14j + LEAF * size * 0.8 * turn(side) for side in (-32, 32)))
        canvas.fill(GOLD if is_open else THEME.well, arc(foot, 25))
        canvas.write(THEME.well if is_open else THEME.label, str(index + 1), foot.real, foot.imag - 13, 26)
    return canvas.png()


def draw_podium(name: str, otherwise: str, steps: Sequence[Step]) -> bytes:
    """The first step is in the middle. Those who share a place stand equally high."""
    canvas = _stage().copy()
    _write_title(canvas, drawable(name) or otherwise)
    for index, (step, side) in enumerate(zip(steps, (0, -1, 1), strict=False)):
        x, top, metal = MIDDLE + side * (STEP_WIDTH + STEP_GAP), STEP_TOPS[step.place], METALS[step.place]
        canvas.fill(metal, Box(x - STEP_WIDTH // 2, top, STEP_WIDTH, PODIUM_HEIGHT).outline(10))
        canvas.write(THEME.well, str(step.place), x, top + 10, 34 if step.place > 1 else 56)
        # Note: under a player's place on the podium. {points} is a number. At most 16 letters.
        points = tr("{points} pts", points=number(step.points))
        canvas.write(THEME.well, points, x, PODIUM_HEIGHT - 31, 20, room=STEP_WIDTH - 16)
        if label := _shortened(drawable(step.name), STEP_WIDTH - 8):
            canvas.write(PAPER, label, x, top - 36, 24, room=STEP_WIDTH - 8)
        foot = complex(x, top - (46 if label else 0))
        if step.place == 1:
            canvas.fill(GOLD, *(foot + (part - 0.5j) * 116 for part in honours.TROPHY))
        else:
            canvas.fill(SPROUT, *(foot - 36j + LEAF * 48 * turn(angle) for angle in (-115, -65, 65, 115)))
            FLOWERS[index * 2](canvas, foot - 36j, 30)
    return canvas.png()


def _write_title(canvas: Canvas, title: str) -> None:
    """A long title takes two lines. It is in the plain font unless the family's own has all of its letters."""
    is_short = lettering(title, 26, THEME.font).width <= TITLE_ROOM
    lines = [title] if is_short else in_lines(title, 2)
    for row, line in enumerate(lines):
        if len(lines) == 1:
            THEME.write_title(canvas, _shortened(line, TITLE_ROOM), MIDDLE, 28, 38, align=0.5, room=TITLE_ROOM)
        else:
            canvas.write(PAPER, _shortened(line, TITLE_ROOM), MIDDLE, 16 + 38 * row, 25, room=TITLE_ROOM)


def _shortened(text: str, room: int) -> str:
    """Cuts text that would not fit even in the smallest letters that can be read."""
    while len(text) > 2 and lettering(text, LEGIBLE + 2).width > room:
        text = text[:-2].rstrip() + "…"
    return text


@cache
def _bed() -> Canvas:
    canvas = Canvas.blank(PALETTE, WIDTH, BED_HEIGHT, DUSK)
    hill(canvas, GLOW, 190, 130, 160, 186, 212, 180, 140)
    hill(canvas, FAR_HILL, 260, 296, 274, 256, 238, 230, 272)
    hill(canvas, NEAR_HILL, 330, 306, 320, 330, 340, 338, 312)
    canvas.fill(GOLD, *sparkles(path(28 + 112j, 574 + 106j)))
    return canvas


@cache
def _stage() -> Canvas:
    canvas = Canvas.blank(PALETTE, WIDTH, PODIUM_HEIGHT, DUSK)
    canvas.fill(GLOW, *rays(MIDDLE + 190j, 400, 14))
    canvas.fill(GOLD, *sparkles(path(36 + 120j, 196 + 112j, 410 + 108j, 566 + 128j, 120 + 104j, 492 + 100j)))
    hill(canvas, FAR_HILL, 330, 350, 340, 332, 324, 320, 340)
    hill(canvas, NEAR_HILL, 372, 356, 364, 372, 380, 378, 360)
    return canvas
