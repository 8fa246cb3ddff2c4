from dataclasses import replace

from engine.rules.catalogue import BUFFALO_BILL, FREECELL, LITTLE_BILLIE, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.moves import parse_line
from render.families import family_of
from render.scene import Scene
from render.text import alt_text, text_board
from tests.games import position, proven
from tests.render.pictures import emptied, every_game


def test_the_last_turn_says_which_way_a_card_went_home():
    fans = text_board(Scene(BUFFALO_BILL, BUFFALO_BILL.deal(1), last=parse_line("5C-1-r AH-1-up KS-2-down")))
    assert "5 of clubs to the cells, ace of hearts up, king of spades down." in fans
    assert "ace of hearts home." in text_board(Scene(WILDFLOWER, WILDFLOWER.deal(1), last=parse_line("AH-1-up")))


def test_free_cells_are_counted():
    for rules, free in ((BUFFALO_BILL, 8), (MINI_BUFFALO_BILL, 6), (LITTLE_BILLIE, 0)):
        scene = Scene(rules, rules.deal(1))
        assert all(f" {free} free cells." in say(scene) for say in (text_board, alt_text))


def test_each_parked_card_is_named_with_the_letter_of_its_own_cell():
    moves = parse_line("6C-5-r 8H-5-r TC-8-r 8H-r-2")
    scene = Scene(FREECELL, FREECELL.deal(1).after(moves), last=moves[-1:]).seated(1, moves)
    for say in (text_board, alt_text):
        assert "Cell a: 6 of clubs. Cell c: 10 of clubs. 2 free cells." in say(scene)
    assert "Just played: 8 of hearts to column 2." in text_board(scene)


@every_game
def test_the_text_board_names_every_card_and_no_other(rules):
    board = text_board(Scene(rules, rules.deal(7)))
    wanted = [card for card, _ in rules.wanted(rules.deal(7))]
    assert all(board.count(card.name) == rules.pack.count(card) + wanted.count(card) for card in rules.pack)
    assert board.count(" of ") == len(rules.pack) + len(wanted)


def test_a_suit_of_the_mini_is_finished_at_seven():
    here = position("7S | | | | |", up=(7, 6, 7, 7))
    assert "Wanted next: 7 of spades. All clubs are home." in text_board(Scene(MINI_WILDFLOWER, here))


@every_game
def test_a_win_in_words_has_its_grade_and_its_mark(rules):
    scene = Scene(rules, emptied(rules), 11, proven(10))
    assert "Close to par!" in text_board(scene)
    assert "undo" not in alt_text(scene)
    assert "No undo" in alt_text(replace(scene, no_undo=True))


def test_a_row_with_no_move_cannot_be_read_as_a_move_between_two_columns():
    assert family_of(FREECELL).words.idle_rows(FREECELL)[-1] == "No move from column 7 or 8"
