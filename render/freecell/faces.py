"""Defines the cards of the FreeCell games, which bear a line of waves."""

from functools import cache

from engine.rules.cards import Card
from engine.rules.moves import UP
from render.drawing.canvas import Canvas
from render.drawing.palette import Colour
from render.drawing.shapes import CROWN
from render.drawing.stencils import Stencil, fill, stroke
from render.freecell.coast import THEME, crests
from render.parts.layout import Faces
from render.parts.sprites import Face, pip_stencil
from render.parts.theme import AMBER

FULL_WIDTH, MINI_WIDTH = 70, 92
JACK = 11
RIPPLE = crests(-24, 12, 4, 3.5)  # this size suits a card of full width


@cache
def ripple(width: int) -> Stencil:
    """Returns a line of waves that is sized for a card of that width."""
    return stroke(RIPPLE * (width / FULL_WIDTH), width=width / 30)


def _ripple(canvas: Canvas, face: Face, card: Card, ink: Colour) -> None:
    canvas.paint(THEME.trim, ripple(face.width), face.width // 2, face.height - 5 - face.width // 9)


def _pip_afloat(canvas: Canvas, face: Face, card: Card, ink: Colour) -> None:
    """Paints a large suit above the waves, with a crown on a jack, queen or king."""
    _ripple(canvas, face, card, ink)
    size = 24 if card.rank >= JACK else face.width // 2 - 2
    top = face.height - 9 - face.width // 9 - size
    canvas.paint(ink, pip_stencil(card.suit, size), (face.width - size) // 2, top)
    if card.rank >= JACK:
        canvas.paint(AMBER, _crown(), face.width // 2, top - 9)


@cache
def _crown() -> Stencil:
    return fill(CROWN * 13)


def _full_faces() -> Faces:
    covered = Face(THEME, FULL_WIDTH, 36, cap=25, top=5, covered=True)
    squeezed = Face(THEME, FULL_WIDTH, 31, cap=20, top=2, covered=True)
    whole = Face(THEME, FULL_WIDTH, 94, cap=25, top=5, art=_pip_afloat)
    short = Face(THEME, FULL_WIDTH, 52, cap=25, top=5, art=_ripple)
    small = Face(THEME, FULL_WIDTH, 30, cap=20, top=4)
    tile = Face(THEME, 66, 56, cap=24, top=6, art=_ripple)
    piles = (covered, whole), (covered, short), (squeezed, small)
    return Faces(piles, (covered, short), tile, {UP: tile})


def _mini_faces() -> Faces:
    covered = Face(THEME, MINI_WIDTH, 45, cap=32, top=6, covered=True)
    squeezed = Face(THEME, MINI_WIDTH, 39, cap=24, top=3, covered=True)
    whole = Face(THEME, MINI_WIDTH, 110, cap=32, top=6, art=_pip_afloat)
    short = Face(THEME, MINI_WIDTH, 64, cap=32, top=6, art=_ripple)
    small = Face(THEME, MINI_WIDTH, 36, cap=24, top=4)
    tile = Face(THEME, 87, 64, cap=31, top=6, art=_ripple)
    piles = (covered, whole), (covered, short), (squeezed, small)
    return Faces(piles, (covered, short), tile, {UP: tile})


FULL_FACES, MINI_FACES = _full_faces(), _mini_faces()
