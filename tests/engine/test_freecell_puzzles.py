"""FreeCell's own themes and traps, each held against exhaustive search or a plain reading of the line."""

import pytest

from engine.puzzles.families import family_of
from engine.puzzles.puzzle import Theme
from engine.puzzles.themes import theme_of
from engine.rules.catalogue import FREECELL, MINI_FREECELL
from engine.rules.moves import RESERVE, Move, cost_of, is_pile, parse_line
from engine.solver.composing import forks_of, play_out
from engine.solver.solving import can_win_for
from tests.engine.test_puzzles import is_within, smallest, stocked, taps_along
from tests.games import position

OWN_THEMES = {Theme.FREE_A_CELL, Theme.ROOM_FOR_A_RUN, Theme.SAVE_A_CELL, Theme.EMPTY_COLUMN, Theme.PARKING}
both_games = pytest.mark.parametrize("rules", [FREECELL, MINI_FREECELL], ids=lambda rules: rules.id)


def paid_along(puzzle):
    return [(here, move, left) for here, (move,), left in taps_along(puzzle) if not move.goes_home]


def misses(puzzle, here, move, left):
    return move in puzzle.rules.paid_moves(here) and not is_within(puzzle.rules, here.after([move]), left - 1)


def covers_a_lower_card(here, move):
    """Whether the card lies on a lower one, and cannot simply go home."""
    pile = here.pile(move.source) if is_pile(move.source) else (move.card,)
    beneath = pile[: pile.index(move.card)]
    return move.card.rank > here.up[move.card.suit] + 1 and any(under.rank < move.card.rank for under in beneath)


def frees_a_cell(puzzle):
    return any(len(here.after([move]).reserve) < len(here.reserve) for here, move, _ in paid_along(puzzle))


def makes_room_for_a_run(puzzle):
    start = puzzle.game.position
    most = (puzzle.rules.cells - len(start.reserve) + 1) * 2 ** start.piles.count(())
    moves = [(here, move) for here, move, _ in paid_along(puzzle) if is_pile(move.source)]
    return any(len(here.pile(move.source)) - len(here.after([move]).pile(move.source)) > most for here, move in moves)


def saves_a_cell(puzzle):
    return any(
        misses(puzzle, here, Move(move.card, move.source, RESERVE), left) for here, move, left in paid_along(puzzle)
    )


def needs_a_cleared_column(puzzle):
    for here, move, left in paid_along(puzzle):
        if is_pile(move.target) and puzzle.game.position.pile(move.target) and not here.pile(move.target):
            own = [other for other in puzzle.rules.paid_moves(here) if other.card == move.card]
            elsewhere = [other for other in own if other.target == RESERVE or here.pile(other.target)]
            if all(misses(puzzle, here, other, left) for other in elsewhere):
                return True
    return False


def has_a_wrong_card_to_park(puzzle):
    return any(
        move.target == other.target == RESERVE
        and covers_a_lower_card(here, other)
        and misses(puzzle, here, other, left)
        for here, move, left in paid_along(puzzle)
        for other in puzzle.rules.paid_moves(here)
    )


@pytest.mark.parametrize(
    ("theme", "check"),
    [
        (Theme.FREE_A_CELL, frees_a_cell),
        (Theme.ROOM_FOR_A_RUN, makes_room_for_a_run),
        (Theme.SAVE_A_CELL, saves_a_cell),
        (Theme.EMPTY_COLUMN, needs_a_cleared_column),
        (Theme.PARKING, has_a_wrong_card_to_park),
    ],
)
def test_a_puzzle_has_the_first_theme_that_holds(theme, check):
    later = list(Theme)[list(Theme).index(theme) + 1 :]
    for themes, expected in (([theme], True), (later, False)):
        puzzles = smallest([puzzle for puzzle in stocked(MINI_FREECELL) if puzzle.themes[0] in themes], 3)
        assert {check(puzzle) for puzzle in puzzles} == {expected}


@both_games
def test_the_stock_has_every_theme_of_freecell_and_none_that_speaks_of_another_game(rules):
    themes = {puzzle.themes[0] for puzzle in stocked(rules)}
    assert themes >= OWN_THEMES
    assert themes.isdisjoint({Theme.BRIDGE, Theme.EMPTY_PILE, Theme.DEEP_DIG, Theme.RIGHT_TWIN})


@both_games
def test_the_starter_puzzles_have_todays_themes(rules):
    for puzzle in stocked(rules)[::40]:
        assert (theme_of(rules, forks_of(play_out(puzzle.game, puzzle.line))),) == puzzle.themes


@both_games
def test_every_puzzle_has_a_wrong_move_that_looks_useful(rules):
    for puzzle in stocked(rules)[::20]:
        assert any(
            can_win_for(rules, here.after(tap), left - cost_of(tap)) is False
            for here, _, left in taps_along(puzzle)
            for tap in rules.decisions(here)
            if tap[0].goes_home or covers_a_lower_card(here, tap[0])
        )


def test_the_appeal_of_parking_does_not_depend_on_the_last_column():
    parking, appeal = parse_line("7H-1-r"), family_of(FREECELL).appeal
    assert len({appeal(position(f"5H 7H|{last}"), parking) for last in ("", "6H", "KS")}) == 1
