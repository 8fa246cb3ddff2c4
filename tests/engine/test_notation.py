"""Typed moves in FreeCell, where they can name only places."""

import random

import pytest

from engine.errors import Refusal
from engine.rules.catalogue import FREECELL, MINI_FREECELL, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import RESERVE, format_line
from engine.rules.seats import seats_of
from engine.typed.playing import play_typed, read_moves
from tests.games import position, sloppy_game

HERE = position("KC 9H 8S 7H|TS|KD 8C|KH 3D|KS 6C||QD 5H|QH 9D", "JD 3S", up=(0, 2, 0, 2))


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        *((typed, "9H-1-2") for typed in ("12", "1 2", "1-2", "1>2", "1 -> 2", "1→2", "１２", "`12`.", "9h ts")),
        ("from column 1 to column 2", "9H-1-2"),
        ("13", "7H-1-3"),
        ("18", "8S-1-8"),
        *((typed, "9H-1-6") for typed in ("16", "1 6", "1 to 6", "1 empty", "9h empty", "9h to an empty column")),
        ("7h empty", "7H-1-6"),
        *((typed, "TS-2-r") for typed in ("2a", "2C", "2 d", "2 cell", "2 to cell c", "ts cell", "park 10s")),
        *((typed, "TS-2-r") for typed in ("ts c", "10s to b", "ts to cell D", "ts to an empty cell", "ts free cell")),
        *((typed, "3S-r-up") for typed in ("bh", "B H", "b home", "cell b home", "3s home", "3s from cell b home")),
        *((typed, "JD-r-6") for typed in ("a6", "a to 6", "cell a to column 6", "jd empty")),
        ("4h", "3D-4-up"),
        ("5h 6c", "5H-7-5"),
        ("5h 6c, 2a", "5H-7-5 TS-2-r"),
        ("4h; 5h 6c.", "3D-4-up 5H-7-5"),
        ("5h to 5", "5H-7-5"),
        ("5h empty", "5H-7-6"),
        ("5c, 7d", "6C-5-r 5H-7-r"),
        ("12 4h\nbh; 3d d6", "9H-1-2 3D-4-up 3S-r-up 8C-3-r 8C-r-6"),
        ("7c 5d 16", "5H-7-r 6C-5-r 7H-1-6"),
    ],
)
def test_moves_as_players_of_freecell_type_them(typed, line):
    assert format_line(read_moves(FREECELL, HERE, typed)) == line


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("19", "no column 9"),
        ("61", "Column 6 is empty"),
        ("6a", "Column 6 is empty"),
        ("11", "in column 1 already"),
        ("c1", "Cell c is empty"),
        ("ab", "J♦ is in a cell already"),
        ("ah", "J♦ cannot go home yet.*If you meant A♥"),
        ("5h", "6♣ cannot go home yet.*If you meant 5♥"),
        ("23", "10♠ cannot go on 8♣"),
        ("7c 5d 2a", "Move 3 of 3: All the cells are full"),
        ("7c 5d 12", "9♥ run has 3 cards, and only 2 cards can move"),
        ("jd empty, 9d empty", "No column is empty"),
        ("9h cell", "a cell holds only one card"),
        ("2x", "Or name two places"),
        *((typed, "^Type `undo` by itself.$") for typed in ("undo undo", "2a, undo", "undo 2")),
    ],
)
def test_a_refusal_names_its_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_moves(FREECELL, HERE, typed)


def test_other_games_have_no_such_notation():
    with pytest.raises(Refusal, match=r"what goes where(?!.*two places)"):
        read_moves(WILDFLOWER, WILDFLOWER.deal(1), "53")


@pytest.mark.parametrize("rules", [FREECELL, MINI_FREECELL], ids=lambda rules: rules.id)
def test_a_letter_means_the_cell_that_the_board_shows(rules):
    rng, tried = random.Random(1), 0
    for deal in range(1, 200):
        game = sloppy_game(rules, deal, rng, rng.randint(3, 30))
        for move in rules.legal_moves(game.position):
            if move.source == RESERVE:
                typed = "abcd"[seats_of(game).index(move.card)] + ("h" if move.goes_home else str(move.target))
                assert play_typed(game, typed, autoplay=True).steps[-1][0] == move
                tried += 1
    assert tried > 10


def test_a_move_that_autoplay_made_may_still_be_typed():
    game = Game.start(FREECELL, 1)
    assert play_typed(game, "6a 6b 6h 6h bh", autoplay=True).steps == play_typed(game, "6a 6b", autoplay=True).steps
