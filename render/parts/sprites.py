"""Paints each card once, as a sprite that a board can paste."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from engine.rules.cards import RANK_FACES, Card
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Colour, Pixels
from render.drawing.shapes import path, pip, rounded
from render.drawing.stencils import Stencil, fill, lettering
from render.parts.theme import EDGE, GOLD, PAPER, Ink, Style

RADIUS = 7


@dataclass(frozen=True, eq=False)
class Face:
    """A face is one size and style of card."""

    theme: Style
    width: int
    height: int
    cap: int  # the height of the rank
    top: int  # the space above the rank
    covered: bool = False  # its foot is hidden under another card
    in_tray: bool = False  # it lies on the theme's well, not on its ground
    art: Callable[[Canvas, "Face", Card, Colour], None] | None = None  # paints what is below the rank and suit

    @property
    def ground(self) -> Colour:
        return self.theme.well if self.in_tray else self.theme.ground

    def at(self, x: int, y: int) -> Box:
        return Box(x, y, self.width, self.height)


@cache
def card_sprite(face: Face, card: Card, ink: Ink, gold: bool, on_card: bool) -> Pixels:
    """Paints a card. Its corners show the ground or the card beneath, so that pasting it needs no mask."""
    canvas = _blank(face, gold, on_card).copy()
    paint_index(canvas, card, ink, face.width, face.cap, face.top)
    if gold:
        # A notch between rank and suit says "gold" without colour.
        x = face.width // 2 + (3 if card.rank == 10 else 0)
        canvas.paint(face.theme.well, _notch(face.width // 10), x, 1 if on_card else 0)
    if face.art:
        face.art(canvas, face, card, ink.pip)
    return canvas.pixels


def paint_index(canvas: Canvas, card: Card, ink: Ink, width: int, cap: int, top: int) -> None:
    """Paints a card's rank and suit side by side, each in its own ink."""
    margin = max(5, width // 12)
    canvas.paint(ink.rank, _rank(card.rank, cap), margin - 2 if card.rank == 10 else margin, top)
    size = min(cap, width // 3 + 1)  # that leaves a gap beside a 10
    canvas.paint(ink.pip, pip_stencil(card.suit, size), width - margin + 1 - size, top + (cap - size) // 2)


@cache
def pip_stencil(suit: int, size: int) -> Stencil:
    return fill(*pip(suit, complex(size, size) / 2, size))


def _rank(rank: int, cap: int) -> Stencil:
    return lettering(RANK_FACES[rank - 1], cap, align=0)


@cache
def _notch(size: int) -> Stencil:
    return fill(path(-size, size, (size + 1) * 1j))


@cache
def _blank(face: Face, gold: bool, on_card: bool) -> Canvas:
    canvas = Canvas.blank(face.theme.palette, face.width, face.height, face.ground)
    height = face.height + 2 * RADIUS if face.covered else face.height
    top = 1 if on_card else 0  # one pixel of edge separates a card from the card beneath
    if on_card:
        canvas.band(EDGE, 0, RADIUS)
        canvas.fill(PAPER, rounded(0, 1, face.width, height - 1, RADIUS))
    canvas.fill(GOLD if gold else PAPER, rounded(0, top, face.width, height - top, RADIUS))
    return canvas
