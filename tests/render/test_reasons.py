from dataclasses import replace

from engine.puzzles.puzzle import Theme
from render.board import draw_board
from render.families import layout_of
from render.parts.placement import Placement
from render.parts.theme import HINT
from render.reasons import THEME_NAMES
from render.scene import Scene
from tests.render.pictures import every_game, painted, rgb, within


@every_game
def test_every_copy_of_a_named_card_is_marked_and_nothing_else(rules):
    plain = Scene(rules, here := rules.deal(100001))
    named = (here.pile(1)[0], here.pile(rules.pile_count)[-1], *here.reserve[:1])
    placement = Placement(plain, layout_of(rules))
    boxes = [box for card, box in placement.reserve if card in named]
    for number, pile in enumerate(here.piles, 1):
        boxes += [placement.span(number, height, height) for height, card in enumerate(pile) if card in named]
    pink = painted(rgb(draw_board(replace(plain, named=named))), HINT) & ~painted(rgb(draw_board(plain)), HINT)
    assert all(within(pink, box, margin=4).sum() > 2 * box.width for box in boxes)
    for box in boxes:
        within(pink, box, margin=12)[:] = False
    assert not pink.any()


def test_every_theme_has_a_name():
    assert set(THEME_NAMES) == set(Theme)
