from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from engine.rules.cards import DECK
from render.emoji import draw_card_emoji
from render.parts.theme import inks
from tests.render.pictures import painted


def emoji(card, four_colours=False):
    return Image.open(BytesIO(draw_card_emoji(card, four_colours)))


@pytest.mark.parametrize("four_colours", [False, True])
def test_an_emoji_is_a_card_in_its_ink_with_clear_corners(four_colours):
    for card in DECK:
        picture = emoji(card, four_colours)
        assert (picture.format, picture.mode, picture.size) == ("PNG", "RGBA", (128, 128))
        pixels = np.asarray(picture)
        assert (pixels[0, 0, 3], pixels[-1, -1, 3], pixels[64, 64, 3]) == (0, 0, 255)
        assert painted(pixels[..., :3], inks(four_colours)[card.suit]).mean() > 0.15


def test_shape_alone_tells_any_two_apart_at_twenty_pixels():
    shapes = [np.asarray(emoji(card).resize((20, 20), Image.Resampling.BOX))[..., 2] < 128 for card in DECK]
    assert min((one != other).sum() for one, other in combinations(shapes, 2)) >= 10
