"""Turns shapes and words into masks with smooth edges, which can be painted in any colour."""

import pathlib
from enum import Enum
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from render.drawing.shapes import Path

SUPERSAMPLING = 4
SOLID = 4  # an edge has this many levels from clear to solid; more would look no better and compress worse
LEGIBLE = 14  # capitals of this many pixels are 6½ points on a phone
_LEVELS = [round(grey * SOLID / 255) for grey in range(256)]


class Stencil(NamedTuple):
    cover: NDArray[np.uint8]  # how much of each pixel is covered, from 0 to SOLID
    x: int
    y: int

    @property
    def width(self) -> int:
        return int(self.cover.shape[1])


class Font(Enum):
    PLAIN = "RobotoCondensed-Bold.ttf"
    SCRIPT = "LeckerliOne-Regular.ttf"
    WESTERN = "Rye-Regular.woff"
    SWASH = "BerkshireSwash-Regular.woff"

    @property
    def file(self) -> pathlib.Path:
        return pathlib.Path(__file__).parents[1] / "fonts" / self.value


def fill(*outlines: Path) -> Stencil:
    return stroke(*outlines, width=0)


def stroke(*lines: Path, width: float) -> Stencil:
    """Makes a stencil of lines with round ends. With a width of 0, it covers what the lines enclose."""
    points = np.concatenate(lines)
    corner = complex(np.floor(points.real.min() - width), np.floor(points.imag.min() - width))
    extent = points - corner + complex(width + 1, width + 1)
    mask = Image.new("L", (int(extent.real.max()) * SUPERSAMPLING, int(extent.imag.max()) * SUPERSAMPLING))
    pen = ImageDraw.Draw(mask)
    for line in lines:
        xy = ((line - corner) * SUPERSAMPLING).view(np.float64).tolist()
        if width:
            pen.line(xy, 255, round(width * SUPERSAMPLING))
            for joint in zip(xy[::2], xy[1::2], strict=True):
                pen.circle(joint, width * SUPERSAMPLING / 2 - 0.5, 255)
        else:
            pen.polygon(xy, 255)
    return _reduced(mask, int(corner.real), int(corner.imag))


@lru_cache(maxsize=1024)
def lettering(text: str, cap: int, font: Font = Font.PLAIN, align: float = 0.5, room: int | None = None) -> Stencil:
    """Makes a stencil of text whose capitals are `cap` pixels tall, with their tops at y = 0.

    `align` is the share of the text that lies left of x = 0. Text wider than `room` is squeezed. If the font lacks a
    letter, the plain font is used.
    """
    face, text = _face_for(text, font, cap)
    left, top, right, bottom = (int(edge) for edge in face.getbbox(text, anchor="ls"))
    above = -(top // SUPERSAMPLING)
    mask = Image.new("L", (right - left + 1, above * SUPERSAMPLING + bottom + 1))
    ImageDraw.Draw(mask).text((-left, above * SUPERSAMPLING), text, 255, face, anchor="ls")
    if room and mask.width > room * SUPERSAMPLING:
        mask = mask.resize((room * SUPERSAMPLING, mask.height), Image.Resampling.BOX)
    return _reduced(mask, -round(mask.width * align / SUPERSAMPLING), cap - above)


@lru_cache(maxsize=1024)
def fitting(text: str, cap: int, room: int, font: Font = Font.PLAIN) -> int:
    """Returns `cap` if the text fits in `room`, or else a smaller size of capitals that is still legible."""
    face, text = _face_for(text, font, cap)
    left, _, right, _ = face.getbbox(text)
    width = int(right - left) // SUPERSAMPLING + 1
    return min(cap, max(LEGIBLE, cap * room // width))


def in_lines(text: str, count: int) -> list[str]:
    """Breaks text at spaces into at most `count` lines, as evenly as possible."""
    words = text.split(" ")
    breaks = combinations(range(1, len(words)), min(count, len(words)) - 1)
    ways = ([" ".join(words[start:end]) for start, end in pairwise((0, *each, len(words)))] for each in breaks)
    return min(ways, key=lambda lines: max(map(len, lines)))


@cache
def has_letter(font: Font, letter: str) -> bool:
    """Pillow draws the same box for every letter that a font lacks, so this compares the letter with that box."""
    drawn, lacking = (_sized(font, LEGIBLE // 2).getmask(each) for each in (letter, "\uffff"))
    return (drawn.size, bytes(drawn)) != (lacking.size, bytes(lacking))


def _face_for(text: str, font: Font, cap: int) -> tuple[ImageFont.FreeTypeFont, str]:
    spaced = " ".join(text.split())  # a no-break space is no reason to give up a font
    if font is not Font.PLAIN and all(has_letter(font, letter) for letter in spaced if letter != " "):
        return _sized(font, cap), spaced
    return _sized(Font.PLAIN, cap), text


@lru_cache(maxsize=6)
def _sized(font: Font, cap: int) -> ImageFont.FreeTypeFont:
    sample = ImageFont.truetype(font.file, 1000, layout_engine=ImageFont.Layout.BASIC)
    return sample.font_variant(size=1000 * cap * SUPERSAMPLING / -sample.getbbox("H", anchor="ls")[1])


def _reduced(mask: Image.Image, x: int, y: int) -> Stencil:
    return Stencil(np.asarray(mask.reduce(SUPERSAMPLING).point(_LEVELS)), x, y)
