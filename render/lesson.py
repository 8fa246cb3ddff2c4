"""Explains the rules of a game, in a picture of four panels or in words."""

import re

from engine.rules.base import Rules
from engine.rules.cards import Card
from language import Phrase, per_language, tr
from render.drawing.canvas import Box, Canvas
from render.drawing.shapes import ARROW, dashes
from render.drawing.stencils import lettering
from render.families import family_of
from render.parts.family import Family
from render.parts.layout import WIDTH, Stack
from render.parts.marks import ring
from render.parts.theme import GOLD, LAST, PAPER
from render.parts.words import Panel

TOP, HEADING_HEIGHT, LINE_HEIGHT, LABEL_HEIGHT, GAP = 88, 54, 31, 24, 8
FEWEST_LINES = 2  # a panel is at least this many lines tall, so that its cards fit
SOURCE_X, TARGET_X, TEXT_X = 26, 144, 234
TEXT_CAP, TEXT_ROOM, FOOT_ROOM, LABEL_ROOM = 20, WIDTH - 14 - TEXT_X, WIDTH - 24, 96
COUNTING = Phrase("Win in as few moves as you can."), Phrase("Sending a card home is free: it is not counted.")
# This is what a guided lesson says before each tap of its script.
STEPS = {
    # Note: This and the 24 steps of the lessons after it are each two lines of at most 42 letters.
    "3S-5-4": Phrase("Gold cards can go home next. Uncover\nthe 3♣: put the 3♠ on a card one higher."),
    "3C-5-up": Phrase("Send every card home to win. Each suit\ngoes up from its ace: send the 3♣."),
    "5H-r-5": Phrase("Any reserve card can be played, and\non any suit: put the 5♥ on the 6♠."),
    "4H-6-5": Phrase("Cards of one suit in order move as one:\ntake the 4♥ and the 3♥ onto the 5♥."),
    "2S-6-4": Phrase("Move the 2♠ off the A♦. Cards that\nyou cannot need go home by themselves."),
    "3D-3-up": Phrase("Sending a card home is free: it is not\ncounted as a move. Send the 3♦."),
    "4D-2-up": Phrase("Win in as few moves as you can. Par is\nthe fewest possible. Send the 4♦."),
    "2H-2-5": Phrase("Put the 2♥ on the 3♥ to free the A♥,\nwhich will empty its pile."),
    "7C-3-2": Phrase("An empty pile takes any card. Move\nthe 7♣ there, and you have won."),
    "AH-5-up": Phrase("Gold cards can go home next. Send\nevery card home to win. First, the A♥."),
    "5H-6-r 2H-6-up": Phrase("Only a fan's top card can move. Park\nthe 5♥ in a cell to reach the 2♥."),
    "3H-1-up": Phrase("Parking a card counts as a move, but\nsending one home is free. Send the 3♥."),
    "9H-4-r 4H-4-up": Phrase("There are eight cells, and no way back\nonto a fan. Park the 9♥ for the 4♥."),
    "KH-3-down": Phrase("One row goes up from the ace, and one\ndown from the king. Send the K♥."),
    "5H-r-up": Phrase("A parked card leaves its cell only for\nhome. The 5♥ is gold now, so send it."),
    "QH-2-down": Phrase("Each card has a twin. You choose which\ngoes up and which down. Send this Q♥."),
    "8H-1-r JH-1-down": Phrase("Par is the fewest moves that can win.\nPark the 8♥ for the J♥, to win at par."),
    "3C-3-up": Phrase("Aim for par, the fewest moves that win.\nGoing home is not a move: send the 3♣."),
    "4D-2-5": Phrase("A card goes on one a rank higher, of\nthe other colour. Put the 4♦ on the 5♣."),
    "3S-2-5": Phrase("A run in alternating colours moves as\none. Take the 3♠ and the 2♦ to the 4♦."),
    "6S-3-r": Phrase("Gold cards can go home next. Park the\n6♠ in a cell, to free the A♥."),
    "5S-6-r": Phrase("Park the 5♠ too. Cards that you\ncannot need go home by themselves."),
    "5S-r-6": Phrase("Each free cell lets a run be one card\nlonger. Free one: put the 5♠ on the 6♦."),
    "7H-1-r": Phrase("Send every card home to win, each suit\nfrom its ace. Park the 7♥ for the 3♥."),
    "4D-5-3": Phrase("An empty column takes any card. Move\nthe 4♦ there, and you have won."),
}


