from engine.rules.catalogue import WILDFLOWER
from engine.rules.moves import parse_line
from render.board import draw_board
from render.scene import Scene
from tests.games import position


def test_a_hinted_sweep_marks_each_of_its_cards():
    here = position("KD 6H 5H|7H|AC|||", "8H", up=(0, 0, 4, 0))
    sweep = parse_line("5H-1-up 6H-1-up 7H-2-up 8H-r-up")
    parts = [sweep[start:end] for start, end in ((0, 1), (0, 2), (0, 3), (0, 4), (2, 4), (3, 4))]
    assert len({draw_board(Scene(WILDFLOWER, here, hint=part)) for part in parts}) == len(parts)
