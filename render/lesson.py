"""The rules of a game in four panels, or in words."""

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
FEWEST_LINES = 2  # which leave room for a panel's cards
SOURCE_X, TARGET_X, TEXT_X = 26, 144, 234
TEXT_CAP, TEXT_ROOM, FOOT_ROOM, LABEL_ROOM = 20, WIDTH - 14 - TEXT_X, WIDTH - 24, 96
SCORING = Phrase("A move home is free. Any other costs 1."), Phrase("The lower your score, the better.")
# The guided wins, by the taps of their scripts.
STEPS = {
    # Note: This and the 16 steps of the lessons after it are each two lines of at most 40 letters.
    "3S-5-4": Phrase("Send every card home to win. Free the\n3♣: put the 3♠ on a card one higher."),
    "3C-5-up": Phrase("Each suit goes home from its ace up,\nso the 3♣ can follow the 2♣."),
    "5H-r-5": Phrase("Any reserve card can be played, and\non any suit: put the 5♥ on the 6♠."),
    "4H-6-5": Phrase("Cards of one suit in order move as one:\ntake the 4♥ and the 3♥ onto the 5♥."),
    "2S-6-4": Phrase("Move the 2♠ off the A♦. Cards that\nyou cannot need go home by themselves."),
    "3D-3-up": Phrase("Going home is free. Any other move\nadds 1 to your score. Send the 3♦."),
    "4D-2-up": Phrase("The lowest score is best, and par is\nthe lowest possible. Send the 4♦."),
    "2H-2-5": Phrase("Put the 2♥ on the 3♥ to free the A♥,\nwhich will empty its pile."),
    "7C-3-2": Phrase("An empty pile takes any card. Move\nthe 7♣ there, and you have won."),
    "AH-5-up": Phrase("Send every card home to win. One row\ngoes up from the ace: send the A♥."),
    "5H-6-r 2H-6-up": Phrase("Only a fan's top card is free. Park\nthe 5♥ in a cell to reach the 2♥."),
    "3H-1-up": Phrase("Going home is free. Each card parked\nadds 1 to your score. Send the 3♥."),
    "9H-4-r 4H-4-up": Phrase("There are eight cells, and no way back\nonto a fan. Park the 9♥ for the 4♥."),
    "KH-3-down": Phrase("Each card has a twin, for a second row\ngoes down from the king: send the K♥."),
    "5H-r-up": Phrase("A parked card leaves its cell only for\nhome, and now the 5♥ is wanted."),
    "QH-2-down": Phrase("You choose which twin goes which\nway: send this Q♥ down."),
    "8H-1-r JH-1-down": Phrase("Par is the lowest possible score. Park\nthe 8♥ for the J♥, to win at par."),
}


def in_words(rules: Rules, *, text_board: bool) -> list[str]:
    """All that the picture says, a line for each point, from its title to the score."""
    panels = family_of(rules).words.lesson(rules, text_board)
    points = [f"{panel.heading}. {panel.text}" for panel in panels]
    return [tr("How to play {game}.", game=rules.name), *points, " ".join(map(str, SCORING))]


def first_words(rules: Rules, *, text_board: bool) -> str:
    """What a newcomer reads beside their first board: two lines on a phone."""
    return family_of(rules).words.first_words(text_board)


def button_key(rules: Rules, *, text_board: bool) -> str:
    """How to read the buttons."""
    return family_of(rules).words.button_key(text_board)


@per_language()
def draw_lesson(rules: Rules, four_colours: bool) -> bytes:
    """How to play, as a PNG. It grows as tall as its language needs."""
    family = family_of(rules)
    theme, panels = family.theme, family.words.lesson(rules, text_board=False)
    texts = [wrapped(panel.text, TEXT_ROOM) for panel in panels]
    heights = [HEADING_HEIGHT + max(len(lines), FEWEST_LINES) * LINE_HEIGHT for lines in texts]
    foot = [line for sentence in SCORING for line in wrapped(sentence(), FOOT_ROOM)]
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
    """In as few lines as fit, and with a line for each sentence if that takes no more."""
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