def in_words(rules: Rules, *, text_board: bool) -> list[str]:
    """Returns everything that the picture of the rules says, with a line for each point."""
    panels = family_of(rules).words.lesson(rules, text_board)
    points = [f"{panel.heading}. {panel.text}" for panel in panels]
    return [tr("How to play {game}.", game=rules.name), *points, " ".join(map(str, COUNTING))]


def first_words(rules: Rules, *, text_board: bool) -> str:
    """Returns the two lines that a newcomer reads beside their first board."""
    return family_of(rules).words.first_words(text_board)


def button_key(rules: Rules, *, text_board: bool) -> str:
    """Returns a sentence that explains the labels of the move buttons."""
    return family_of(rules).words.button_key(text_board)


@per_language()
def draw_lesson(rules: Rules, four_colours: bool) -> bytes:
    """Draws the rules as a PNG, which is as tall as its language needs."""
    family = family_of(rules)
    theme, panels = family.theme, family.words.lesson(rules, text_board=False)
    texts = [wrapped(panel.text, TEXT_ROOM) for panel in panels]
    heights = [HEADING_HEIGHT + max(len(lines), FEWEST_LINES) * LINE_HEIGHT for lines in texts]
    foot = [line for sentence in COUNTING for line in wrapped(sentence(), FOOT_ROOM)]
    canvas, y = family.banner(TOP + sum(heights) + (len(panels) + 2) * GAP + len(foot) * LINE_HEIGHT), TOP
    theme.write_title(canvas, rules.name, 14, 18, 32, room=theme.title_room)
    for panel, lines, height in zip(panels, texts, heights, strict=True):
        box = Box(GAP, y, WIDTH - 2 * GAP, height)
        canvas.fill(theme.well, box.outline(12))
        canvas.write(GOLD, panel.heading, TEXT_X, y + 13, 24, align=0, room=TEXT_ROOM)
        for row, line in enumerate(lines):
            canvas.write(PAPER, line, TEXT_X, y + 51 + row * LINE_HEIGHT, TEXT_CAP, align=0, room=TEXT_ROOM)
        _illustrate(canvas, family, panel, box, four_colours)
        y += height + GAP
    for row, line in enumerate(foot):
        canvas.write(theme.label, line, WIDTH / 2, y + 6 + row * LINE_HEIGHT, TEXT_CAP, room=FOOT_ROOM)
    return canvas.png()


def wrapped(text: str, room: int) -> list[str]:
    """Breaks text into as few lines as fit. Each sentence gets its own line if that needs no more lines."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and _fits(longer := f"{lines[-1]} {word}", room):
            lines[-1] = longer
        else:
            lines.append(word)
    sentences = re.split(r"(?<=\.) ", text)
    return sentences if len(sentences) <= len(lines) and all(_fits(each, room) for each in sentences) else lines


def _fits(line: str, room: int) -> bool:
    return lettering(line, TEXT_CAP, align=0).width <= room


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
            canvas.write(family.theme.label, label, box.centre.real, box.bottom + 9, 16, room=LABEL_ROOM)


def _centred(stack: Stack, count: int, frame: Box, labelled: bool) -> Stack:
    height = stack.span(0, count - 1, count).height + (LABEL_HEIGHT if labelled else 0)
    return stack._replace(y=round(frame.centre.imag - height / 2))
