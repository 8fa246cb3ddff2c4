"""The rules of a game in four panels."""

from functools import cache

from engine.cards import Card
from engine.rules import Rules
from render.canvas import Box, Canvas
from render.cards import card_sprite
from render.layout import WIDTH, Layout, Stack
from render.layouts import layout_of
from render.shapes import ARROW, dashes, turn
from render.theme import GOLD, PAPER, inks

TOP, PANEL_HEIGHT, FOOT = 88, 124, 76
SOURCE_X, TARGET_X, TEXT_X = 22, 138, 232
SCORING = "A move home is free. Any other costs 1.", "The lower your score, the better."


@cache
def draw_lesson(rules: Rules, four_colours: bool) -> bytes:
    """How to play, as a PNG."""
    layout = layout_of(rules)
    theme, panels = layout.theme, layout.lesson(rules)
    canvas = layout.banner(TOP + len(panels) * PANEL_HEIGHT + FOOT)
    layout.write_title(canvas, rules.name, 14, 18, 32)
    for number, panel in enumerate(panels):
        box = Box(8, TOP + number * PANEL_HEIGHT, WIDTH - 16, PANEL_HEIGHT - 8)
        canvas.fill(theme.well, box.outline(12))
        canvas.write(GOLD, panel.heading, TEXT_X, box.y + 13, 24, align=0)
        for row, line in enumerate(panel.text.splitlines()):
            canvas.write(PAPER, line, TEXT_X, box.y + 51 + row * 31, 20, align=0)
        moving = _show(canvas, layout, panel.source, panel.source_label, SOURCE_X, box, four_colours)
        _show(canvas, layout, panel.target, panel.target_label, TARGET_X, box, four_colours)
        canvas.fill(GOLD, complex((moving.x + moving.width + TARGET_X) / 2, box.centre.imag) + ARROW * 30 * turn(90))
    for row, line in enumerate(SCORING):
        canvas.write(theme.label, line, WIDTH / 2, len(canvas.pixels) - FOOT + 6 + row * 32, 20)
    return canvas.png()


def _show(canvas: Canvas, layout: Layout, codes: str, label: str, x: int, panel: Box, four_colours: bool) -> Box:
    """Lay a little pile, or an empty place, in the middle of a panel's height."""
    theme, (covered, top), cards = layout.theme, layout.lesson_faces, codes.replace(">", "").split()
    count = max(len(cards), 1)
    y = round(panel.centre.imag - ((count - 1) * covered.height + top.height) / 2)
    box = Stack(x, y, covered.height, covered, top).span(0, count - 1, count)
    for depth, code in enumerate(cards):
        card, face = Card.parse(code), top if depth == count - 1 else covered
        sprite = card_sprite(face, card, inks(four_colours)[card.suit], code.endswith("*"), depth > 0)
        canvas.overlay(sprite, x, y + depth * covered.height, theme.table)
    if not cards:
        canvas.stroke(theme.label, 2, *dashes(box.outline(inset=1), 10))
    if label:
        canvas.write(theme.label, label.rstrip(" ↑↓"), box.centre.real, box.bottom + 7, 16)
    return box
