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
from tests.games import proven
from web import encoding

pytestmark = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


@pytest.fixture(scope="module")
def starters():
    return starter_ratings()


@pytest.fixture(scope="module")
def games_with_puzzles():
    return {puzzle.rules for puzzle in starter_puzzles()}


LISTS = {
    "_FAMILIES in engine/solver/families.py": solvers._FAMILIES,
    "FAMILIES in render/families.py": FAMILIES,
    "LOOKS in render/table/art.py": LOOKS,
    "SCRIPTS in play/game/lessons.py": SCRIPTS,
    "FAMILIES in engine/puzzles/families.py, with its themes and weights": puzzle_families.FAMILIES,
    "CASES in engine/reasons/explaining.py": CASES,
    "DAILY_GAMES in engine/rules/catalogue.py, for its lesson to lead to": set(map(type, DAILY_GAMES)),
    "_HABITS in benchmarks/player.py": player._HABITS,
    "TASTES in benchmarks/puzzlers.py": puzzlers.TASTES,
}


def test_its_family_is_listed_everywhere(rules):
    missing = [name for name, listed in LISTS.items() if type(rules) not in listed]
    assert not missing, "\n".join([f"Add {type(rules).__name__} to:", *missing])


def test_each_tap_of_its_lesson_has_a_sentence_of_its_own(rules):
    taps = {family: set(script.taps.split(";")) for family, script in SCRIPTS.items()}
    own = taps.pop(type(rules), set())
    assert own <= lesson.STEPS.keys(), "Add them to STEPS in render/lesson.py."
    assert all(map(own.isdisjoint, taps.values())), "Another lesson has the same tap, so choose another deal."


def test_its_puzzles_have_weights(rules):
    assert any(puzzle_families.family_of(rules).weights), "run: python -m makers.puzzle_weights"


def test_it_has_bands_of_par(rules):
    assert all(grading.pars_for(rules, difficulty) for difficulty in Difficulty)
    if rules in DAILY_GAMES:
        assert all(grading.daily_pars(rules, weekday) for weekday in range(7))


def test_it_has_starter_deals(rules, starters):
    own = [rating.solution for rating in starters if rating.game == rules.id]
    grades = {grading.difficulty(rules, solution.cost, solution.optimal) for solution in own}
    assert grades == set(Difficulty), f"run: python -m makers.starter_deals {rules.id}"


def test_it_has_starter_puzzles(rules, games_with_puzzles):
    assert rules in games_with_puzzles, f"run: python -m makers.starter_puzzles {rules.id}"


def test_it_can_be_shown_and_explained(rules, starters):
    opening = Game.start(rules, 1)
    wins = [rating for rating in starters if rating.game == rules.id][:1]
    won = [rules.replay(rules.deal(win.deal), win.solution.line) for win in wins]
    for position in (opening.position, *won):
        scene = Scene(rules, position, par=proven(5))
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
