from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from engine.rules.cards import DECK, Card
from engine.rules.catalogue import FREECELL, WILDFLOWER
from render.emoji import deck_for, draw_card_emoji
from render.parts.theme import BLACK, BLUE, RED, ROSE, TEAL, Deck
from tests.render.pictures import painted


def emoji(card, deck=Deck.CLASSIC):
    return Image.open(BytesIO(draw_card_emoji(card, deck)))


@pytest.mark.parametrize("deck", Deck)
def test_an_emoji_is_a_card_in_its_ink_with_clear_corners(deck):
    for card in DECK:
        picture = emoji(card, deck)
        assert (picture.format, picture.mode, picture.size) == ("PNG", "RGBA", (128, 128))
        pixels = np.asarray(picture)
        assert (pixels[0, 0, 3], pixels[-1, -1, 3], pixels[64, 64, 3]) == (0, 0, 255)
        assert np.any([painted(pixels[..., :3], ink) for ink in deck.inks[card.suit]], axis=0).mean() > 0.15


@pytest.mark.parametrize(
    ("rules", "code", "inks"),
    [(FREECELL, "8D", {RED, ROSE}), (FREECELL, "8C", {BLACK, BLUE}), (WILDFLOWER, "8D", {BLUE})],
)
def test_a_four_colour_rank_stays_red_or_black_only_where_those_alternate(rules, code, inks):
    pixels = np.asarray(emoji(Card.parse(code), deck_for(rules, four_colours=True)))[..., :3]
    assert {ink for ink in (BLACK, RED, BLUE, TEAL, ROSE) if painted(pixels, ink).any()} == inks


def test_shape_alone_tells_any_two_apart_at_twenty_pixels():
    shapes = [np.asarray(emoji(card).resize((20, 20), Image.Resampling.BOX))[..., 2] < 128 for card in DECK]
    assert min((one != other).sum() for one, other in combinations(shapes, 2)) >= 10
