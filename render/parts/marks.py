"""Marks the last move, the hint and the cards of a reason. Each mark has a shape of its own as well as a colour."""

from enum import Enum, auto
from functools import cache, lru_cache

from engine.rules.base import is_sweep
from engine.rules.cards import Card
from engine.rules.moves import RESERVE, Line, is_pile
from engine.rules.spots import Spot
from language import per_language, tr_as
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Pixels
from render.drawing.shapes import arc, dashes, path
from render.drawing.stencils import Stencil, fill
from render.parts.layout import Layout, Marking
from render.parts.placement import Placement
from render.parts.sprites import Face, paint_index
from render.parts.theme import AMBER, HINT, LAST, Ink, Style

BLEED = 18  # how far a mark may reach beyond its card
GHOST_INSET = 6


class Tag(Enum):
    """The word that a hint writes on a card or a place."""

    MOVE = auto()
    HERE = auto()
    PARK = auto()
    FIRST = auto()

    @property
    def word(self) -> str:
        match self:
            case Tag.MOVE:
                # Note: This is written on the card to move. At most 7 letters.
                return tr_as("a hint's tag", "MOVE")
            case Tag.HERE:
                # Note: This is written on the place that the card goes to. At most 7 letters.
                return tr_as("a hint's tag", "HERE")
            case Tag.PARK:
                # Note: This is written on the cards in the way, and on their cells. At most 7 letters.
                return tr_as("a hint's tag", "PARK")
            case Tag.FIRST:
                # Note: This is written on cards that go home before the hinted one. At most 7 letters.
                return tr_as("a hint's tag", "FIRST")


