from dataclasses import replace

from engine.rules.moves import parse_line
from render.board import draw_board
from render.parts.theme import GOLD
from render.parts.victory import ribbon
from render.scene import Scene
from render.wording import Grade
from tests.render.pictures import emptied, every_game, painted, rgb


def test_no_ribbon_counts_the_moves_over_par():
    assert {ribbon(cost, 23) for cost in range(23, 100)} == {grade.headline for grade in Grade}
    assert ribbon(5, None) == Grade.WON.headline
    assert ribbon(21, 23) == "2 under par!"


@every_game
def test_a_perfect_win_has_the_most_gold_and_each_grade_looks_different(rules):
    won, close, perfect = (rgb(draw_board(Scene(rules, emptied(rules), cost, 20))) for cost in (27, 21, 20))
    assert painted(perfect, GOLD).sum() > max(painted(picture, GOLD).sum() for picture in (won, close))
    for plainer, finer in ((won, close), (close, perfect)):
        assert (plainer != finer).any(axis=-1).mean() > 0.05


@every_game
def test_a_win_marks_no_undo_and_shows_nothing_of_the_deal(rules):
    scene = Scene(rules, emptied(rules), 12, 10)
    assert draw_board(replace(scene, no_undo=True)) != draw_board(scene)
    assert draw_board(replace(scene, last=parse_line("7H-1-up"), four_colours=True)) == draw_board(scene)
