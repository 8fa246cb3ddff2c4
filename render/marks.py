"""The last move and the hint. Each mark has a shape of its own as well as a colour."""

from functools import lru_cache

from engine.cards import Card
from engine.moves import RESERVE, Line
from render.canvas import Box, Canvas
from render.cards import paint_index
from render.palette import Colour, Pixels
from render.shapes import arc, dashes, path
from render.stencils import lettering
from render.table import Table
from render.theme import HINT, LAST, Theme

BLEED = 10  # how far a mark may reach beyond its card


def mark_last(canvas: Canvas, table: Table, line: Line) -> None:
    """A thin ring with a dot round each card that moved, and a dashed trace where it was."""
    theme = table.layout.theme
    for card, box in table.traces:
        canvas.overlay(_outline(theme, box.width, box.height), box.x, box.y, theme.table)
        canvas.overlay(_ghost(theme, card, box.width), box.x, box.y + (box.height - 16) // 2, theme.table)
    for box in dict.fromkeys(table.find(move.card, move.target) for move in line):
        if box:
            _put(canvas, theme, _ring(theme, box.width, box.height, LAST), box)


def mark_hint(canvas: Canvas, table: Table, line: Line) -> None:
    """Pointers at the card, HERE on its target, and dashes round the cards that must first be parked."""
    theme = table.layout.theme
    *first, (card, source, target) = line
    covers = len([move for move in first if move.source == source != RESERVE])
    parked = len([move for move in first if move.target == RESERVE])
    tags = [(box, "PARK") for box in table.vacant[:parked]]
    if covers:
        top = len(table.position.pile(source)) - 1
        tags.append((table.span(source, top - covers + 1, top), "PARK" if parked else "FIRST"))
        subject: Box | None = table.span(source, top - covers, top - covers)
    else:
        subject = table.find(card, source)
    if target > RESERVE:
        tags.append((table.top(target), "HERE"))
    else:
        tags.append((table.vacant[parked] if target == RESERVE else table.layout.home(card.suit, target), "HERE"))
    for box, word in tags:
        _put(canvas, theme, _tagged(theme, box.width, box.height, word), box)
    if subject:
        _put(canvas, theme, _ring(theme, subject.width, subject.height, HINT), subject)


def _put(canvas: Canvas, theme: Theme, mark: Pixels, box: Box) -> None:
    canvas.overlay(mark, box.x - BLEED, box.y - BLEED, theme.table)


def _sheet(theme: Theme, width: int, height: int) -> tuple[Canvas, Box]:
    return Canvas.blank(theme.palette, width + 2 * BLEED, height + 2 * BLEED, theme.table), Box(BLEED, BLEED, width, height)


@lru_cache(maxsize=96)
def _ring(theme: Theme, width: int, height: int, colour: Colour) -> Pixels:
    canvas, box = _sheet(theme, width, height)
    thickness = 5 if colour == HINT else 3
    outline = box.outline(8, inset=-1.5)
    for paint, grow in ((theme.well, 1.2), (colour, 0)):
        canvas.stroke(paint, thickness + 2 * grow, outline)
        if colour == HINT:
            pointer = path(-8 - 10j, 4, -8 + 10j) * (1 + grow / 7)
            y = 1j * (box.y + 15)
            canvas.fill(paint, box.x + y + pointer, box.x + width + y - pointer)
        else:
            canvas.fill(paint, arc(complex(box.centre.real, box.y - 1), 5 + grow))
    return canvas.pixels


@lru_cache(maxsize=32)
def _tagged(theme: Theme, width: int, height: int, word: str) -> Pixels:
    canvas, box = _sheet(theme, width, height)
    outline = box.outline(8, inset=-1)
    canvas.stroke(theme.well, 6, outline)
    canvas.stroke(HINT, 4, *([outline] if word == "HERE" else dashes(outline, 14)))
    label = lettering(word, 15)
    tag = Box(box.x + 3, box.y + max(height - 18, 32), width - 6, 21)
    if height < 42:
        tag = tag._replace(y=box.bottom + BLEED - 22)
    canvas.fill(theme.well, tag.outline(7, inset=-1))
    canvas.fill(HINT, tag.outline(6))
    canvas.paint(theme.well, label, box.centre.real, tag.y + 3)
    return canvas.pixels


@lru_cache(maxsize=8)
def _outline(theme: Theme, width: int, height: int) -> Pixels:
    canvas, box = Canvas.blank(theme.palette, width, height, theme.table), Box(0, 0, width, height)
    canvas.fill(theme.well, box.outline())
    canvas.stroke(LAST, 2, *dashes(box.outline(6, inset=1), 10))
    return canvas.pixels


@lru_cache(maxsize=128)
def _ghost(theme: Theme, card: Card, width: int) -> Pixels:
    canvas = Canvas.blank(theme.palette, width, 18, theme.table)
    inner = Canvas(theme.palette, canvas.pixels[:, 7:-7])
    inner.band(theme.well, 0, 18)
    paint_index(inner, card, LAST, width - 14, 15, 1)
    return canvas.pixels
