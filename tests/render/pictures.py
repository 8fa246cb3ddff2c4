"""Games to draw, and reading pictures back."""

from functools import cache
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from engine.rules.catalogue import GAMES, MINI_BUFFALO_BILL, MINI_FREECELL, MINI_WILDFLOWER
from engine.rules.game import Game
from stand_in.player import known_deals

MINIS = MINI_WILDFLOWER, MINI_BUFFALO_BILL, MINI_FREECELL
ALL_GAMES = tuple(dict.fromkeys((*GAMES.values(), *MINIS)))
every_game = pytest.mark.parametrize("rules", ALL_GAMES, ids=lambda rules: rules.id)


def rgb(data):
    return np.asarray(Image.open(BytesIO(data)).convert("RGB"))


def within(picture, box, margin=0):
    left, top = max(box.x - margin, 0), max(box.y - margin, 0)
    return picture[top : box.bottom + margin, left : box.x + box.width + margin]


def painted(picture, colour):
    return (picture == ImageColor.getrgb(colour)).all(axis=-1)


def emptied(rules):
    return rules.deal(1)._replace(piles=((),) * rules.pile_count, reserve=())


@cache
def won_game(rules):
    """A win of a starter deal, a move a turn."""
    rating = known_deals(rules.id)[0]
    return Game.restore(rules, rating.deal, ((), *((move,) for move in rating.solution.line)))
