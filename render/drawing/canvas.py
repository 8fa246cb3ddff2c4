from typing import NamedTuple

import numpy as np

from render.drawing.palette import Colour, Palette, Pixels
from render.drawing.png import encode_png
from render.drawing.shapes import Path, rounded
from render.drawing.stencils import Font, Stencil, fill, fitting, lettering, stroke


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def outline(self, radius: float = 7, inset: float = 0) -> Path:
        return rounded(self.x + inset, self.y + inset, self.width - 2 * inset, self.height - 2 * inset, radius)


class Canvas:
    """A canvas is a picture in one palette. Painting is slow, so a tap mostly pastes what was painted earlier."""

    def __init__(self, palette: Palette, scanlines: Pixels) -> None:
        # The rows are kept in the form that a PNG needs, which saves every tap a copy.
        self.palette, self._scanlines = palette, scanlines
        self.pixels = scanlines[:, 1:]

    @classmethod
    def blank(cls, palette: Palette, width: int, height: int, colour: Colour) -> "Canvas":
        canvas = cls(palette, np.zeros((height, 1 + width), np.uint8))
        canvas.band(colour, 0, height)
        return canvas

    def copy(self) -> "Canvas":
        return Canvas(self.palette, self._scanlines.copy())

    def top(self, height: int) -> "Canvas":
        """Returns a copy of the canvas's first rows."""
        return Canvas(self.palette, self._scanlines[:height].copy())

    def paste(self, sprite: Pixels, x: int, y: int) -> None:
        height, width = sprite.shape
        self.pixels[y : y + height, x : x + width] = sprite

    def overlay(self, sprite: Pixels, x: int, y: int, clear: Colour) -> None:
        """Pastes the sprite, leaving out its pixels of the `clear` colour."""
        region, sprite = self._overlap(sprite, x, y)
        np.copyto(region, sprite, where=sprite != self.palette.index(clear))

    def paint(self, colour: Colour, stencil: Stencil, x: float = 0, y: float = 0) -> None:
        region, cover = self._overlap(stencil.cover, round(x) + stencil.x, round(y) + stencil.y)
        region[:] = self.palette.blends(colour).take(cover * np.uint16(len(self.palette.colours)) + region)

    def fill(self, colour: Colour, *outlines: Path) -> None:
        self.paint(colour, fill(*outlines))

    def stroke(self, colour: Colour, width: float, *lines: Path) -> None:
        self.paint(colour, stroke(*lines, width=width))

    def write(
        self,
        colour: Colour,
        text: str,
        x: float,
        y: float,
        cap: int,
        font: Font = Font.PLAIN,
        align: float = 0.5,
        room: int | None = None,
    ) -> None:
        """Writes text with capitals `cap` pixels tall. Text wider than `room` shrinks, and then is squeezed."""
        size = fitting(text, cap, room, font) if room else cap
        self.paint(colour, lettering(text, size, font, align, room), x, y + (cap - size) // 2)

    def fill_box(self, colour: Colour, box: Box) -> None:
        self.pixels[box.y : box.bottom, box.x : box.x + box.width] = self.palette.index(colour)

    def band(self, colour: Colour, top: int, bottom: int) -> None:
        self.pixels[top:bottom] = self.palette.index(colour)

    def png(self) -> bytes:
        return encode_png(self._scanlines, self.palette.colours)

    def _overlap(self, sprite: Pixels, x: int, y: int) -> tuple[Pixels, Pixels]:
        height, width = sprite.shape
        left, top = max(x, 0), max(y, 0)
        region = self.pixels[top : max(y + height, 0), left : max(x + width, 0)]
        height, width = region.shape
        return region, sprite[top - y : top - y + height, left - x : left - x + width]
