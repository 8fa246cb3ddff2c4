import random

import pytest

from engine.catalogue import BUFFALO_BILL, GAMES, WILDFLOWER
from engine.errors import AmbiguousMove, IllegalMove, Refusal, UnreadableMove
from engine.game import Game
from engine.moves import format_line, parse_line
from engine.typed import read_moves
from render.text import button_label, label, spoken
from tests.games import position, random_walk, reference

GARDEN = position("2C 7H|8S|KD TH|8D||", "QC 9S", up=(0, 0, 9, 0))
FANS = position("5C AH|AH|KS 3D|QC", "KD")


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("7h 8s", "7H-1-2"),
        ("  7H→8♠ ", "7H-1-2"),
        ("7♥️ on 8♠️", "7H-1-2"),
        ("\ufeff“7h-1-2”", "7H-1-2"),
        ("7H–1–2", "7H-1-2"),
        ("７ｈ\u00a0８ｓ", "7H-1-2"),
        ("7h to pile 4", "7H-1-4"),
        ("10♥ home", "TH-3-up"),
        ("th up", "TH-3-up"),
        ("10 of Hearts to the foundation", "TH-3-up"),
        ("ten of hearts home", "TH-3-up"),
        ("Queen of clubs to an empty pile", "QC-r-5"),
        ("qc", "QC-r-5"),
        ("qc-r-6", "QC-r-6"),
        ("7h 8s 10h home qc kd", "7H-1-2 TH-3-up QC-r-3"),
        ("7h 8s,\r\n10h home; then qc kd.", "7H-1-2 TH-3-up QC-r-3"),
    ],
)
def test_garden_moves_as_people_type_them(typed, line):
    assert format_line(read_moves(WILDFLOWER, GARDEN, typed)) == line


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("ah 2 home", "AH-2-up"),
        ("kd home", "KD-r-down"),
        ("3d cell ks down", "3D-3-r KS-3-down"),
        ("park qc", "QC-4-r"),
        ("qc to an empty cell", "QC-4-r"),
    ],
)
def test_fan_moves_as_people_type_them(typed, line):
    assert format_line(read_moves(BUFFALO_BILL, FANS, typed)) == line


@pytest.mark.parametrize(
    ("rules", "typed", "error", "reason"),
    [
        (WILDFLOWER, "", UnreadableMove, "no move"),
        (WILDFLOWER, "7x 8s", UnreadableMove, "`7x`"),
        (WILDFLOWER, "7h @everyone", UnreadableMove, "symbols"),
        (WILDFLOWER, "7h", AmbiguousMove, "7H-1-2` or `7H-1-4"),
        (WILDFLOWER, "9s 8s", IllegalMove, "one rank higher"),
        (WILDFLOWER, "2c 5", IllegalMove, "covered"),
        (WILDFLOWER, "7h 9", IllegalMove, "no pile 9"),
        (WILDFLOWER, "7h-2-4", IllegalMove, "not in that place"),
        (WILDFLOWER, "qc home", IllegalMove, "A♣ comes first"),
        (WILDFLOWER, "2h home", IllegalMove, "home already"),
        (WILDFLOWER, "7h reserve", IllegalMove, "Nothing ever goes"),
        (WILDFLOWER, "7h 8s, 9s 8d", IllegalMove, "Move 2 of 2"),
        (BUFFALO_BILL, "ah home", AmbiguousMove, "AH-1-up` or `AH-2-up"),
        (BUFFALO_BILL, "ks home", IllegalMove, "covered"),
        (BUFFALO_BILL, "qc 3", IllegalMove, "Nothing is ever placed"),
    ],
)
def test_bad_input_says_why(rules, typed, error, reason):
    with pytest.raises(error, match=reason):
        read_moves(rules, GARDEN if rules is WILDFLOWER else FANS, typed)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_what_the_bot_writes_can_be_typed_back(rules):
    rng = random.Random(3)
    for deal in range(1, 6):
        for here in random_walk(rules, deal, rng, 30):
            for move in rules.legal_moves(here):
                for written in (str(move), *(say(rules, here, (move,)) for say in (label, button_label, spoken))):
                    assert read_moves(rules, here, written) == (move,)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_whole_line_can_be_pasted_into_a_game_with_autoplay(rules):
    for record in reference("solved", rules.id)[:25]:
        if "line" in record:
            game = Game.start(rules, int(record["deal"]))
            line = read_moves(rules, game.position, record["line"], autoplay=True)
            assert not game.play(line).position.cards_left


def test_any_text_gives_a_legal_line_or_a_refusal():
    rng = random.Random(4)
    pieces = [
        *[
            "7h",
            "8s",
            "10",
            "♥",
            "ah",
            "kd",
            "qc",
            "home",
            "up",
            "down",
            "r",
            "cell",
            "empty",
            "1",
            "2",
            "26",
            "99",
            "0",
            "-",
            ",",
            "→",
            "of",
            "park",
            "²",
            "٣",
            "ſ",
            "İ",
            "`",
        ],
        " ",
        "\n",
        "\0",
    ]
    accepted = 0
    for _ in range(20_000):
        rules, here = rng.choice([(WILDFLOWER, GARDEN), (BUFFALO_BILL, FANS)])
        words = [
            rng.choice(pieces) if rng.random() < 0.95 else chr(rng.randrange(0x3000)) for _ in range(rng.randint(1, 5))
        ]
        try:
            line = read_moves(rules, here, rng.choice(["", " "]).join(words), autoplay=rng.random() < 0.5)
        except Refusal:
            continue
        assert rules.replay(here, parse_line(format_line(line))) == here.after(line)
        accepted += 1
    assert accepted > 100
