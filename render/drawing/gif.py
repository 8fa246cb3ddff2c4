"""Encodes animated GIFs. Pillow's `save` takes over twice as long, and makes a larger file."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from PIL import GifImagePlugin, Image

from render.drawing.canvas import Canvas
from render.drawing.palette import Pixels

Frame = tuple[Canvas, int]  # a picture, and the milliseconds for which it shows
UNCHANGED = 255  # the transparent colour, which no palette uses
KEEP_FRAME = 1
TRAILER = b";"


def encode_gif(frames: Iterator[Frame]) -> bytes:
    """There must be at least one frame, and all frames must have the same size and palette."""
    first = opening, _ = next(frames)
    shown = np.full_like(opening.pixels, UNCHANGED)
    screen = Image.fromarray(shown)
    screen.putpalette(opening.palette.colours.tobytes().ljust(3 * 256, b"\0"))
    parts, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
    for canvas, duration in chain([first], frames):
        patch, corner = _changes(shown, canvas.pixels)
        parts += GifImagePlugin.getdata(patch, corner, duration=duration, transparency=UNCHANGED, disposal=KEEP_FRAME)
        shown = canvas.pixels
    return b"".join([*parts, TRAILER])


def _changes(before: Pixels, after: Pixels) -> tuple[Image.Image, tuple[int, int]]:
    """Returns the smallest patch that turns one frame into the next, and the patch's top left corner."""
    changed = before != after
    left, top, right, bottom = Image.fromarray(changed.view(np.uint8)).getbbox() or (0, 0, 1, 1)
    window = np.s_[top:bottom, left:right]
    return Image.fromarray(np.where(changed[window], after[window], np.uint8(UNCHANGED))), (left, top)
