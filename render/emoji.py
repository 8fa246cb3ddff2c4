"""Draws a card as an emoji, which Discord shows about 20 pixels tall beside a button's label."""

from io import BytesIO

import numpy as np
from PIL import Image

from engine.rules.base import Rules
from engine.rules.cards import CLUBS, RANK_FACES, Card
from render.drawing.shapes import OPEN_CLUB, PIPS, rounded
from render.drawing.stencils import SOLID, Stencil, fill, lettering
from render.families import family_of
from render.parts.theme import EDGE, PAPER, Deck

SIDE, RADIUS = 128, 20
BORDER = 3  # the border sets the card off from a button in Discord's light theme
RANK_CAP, RANK_WIDTH, PIP_SIZE = 80, 52, 59
TEN_CAP, TEN_WIDTH = 54, 80  # a 10 is too wide to stand beside the suit, so it stands above
RANK_MARGIN, PIP_CENTRE = 10, 91.5 + 91j


def deck_for(rules: Rules, four_colours: bool) -> Deck:
    return family_of(rules).theme.deck(four_colours)


def draw_card_emoji(card: Card, deck: Deck) -> bytes:
    """Returns a square PNG with clear corners. Rank and suit lie on the diagonal, where both can be largest."""
    picture, ink = Image.new("RGBA", (SIDE, SIDE), EDGE), deck.inks[card.suit]
    picture.paste(PAPER, (0, 0), _card_shape(BORDER))
    letters = RANK_FACES[card.rank - 1]
    cap, width = (RANK_CAP, RANK_WIDTH) if len(letters) == 1 else (TEN_CAP, TEN_WIDTH)
    rank = _mask(lettering(letters, cap, align=0))
    rank = rank.crop(rank.getbbox())
    picture.paste(ink.rank, (RANK_MARGIN, RANK_MARGIN), rank.resize((min(rank.width, width), rank.height)))
    parts = OPEN_CLUB if card.suit == CLUBS else PIPS[card.suit]
    suit = fill(*(PIP_CENTRE + PIP_SIZE * part for part in parts))
    picture.paste(ink.pip, (suit.x, suit.y), _mask(suit))
    picture.putalpha(_card_shape(0))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _card_shape(inset: int) -> Image.Image:
    shape = fill(rounded(inset, inset, SIDE - 2 * inset, SIDE - 2 * inset, RADIUS - inset))
    return _mask(shape).crop((-shape.x, -shape.y, SIDE - shape.x, SIDE - shape.y))


def _mask(stencil: Stencil) -> Image.Image:
    return Image.fromarray((stencil.cover * (255 / SOLID)).astype(np.uint8))
