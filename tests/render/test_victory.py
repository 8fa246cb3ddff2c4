from dataclasses import replace

from engine.results.findings import Par
from engine.rules.moves import parse_line
from render.board import draw_board
from render.parts.theme import GOLD
from render.scene import Scene
from render.wording import praise
from tests.games import proven
from tests.render.pictures import emptied, every_game, painted, rgb


def test_only_a_proven_par_makes_a_win_perfect():
    assert [praise(cost, proven(23)) for cost in (23, 24, 40)] == ["A perfect game!", "Close to par!", "You won!"]
    unproven = [praise(cost, Par(23, is_proven=False)) for cost in (21, 23, 24, 40)]
    assert unproven == ["You beat my best!", "You matched my best!", "Close to my best!", "You won!"]
    assert praise(5, None) == "You won!"


@every_game
def test_a_perfect_win_has_the_most_gold_and_each_grade_looks_different(rules):
    won, close, perfect = (rgb(draw_board(Scene(rules, emptied(rules), cost, proven(20)))) for cost in (27, 21, 20))
    assert painted(perfect, GOLD).sum() > max(painted(picture, GOLD).sum() for picture in (won, close))
    for plainer, finer in ((won, close), (close, perfect)):
        assert (plainer != finer).any(axis=-1).mean() > 0.05


@every_game
def test_a_win_marks_no_undo_and_shows_nothing_of_the_deal(rules):
    scene = Scene(rules, emptied(rules), 12, proven(10))
    assert draw_board(replace(scene, no_undo=True)) != draw_board(scene)
    assert draw_board(replace(scene, last=parse_line("7H-1-up"), four_colours=True)) == draw_board(scene)
