"""A whole game as an animated GIF."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
from PIL import GifImagePlugin, Image

from engine.moves import RESERVE, Line, cost_of
from engine.rules import Rules
from render.board import paint_board, paint_table
from render.canvas import Canvas
from render.layout import Stack
from render.layouts import layout_of
from render.marks import ring
from render.palette import Pixels
from render.scene import Scene
from render.table import Table

MAX_STOPS = 140  # a longer game shows evenly spaced positions, and no card glides
GLIDE = 0.2, 0.55, 0.85  # how far along a moving card is in each of its frames
OPENING_MS, GLIDE_MS, PAID_MS, CHOSEN_MS, AUTOMATIC_MS, ENDING_MS = 1500, 40, 550, 250, 40, 5000
UNCHANGED = 255  # the transparent colour, which no palette uses
KEEP_FRAME = 1
TRAILER = b";"


def draw_replay(rules: Rules, deal: int, steps: Sequence[Line], par: int | None, four_colours: bool) -> bytes:
    """Frames are encoded one by one, because Pillow's `save` would hold them all in memory."""
    opening = Scene(rules, rules.deal(deal), par=par, four_colours=four_colours)
    first = paint_board(opening)
    shown = np.full_like(first.pixels, UNCHANGED)
    screen = Image.fromarray(shown)
    screen.putpalette(first.palette.colours.tobytes().ljust(3 * 256, b"\0"))
    parts, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
    for canvas, duration in _frames(opening, steps):
        patch, corner = _changes(shown, canvas.pixels)
        parts += GifImagePlugin.getdata(patch, corner, duration=duration, transparency=UNCHANGED, disposal=KEEP_FRAME)
        shown = canvas.pixels
    return b"".join([*parts, TRAILER])


def _frames(scene: Scene, steps: Sequence[Line]) -> Iterator[tuple[Canvas, int]]:
    moves = tuple(chain.from_iterable(steps))
    chosen = [number > 0 and index == 0 for number, step in enumerate(steps) for index in range(len(step))]
    stops = np.linspace(0, len(moves), min(len(moves), MAX_STOPS) + 1).round().astype(int).tolist()
    pause = OPENING_MS
    for start, end in pairwise(stops):
        yield paint_board(scene), pause
        before, line = scene, moves[start:end]
        scene = replace(scene, position=scene.position.after(line), cost=scene.cost + cost_of(line), last=line[-1:])
        if len(moves) <= MAX_STOPS:
            yield from ((canvas, GLIDE_MS) for canvas in _glide(before, scene))
            pause = PAID_MS if cost_of(line) else CHOSEN_MS if chosen[start] else AUTOMATIC_MS
        else:
            pause = CHOSEN_MS
    yield paint_board(scene), ENDING_MS


def _glide(before: Scene, after: Scene) -> Iterator[Canvas]:
    """The one move between two scenes, with its card in the air."""
    ((card, source, target),) = after.last
    start, end = Table(before).find(card, source), Table(after).find(card, target)
    assert start and end
    old, new = before.position, after.position
    # What the card has left is as it will be, and all else is as it was.
    lifted = old._replace(
        piles=tuple(map(min, old.piles, new.piles)), reserve=new.reserve if source == RESERVE else old.reserve
    )
    still = paint_table(replace(before, position=lifted, last=after.last))
    layout = layout_of(before.rules)
    covered, top = layout.loose_faces
    run = old.pile(source)[len(new.pile(source)) :] if source != RESERVE else (card,)
    for share in GLIDE:
        canvas = still.copy()
        x, y = round(start.x + share * (end.x - start.x)), round(start.y + share * (end.y - start.y))
        flying = Stack(x, y, covered.height, covered, top)
        flying.lay_over(canvas, run, (), before.four_colours)
        ring(canvas, layout.theme, flying.span(0, len(run) - 1, len(run)))
        yield canvas


def _changes(before: Pixels, after: Pixels) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that turns one frame into the next, and its corner."""
    changed = before != after
    left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    window = np.s_[top:bottom, left:right]
    return Image.fromarray(np.where(changed[window], after[window], np.uint8(UNCHANGED))), (left, top)
