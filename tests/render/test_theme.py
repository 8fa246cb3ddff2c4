from itertools import combinations, product

import numpy as np
import pytest
from PIL import ImageColor

from render.families import FAMILIES
from render.parts.theme import GOLD, HINT, LAST, PAIRED_INKS, PAPER, Deck

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    channels = np.array(ImageColor.getrgb(colour)) / 255
    return np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def lab(colour, vision):
    xyz = XYZ @ np.clip(VISIONS[vision] @ linear(colour), 0, 1) / XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def distance(one, other, vision):
    return np.linalg.norm(lab(one, vision) - lab(other, vision))


def contrast(dark, light):
    return (XYZ[1] @ linear(light) + 0.05) / (XYZ[1] @ linear(dark) + 0.05)


def test_the_simulation_confuses_an_ordinary_red_and_green():
    assert distance("#c03020", "#508020", "deuteranopia") < 15 < distance("#c03020", "#508020", "typical")


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("deck", [Deck.FOUR_COLOURS, Deck.ALTERNATING])
def test_four_colours_stay_apart(vision, deck):
    assert min(distance(one.pip, other.pip, vision) for one, other in combinations(deck.inks, 2)) >= 30


def test_where_colours_alternate_the_ranks_are_classic_and_only_the_red_suits_are_warm():
    assert [ink.rank for ink in Deck.ALTERNATING.inks] == [ink.rank for ink in Deck.CLASSIC.inks]
    assert [linear(ink)[0] > 2 * max(linear(ink)[1:]) for ink in PAIRED_INKS] == [False, False, True, True]


@pytest.mark.parametrize("vision", VISIONS)
def test_gold_stands_out(vision):
    assert distance(GOLD, PAPER, vision) >= 20


def test_inks_and_labels_have_the_contrast_of_large_text():
    inks = {ink.pip for deck in Deck for ink in deck.inks}
    assert min(contrast(ink, paper) for ink, paper in product(inks, (PAPER, GOLD))) >= 3
    for family in FAMILIES.values():
        assert min(contrast(family.theme.ground, colour) for colour in (family.theme.label, HINT, LAST)) >= 3
