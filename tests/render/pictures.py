"""Games to draw, and reading pictures back."""

from functools import cache
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageColor

from engine.rules.catalogue import GAMES, MINI_BUFFALO_BILL, MINI_WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import cost_of, parse_line
from tests.games import reference

MINIS = MINI_WILDFLOWER, MINI_BUFFALO_BILL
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
    """A recorded win, a move a turn. A Mini has no record, and is small enough to be won by trial and error."""
    for record in reference("solved", rules.id):
        if record["verdict"] == "winnable":
            return Game.restore(rules, int(record["deal"]), ((), *((move,) for move in parse_line(record["line"]))))
    rng = Random(1)
    while True:
        game = Game.start(rules, rng.randrange(1, 10**6), autoplay=False)
        while game.turns < 60 and (lines := rules.decisions(game.position)):
            for move in min(lines, key=lambda line: cost_of(line) + rng.random()):
                game = game.play((move,), autoplay=False)
        if not game.position.cards_left:
            return game