def mark_last(canvas: Canvas, placement: Placement, line: Line) -> None:
    """Draws a thin ring round each card that moved, and a dashed outline where it was."""
    theme, cap = placement.layout.theme, placement.layout.measures.marking.ghost_cap
    for card, box in placement.traces:
        canvas.overlay(_outline(theme, box.width, box.height), box.x, box.y, theme.ground)
        canvas.paste(_ghost(theme, card, box.width, cap), box.x + GHOST_INSET, box.y + box.height // 2 - cap // 2 - 1)
    for box in filter(None, dict.fromkeys(placement.find(move.card, move.target) for move in line)):
        ring(canvas, theme, box)


def mark_hint(canvas: Canvas, placement: Placement, line: Line) -> None:
    """Draws thick frames with tags: MOVE and HERE, and PARK on the cards in the way and on their cells."""
    layout, theme = placement.layout, placement.layout.theme
    marking = layout.measures.marking
    # Each card of a sweep is marked, and those of one pile share a frame.
    moving = {(move.source or move.card): move for move in line} if is_sweep(line) else {}
    *first, (card, source, target) = line[-1:] if moving else line
    covers = len([move for move in first if move.source == source != RESERVE])
    parked = len([move for move in first if move.target == RESERVE])

    def frame(box: Box, tag: Tag | None, place: int) -> None:
        # On a card too short to hold it, the tag hangs below.
        hanging = is_pile(place) and _is_short(placement.stacks[place].top, marking)
        _put(canvas, theme, _tagged_frame(marking, box.width, box.height, tag, hanging), box)

    for cell in placement.vacant[:parked]:
        frame(cell, Tag.PARK, RESERVE)
    if covers:
        top = len(placement.position.pile(source)) - 1
        frame(placement.span(source, top - covers, top), Tag.PARK if parked else Tag.FIRST, source)
        frame(placement.span(source, top - covers, top - covers), None, source)
    else:
        for move in moving.values() or line[-1:]:
            if subject := placement.find(move.card, move.source):
                frame(subject, Tag.MOVE, move.source)
    if target == RESERVE:
        for cell in placement.vacant[parked : parked + 1]:
            frame(cell, Tag.HERE, target)
    else:
        frame(placement.top(target) if is_pile(target) else layout.homes[target, card.suit], Tag.HERE, target)
    for place, label in placement.labels_of(line).items():
        box = layout.label_box(place)
        canvas.paint(HINT, _pill(box.width, box.height), box.x, box.y)
        layout.write_label(canvas, theme.well, label, place)


def mark_named(canvas: Canvas, placement: Placement, spots: tuple[Spot, ...]) -> None:
    """Marks each card that a reason names, and not its twin."""
    theme = placement.layout.theme
    for place, card, depth in spots:
        height = len(placement.position.pile(place)) - 1 - depth
        if box := placement.span(place, height, height) if is_pile(place) else placement.find(card, RESERVE):
            _put(canvas, theme, _brackets(theme, box.width, box.height), box)


def prepare_marks(layout: Layout) -> None:
    """Paints the marks for piles that are not squeezed, so that a tap seldom has to."""
    theme, marking, faces = layout.theme, layout.measures.marking, layout.measures.faces
    covered, top = faces.piles[0]
    for card in layout.rules.pack:
        _ghost(theme, card, top.width, marking.ghost_cap)
    for height in (marking.trace_height - 2, faces.reserve.height):
        _outline(theme, top.width, height)
    _frame(theme, top.width, covered.height, False)
    runs = (top.height + depth * covered.height for depth in range(4))
    for height in {faces.reserve.height, *(face.height for face in faces.homes.values()), *runs}:
        _ring(theme, top.width, height)
        for is_dashed in (False, True):
            _frame(theme, top.width, height, is_dashed)


def ring(canvas: Canvas, theme: Style, box: Box) -> None:
    _put(canvas, theme, _ring(theme, box.width, box.height), box)


def _is_short(face: Face, marking: Marking) -> bool:
    return face.height < face.top + face.cap + marking.tag_cap + 3


def _put(canvas: Canvas, theme: Style, mark: Pixels, box: Box) -> None:
    canvas.overlay(mark, box.x - BLEED, box.y - BLEED, theme.ground)


def _sheet(theme: Style, width: int, height: int) -> tuple[Canvas, Box]:
    canvas = Canvas.blank(theme.palette, width + 2 * BLEED, height + 2 * BLEED, theme.ground)
    return canvas, Box(BLEED, BLEED, width, height)


@lru_cache(maxsize=128)
def _ring(theme: Style, width: int, height: int) -> Pixels:
    canvas, box = _sheet(theme, width, height)
    corner = complex(box.x + width - 2, box.bottom - 2)
    canvas.stroke(theme.well, 2, box.outline(inset=0.5))
    canvas.fill(theme.well, arc(corner, 7.5))
    canvas.stroke(LAST, 3, box.outline(9, inset=-2))
    canvas.fill(LAST, arc(corner, 6))
    return canvas.pixels


@lru_cache(maxsize=128)
def _brackets(theme: Style, width: int, height: int) -> Pixels:
    """Draws a square bracket at each corner of a card, far enough out to clear a hint's frame."""
    canvas, box = _sheet(theme, width, height)
    is_squeezed = height < width * 0.4  # a large bracket would then hide this card's rank and its neighbour's
    (across, weight), down = (6, 4) if is_squeezed else (width / 6, 6), min(width / 4, height / 3)
    corners = [
        box.centre + x * (width / 2 + 3) + y * (height / 2) * 1j - path(x * across, 0, y * down * 1j)
        for x in (-1, 1)
        for y in (-1, 1)
    ]
    canvas.stroke(theme.well, weight * 1.5, *corners)
    canvas.stroke(AMBER, weight, *corners)
    return canvas.pixels


@per_language(128)
def _tagged_frame(marking: Marking, width: int, height: int, tag: Tag | None, hanging: bool) -> Pixels:
    canvas = _frame(marking.theme, width, height, tag in (Tag.PARK, Tag.FIRST)).copy()
    if tag:
        tag_height = marking.tag_cap + 5
        pill = Box(BLEED - 1, BLEED + height - (5 if hanging else tag_height - 2), width + 2, tag_height)
        canvas.paint(HINT, _pill(pill.width, pill.height), pill.x, pill.y)
        canvas.write(marking.theme.well, tag.word, pill.centre.real, pill.y + 3, marking.tag_cap, room=width - 2)
    return canvas.pixels


@lru_cache(maxsize=128)
def _frame(theme: Style, width: int, height: int, is_dashed: bool) -> Canvas:
    canvas, box = _sheet(theme, width, height)
    outline = box.outline(8, inset=-1)
    canvas.stroke(theme.well, 3, box.outline(inset=0.5))
    canvas.stroke(HINT, 4, *(dashes(outline, 16) if is_dashed else [outline]))
    return canvas


@cache
def _pill(width: int, height: int) -> Stencil:
    return fill(Box(0, 0, width, height).outline(6))


@cache
def _outline(theme: Style, width: int, height: int) -> Pixels:
    canvas, box = Canvas.blank(theme.palette, width, height, theme.ground), Box(0, 0, width, height)
    canvas.fill(theme.well, box.outline())
    canvas.stroke(LAST, 2, *dashes(box.outline(6, inset=1), 10))
    return canvas.pixels


@cache
def _ghost(theme: Style, card: Card, width: int, cap: int) -> Pixels:
    """Writes the name of a card that has just left its place."""
    width -= 2 * GHOST_INSET
    canvas = Canvas.blank(theme.palette, width, cap + 3, theme.well)
    paint_index(canvas, card, Ink(LAST, LAST), width, cap, 1)
    return canvas.pixels
