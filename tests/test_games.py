import pytest

from engine.catalogue import GAMES
from engine.game import Game
from engine.solver import families as solvers
from engine.starter import starter_ratings
from render import families as looks
from render import lesson, text
from render.board import draw_board
from render.scene import Scene


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_game_has_all_its_parts(rules):
    rating = next(rating for rating in starter_ratings() if rating.game == rules.id)
    opening = Game.start(rules, rating.deal)
    assert solvers.family_of(rules) and looks.family_of(rules)
    for position in (opening.position, rules.replay(rules.deal(rating.deal), rating.solution.line)):
        scene = Scene(rules, position, par=rating.par)
        assert draw_board(scene) and rules.name in text.alt_text(scene) and text.text_board(scene)
    for decision in rules.decisions(opening.position):
        assert all(say(rules, opening.position, decision) for say in (text.label, text.spoken))
        assert all(text.button_labels(rules, opening.position, [decision]))
    assert lesson.draw_lesson(rules, False)
    for text_board in (False, True):
        assert all(
            say(rules, text_board=text_board) for say in (lesson.in_words, lesson.first_words, lesson.button_key)
        )
    assert text.share_strip(rules, 5, 5, True) != text.share_strip(rules, 5, 5, False)
