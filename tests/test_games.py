"""Each test is one step of "Adding a game" in docs/architecture.md."""

import pytest

from benchmarks import player, puzzlers
from engine.puzzles import families as puzzle_families
from engine.puzzles.starter import starter_puzzles
from engine.reasons.explaining import CASES
from engine.results import grading
from engine.results.findings import Difficulty
from engine.results.starter import starter_ratings
from engine.rules.catalogue import DAILY_GAMES, GAMES
from engine.rules.game import Game
from engine.solver import families as solvers
from play.game.lessons import SCRIPTS
from render import lesson, text
from render.board import draw_board
from render.families import FAMILIES
from render.scene import Scene
from render.table.art import LOOKS
from web import encoding

pytestmark = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


@pytest.fixture(scope="module")
def starters():
    return starter_ratings()


@pytest.fixture(scope="module")
def games_with_puzzles():
    return {puzzle.rules for puzzle in starter_puzzles()}


def test_its_family_is_listed_everywhere(rules):
    family = type(rules)
    assert solvers.family_of(rules)
    assert family in FAMILIES
    assert family in LOOKS
    assert family in SCRIPTS
    assert family in player._HABITS
    assert family in puzzlers.TASTES
    assert family in CASES
    assert puzzle_families.family_of(rules).weights
    assert family in map(type, DAILY_GAMES), "a lesson leads on to its family's daily"
    assert set(SCRIPTS[family].taps.split(";")) <= lesson.STEPS.keys()


def test_it_has_bands_of_par(rules):
    assert all(grading.pars_for(rules, difficulty) for difficulty in Difficulty)
    if rules in DAILY_GAMES:
        assert all(grading.daily_pars(rules, weekday) for weekday in range(7))


def test_it_has_starter_deals(rules, starters):
    assert rules.id in {rating.game for rating in starters}, f"run: python -m makers.starter_deals {rules.id}"


def test_it_has_starter_puzzles(rules, games_with_puzzles):
    assert rules in games_with_puzzles, f"run: python -m makers.starter_puzzles {rules.id}"


def test_it_can_be_shown_and_explained(rules, starters):
    opening = Game.start(rules, 1)
    wins = [rating for rating in starters if rating.game == rules.id][:1]
    won = [rules.replay(rules.deal(win.deal), win.solution.line) for win in wins]
    for position in (opening.position, *won):
        scene = Scene(rules, position, par=5)
        assert draw_board(scene) and rules.name in text.alt_text(scene) and text.text_board(scene)
    assert encoding.furniture(rules) and encoding.reaches(opening)
    for decision in rules.decisions(opening.position):
        assert all(say(rules, opening.position, decision) for say in (text.label, text.spoken))
        assert all(text.button_labels(rules, opening.position, [decision]))
    assert lesson.draw_lesson(rules, False)
    for text_board in (False, True):
        assert all(
            say(rules, text_board=text_board) for say in (lesson.in_words, lesson.first_words, lesson.button_key)
        )
