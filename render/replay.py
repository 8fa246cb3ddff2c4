"""A whole game as an animated GIF."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from PIL import GifImagePlugin, Image

from engine.moves import Line, cost_of
from engine.rules import Rules
from render.board import paint_board
from render.palette import Pixels
from render.scene import Scene

MAX_FRAMES = 150
OPENING_MS, PAID_MS, CHOSEN_MS, AUTOMATIC_MS, ENDING_MS = 1500, 700, 400, 130, 5000
UNCHANGED = 255  # the transparent colour, which no palette uses
KEEP_FRAME = 1


def draw_replay(rules: Rules, deal: int, steps: Sequence[Line], par: int | None, four_colours: bool) -> bytes:
    """Frames are encoded one by one, because Pillow's `save` would hold them all in memory."""
    parts: list[bytes] = []
    shown = None
    for scene, duration in _frames(Scene(rules, rules.deal(deal), par=par, four_colours=four_colours), steps):
        canvas = paint_board(scene)
        if shown is None:
            first = Image.fromarray(canvas.pixels)
            first.putpalette(canvas.palette.colours.tobytes().ljust(3 * 256, b"\0"))
            parts += GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0]
            shown = np.full_like(canvas.pixels, UNCHANGED)
        patch, corner = _changes(shown, canvas.pixels)
        parts += GifImagePlugin.getdata(patch, corner, duration=duration, transparency=UNCHANGED, disposal=KEEP_FRAME)
        shown = canvas.pixels
    return b"".join(parts) + b";"


def _frames(scene: Scene, steps: Sequence[Line]) -> Iterator[tuple[Scene, int]]:
    """A frame for each move; in a game too long for that, for evenly spaced ones."""
    moves = tuple(chain.from_iterable(steps))
    chosen = [number > 0 and index == 0 for number, step in enumerate(steps) for index in range(len(step))]
    ends = np.linspace(0, len(moves), min(len(moves) + 1, MAX_FRAMES)).round().astype(int).tolist()
    position, cost, start, duration = scene.position, 0, 0, OPENING_MS
    for end in ends:
        line = moves[start:end]
        position, cost = position.after(line), cost + cost_of(line)
        if len(line) > 1:
            duration = CHOSEN_MS
        elif line:
            duration = PAID_MS if cost_of(line) else CHOSEN_MS if chosen[start] else AUTOMATIC_MS
        frame = Scene(scene.rules, position, cost, scene.par, line[-1:], four_colours=scene.four_colours)
        yield frame, ENDING_MS if end == len(moves) else duration
        start = end


def _changes(before: Pixels, after: Pixels) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that turns one frame into the next, and its corner."""
    changed = before != after
    left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    window = np.s_[top:bottom, left:right]
    return Image.fromarray(np.where(changed[window], after[window], np.uint8(UNCHANGED))), (left, top)
