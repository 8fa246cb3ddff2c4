"""Defines the cards of the garden games, which bear a leafy ornament."""

from functools import cache

from engine.rules.cards import Card
from engine.rules.moves import UP
from render.drawing.canvas import Canvas
from render.drawing.palette import Colour
from render.drawing.shapes import CROWN, LEAF, turn
from render.drawing.stencils import Stencil, fill
from render.garden.meadow import THEME
from render.parts.layout import Faces
from render.parts.sprites import Face, pip_stencil
from render.parts.theme import AMBER

FULL_WIDTH, MINI_WIDTH = 68, 92
JACK = 11
# These ornaments are sized for a card of full width.
SEEDLING = [LEAF * size * turn(angle) for size, angle in ((15, -74), (11, 0), (15, 74))]
_SPRIG = [at + LEAF * 14 * turn(angle) for at, angle in ((2, 84), (12 - 3j, 70), (20 - 9j, 42), (24 - 19j, 14))]
SPRIGS = [*_SPRIG, *(-leaf.conj() for leaf in _SPRIG)]


@cache
def seed_leaves(width: int) -> Stencil:
    """Returns a seedling that is sized for a card of that width."""
    return fill(*(leaf * (width / FULL_WIDTH) for leaf in SEEDLING))


def _garland(canvas: Canvas, face: Face, card: Card, ink: Colour) -> None:
    """Paints a large suit between two sprigs, with a crown on a jack, queen or king."""
    canvas.paint(THEME.trim, _sprigs(face.width), face.width // 2, face.height - 8)
    if card.rank >= JACK:
        canvas.paint(AMBER, _crown(), face.width // 2, face.height - 51)
        canvas.paint(ink, pip_stencil(card.suit, 26), face.width // 2 - 13, face.height - 41)
    else:
        size = face.width // 2
        canvas.paint(ink, pip_stencil(card.suit, size), size // 2, face.height - 18 - size)


@cache
def _sprigs(width: int) -> Stencil:
    return fill(*(leaf * (width / FULL_WIDTH) for leaf in SPRIGS))


@cache
def _crown() -> Stencil:
    return fill(CROWN * 14)


def _seedling(canvas: Canvas, face: Face, card: Card, ink: Colour) -> None:
    canvas.paint(THEME.trim, seed_leaves(face.width), face.width // 2, face.height - 7)


def _full_faces() -> Faces:
    covered = Face(THEME, FULL_WIDTH, 37, cap=25, top=6, covered=True)
    squeezed = Face(THEME, FULL_WIDTH, 31, cap=20, top=3, covered=True)
    whole = Face(THEME, FULL_WIDTH, 96, cap=25, top=6, art=_garland)
    short = Face(THEME, FULL_WIDTH, 38, cap=25, top=6)
    tile = Face(THEME, FULL_WIDTH, 56, cap=25, top=6, in_tray=True, art=_seedling)
    return Faces(((covered, whole), (covered, short), (squeezed, short)), (covered, tile), tile, {UP: whole})


def _mini_faces() -> Faces:
    covered = Face(THEME, MINI_WIDTH, 47, cap=33, top=7, covered=True)
    squeezed = Face(THEME, MINI_WIDTH, 40, cap=24, top=3, covered=True)
    whole = Face(THEME, MINI_WIDTH, 112, cap=33, top=7, art=_garland)
    small = Face(THEME, MINI_WIDTH, 50, cap=24, top=4)
    tile = Face(THEME, MINI_WIDTH, 66, cap=33, top=7, in_tray=True, art=_seedling)
    short = Face(THEME, MINI_WIDTH, 66, cap=33, top=7, art=_seedling)
    return Faces(((covered, whole), (covered, short), (squeezed, small)), (covered, tile), tile, {UP: short})


FULL_FACES, MINI_FACES = _full_faces(), _mini_faces()
