"""A palette has at most 256 colours, so that a pixel is one byte both on the canvas and in the file."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL.ImageColor import getrgb

from render.drawing.stencils import SOLID

Colour = str  # "#rrggbb"
Pixels = NDArray[np.uint8]


class Palette:
    def __init__(self, pairs: Iterable[tuple[Colour, Colour]]) -> None:
        """The palette holds the blends of each pair of colours. An edge between other colours uses the nearest."""
        ramps = [np.linspace(getrgb(start), getrgb(end), SOLID + 1).round() for start, end in pairs]
        self.colours: Pixels = np.unique(np.concatenate(ramps), axis=0).astype(np.uint8)
        if len(self.colours) > 255:  # a GIF needs one more, for "unchanged"
            raise ValueError(f"{len(self.colours)} colours are too many for one palette.")

    @cache  # noqa: B019 - palettes live as long as the program
    def index(self, colour: Colour) -> int:
        return int(self._nearest(np.array(getrgb(colour))))

    @cache  # noqa: B019
    def blends(self, colour: Colour) -> Pixels:
        """Returns a table of what a pixel becomes under this colour, by the stencil's cover and the old pixel."""
        return self._nearest(np.linspace(self.colours, getrgb(colour), SOLID + 1))

    def _nearest(self, wanted: NDArray[np.float64]) -> Pixels:
        channels = self.colours.T.astype(np.float32)
        distance = sum((wanted[..., n, None].astype(np.float32) - channels[n]) ** 2 for n in range(3))
        return np.asarray(np.argmin(distance, axis=-1), dtype=np.uint8)
