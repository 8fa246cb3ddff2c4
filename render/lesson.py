"""The rules of a game in four panels, or in words."""

from functools import cache

from engine.cards import Card
from engine.rules import Rules
from render.drawing.canvas import Box, Canvas
from render.drawing.shapes import ARROW, dashes
from render.families import family_of
from render.parts.family import Family
from render.parts.layout import WIDTH, Stack
from render.parts.marks import ring
from render.parts.theme import GOLD, LAST, PAPER
from render.parts.words import Panel

TOP, PANEL_HEIGHT, FOOT = 88, 124, 76
LABEL_HEIGHT = 24
SOURCE_X, TARGET_X, TEXT_X = 26, 144, 234
SCORING = "A move home is free. Any other costs 1.", "The lower your score, the better."
# The guided wins, by the taps of their scripts.
STEPS = {
    "3S-5-4": "Send every card home to win. Free the\n3♣: put the 3♠ on a card one higher.",
    "3C-5-up": "Each suit goes home from its ace up,\nso the 3♣ can follow the 2♣.",
    "5H-r-5": "Any reserve card can be played, and\non any suit: put the 5♥ on the 6♠.",
    "4H-6-5": "Cards of one suit in order move as one:\ntake the 4♥ and the 3♥ onto the 5♥.",
    "2S-6-4": "Move the 2♠ off the A♦. Cards that\nyou cannot need go home by themselves.",
    "3D-3-up": "Going home is free. Any other move\nadds 1 to your score. Send the 3♦.",
    "4D-2-up": "The lowest score is best, and par is\nthe lowest possible. Send the 4♦.",
    "2H-2-5": "Put the 2♥ on the 3♥ to free the A♥,\nwhich will empty its pile.",
    "7C-3-2": "An empty pile takes any card. Move\nthe 7♣ there, and you have won.",
    "AH-5-up": "Send every card home to win. One row\ngoes up from the ace: send the A♥.",
    "5H-6-r 2H-6-up": "Only a fan's top card is free. Park\nthe 5♥ in a cell to reach the 2♥.",
    "3H-1-up": "Going home is free. Each card parked\nadds 1 to your score. Send the 3♥.",
    "9H-4-r 4H-4-up": "There are eight cells, and no way back\nonto a fan. Park the 9♥ for the 4♥.",
    "KH-3-down": "Each card has a twin, for a second row\ngoes down from the king: send the K♥.",
    "5H-r-up": "A parked card leaves its cell only for\nhome, and now the 5♥ is wanted.",
    "QH-2-down": "You choose which twin goes which\nway: send this Q♥ down.",
    "8H-1-r JH-1-down": "Par is the lowest possible score. Park\nthe 8♥ for the J♥, to win at par.",
}


def in_words(rules: Rules, *, text_board: bool) -> list[str]:
    """All that the picture says, a line for each point, from its title to the score."""
    panels = family_of(rules).words.lesson(rules, text_board)
    points = [f"{panel.heading}. {' '.join(panel.text.splitlines())}" for panel in panels]
    return [f"How to play {rules.name}.", *points, " ".join(SCORING)]


def first_words(rules: Rules, *, text_board: bool) -> str:
    """What a newcomer reads beside their first board: two lines on a phone."""
    return family_of(rules).words.first_words(text_board)


def button_key(rules: Rules, *, text_board: bool) -> str:
    """How to read the buttons."""
    return family_of(rules).words.button_key(text_board)


@cache
def draw_lesson(rules: Rules, four_colours: bool) -> bytes:
    """How to play, as a PNG."""
    family = family_of(rules)
    theme, panels = family.theme, family.words.lesson(rules, text_board=False)
    canvas = family.banner(TOP + len(panels) * PANEL_HEIGHT + FOOT)
    theme.write_title(canvas, rules.name, 14, 18, 32, room=theme.title_room)
    for number, panel in enumerate(panels):
        box = Box(8, TOP + number * PANEL_HEIGHT, WIDTH - 16, PANEL_HEIGHT - 8)
        canvas.fill(theme.well, box.outline(12))
        canvas.write(GOLD, panel.heading, TEXT_X, box.y + 13, 24, align=0)
        for row, line in enumerate(panel.text.splitlines()):
            canvas.write(PAPER, line, TEXT_X, box.y + 51 + row * 31, 20, align=0)
        _illustrate(canvas, family, panel, box, four_colours)
    for row, line in enumerate(SCORING):
        canvas.write(theme.label, line, WIDTH / 2, len(canvas.pixels) - FOOT + 6 + row * 32, 20)
    return canvas.png()


def _illustrate(canvas: Canvas, family: Family[Rules], panel: Panel, frame: Box, four_colours: bool) -> None:
    covered, top = family.lesson_faces.loose
    staying = panel.beneath.split()
    cards = staying + panel.moving.split()
    source = Stack(SOURCE_X, 0, covered.height, covered, top)
    source = _centred(source, len(cards), frame, labelled=any(panel.labels) and not staying)
    moving = source.span(len(staying), len(cards) - 1, len(cards))
    face = top if panel.foundation is None else family.lesson_faces.homes[panel.foundation]
    target = _centred(Stack(TARGET_X, 0, 0, face, face), 1, frame, labelled=any(panel.labels))
    place = target.span(0, 0, 1)
    if not panel.onto:
        canvas.stroke(family.theme.label, 2, *dashes(place.outline(inset=1), 10))
    for stack, codes in ((source, cards), (target, panel.onto.split())):
        gold = [Card.parse(code) for code in codes if code.endswith("*")]
        stack.lay_over(canvas, [Card.parse(code) for code in codes], gold, four_colours)
    ring(canvas, family.theme, moving)
    start, end = moving.centre + moving.width / 2, place.centre - place.width / 2
    canvas.fill(LAST, (start + end) / 2 + ARROW * 30j * (end - start) / abs(end - start))
    for label, box in zip(panel.labels, (moving, place), strict=True):
        if label:
            canvas.write(family.theme.label, label, box.centre.real, box.bottom + 9, 16)


def _centred(stack: Stack, count: int, frame: Box, labelled: bool) -> Stack:
    height = stack.span(0, count - 1, count).height + (LABEL_HEIGHT if labelled else 0)
    return stack._replace(y=round(frame.centre.imag - height / 2))
