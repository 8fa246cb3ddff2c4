"""Defines the cards of the fans games, which bear a printer's ornament."""

from functools import cache, partial

from engine.rules.cards import Card
from engine.rules.moves import DOWN, UP
from render.drawing.canvas import Canvas
from render.drawing.palette import Colour
from render.drawing.shapes import ARROW, path, star
from render.drawing.stencils import Stencil, fill
from render.fans.prairie import THEME
from render.parts.layout import Faces
from render.parts.sprites import Face, pip_stencil

FULL_WIDTH, MINI_WIDTH = 62, 92
_DART = path(8, 11 - 1.6j, 24, 11 + 1.6j)
PRINTERS_RULE = star(0, 5.5), _DART, -_DART  # this size suits a card of full width


def paint_arrow(canvas: Canvas, colour: Colour, foundation: int, face: Face, x: int = 0, y: int = 0) -> None:
    """Paints the arrow that shows which way a foundation builds, below the rank of a card at (x, y)."""
    room = face.height - face.top - face.cap
    size = min(room * 7 // 10, face.width // 2)
    canvas.paint(colour, _arrow(foundation, size), x + face.width // 2, y + face.height - room * 9 // 20)


@cache
def _arrow(foundation: int, size: int) -> Stencil:
    return fill(ARROW * (size if foundation == UP else -size))


def _direction(foundation: int, canvas: Canvas, face: Face, card: Card, ink: Colour) -> None:
    paint_arrow(canvas, ink, foundation, face)


def _rule(canvas: Canvas, face: Face, card: Card, ink: Colour) -> None:
    canvas.paint(THEME.trim, _printers_rule(face.width), face.width // 2, face.height - 4 - face.width // 10)


def _pip_and_rule(canvas: Canvas, face: Face, card: Card, ink: Colour) -> None:
    canvas.paint(ink, pip_stencil(card.suit, 36), face.width // 2 - 18, face.height - 60)
    _rule(canvas, face, card, ink)


@cache
def _printers_rule(width: int) -> Stencil:
    return fill(*(part * (width / FULL_WIDTH) for part in PRINTERS_RULE))


def _homes(width: int, height: int, cap: int, top: int) -> dict[int, Face]:
    return {home: Face(THEME, width, height, cap, top, art=partial(_direction, home)) for home in (UP, DOWN)}


def fan_faces(width: int, cap: int, pitch: int, height: int) -> tuple[Face, Face]:
    """Returns the faces of a covered card, which is `pitch` tall, and of a top card."""
    top = (pitch - cap) // 2
    return Face(THEME, width, pitch, cap, top, covered=True), Face(THEME, width, height, cap, top + 1, art=_rule)


def _full_faces() -> Faces:
    covered, whole = fan_faces(FULL_WIDTH, cap=21, pitch=29, height=46)
    return Faces(((covered, whole),), (covered, whole), whole, _homes(FULL_WIDTH, 46, cap=21, top=5))


def _mini_faces() -> Faces:
    covered = Face(THEME, MINI_WIDTH, 44, cap=31, top=7, covered=True)
    whole = Face(THEME, MINI_WIDTH, 106, cap=31, top=7, art=_pip_and_rule)
    tile = Face(THEME, MINI_WIDTH, 62, cap=31, top=7, art=_rule)
    return Faces(((covered, whole),), (covered, tile), tile, _homes(MINI_WIDTH, 129, cap=31, top=7))


FULL_FACES, MINI_FACES = _full_faces(), _mini_faces()
