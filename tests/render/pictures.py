"""Reading pictures back."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageColor

from engine.game import Game
from engine.moves import parse_line
from tests.games import reference


def rgb(data):
    return np.asarray(Image.open(BytesIO(data)).convert("RGB"))


def within(picture, box, margin=0):
    left, top = max(box.x - margin, 0), max(box.y - margin, 0)
    return picture[top : box.bottom + margin, left : box.x + box.width + margin]


def painted(picture, colour):
    return (picture == ImageColor.getrgb(colour)).all(axis=-1)


def won_game(rules):
    record = next(record for record in reference("solved", rules.id) if record["verdict"] == "winnable")
    return Game.restore(rules, int(record["deal"]), ((), *((move,) for move in parse_line(record["line"]))))
