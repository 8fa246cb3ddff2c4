from dataclasses import replace
from io import BytesIO
from itertools import chain
from random import Random

import numpy as np
import pytest
from PIL import Image

from engine.results.findings import Par
from engine.rules.cards import DECK, Card
from engine.rules.catalogue import (
    BUFFALO_BILL,
    FREECELL,
    LITTLE_BILLIE,
    MINI_BUFFALO_BILL,
    MINI_FREECELL,
    MINI_WILDFLOWER,
    WILDFLOWER,
)
from engine.rules.game import Game
from engine.rules.moves import DOWN, RESERVE, UP, Move, parse_line
from engine.rules.spots import spots_in
from render.board import draw_board, paint_board, warm_up
from render.families import layout_for, layout_of
from render.parts.layout import WIDTH
from render.parts.placement import Placement
from render.parts.sprites import card_sprite
from render.parts.theme import AMBER, BLACK, GOLD, HINT, LAST, PAPER, Deck, Ink
from render.scene import Scene
from tests.games import position, proven
from tests.render.pictures import ALL_GAMES, MINIS, emptied, every_game, painted, rgb, within

PHONE_WIDTH = 277
TALLEST = {
    WILDFLOWER: "2C 9D 4S JD 3C KH QS JH TC 9S 8H 7D 6C 5S 4H 3D 2S AH",
    MINI_WILDFLOWER: "2C 4D 3S 7H 6S 5D 4C 3H 2S AD",
    FREECELL: "9C 9D 8S JD TD QC KH QS JH TC 9H 8C 7D 6C 5H 4S 3D 2S AH",
    MINI_FREECELL: "6S 5C 4D 6D 7H 6C 5D 4C 3H 2S AD",
}


def played_scenes(rules, seed, turns=30):
    rng = Random(seed)
    game = Game.start(rules, rng.randrange(1, 10**9), autoplay=seed % 2 == 0)
    for _ in range(turns):
        lines = rules.decisions(game.position) + [(move,) for move in rules.legal_moves(game.position)[-1:]]
        hint = rng.choice(lines) if lines else ()
        scene = Scene(rules, game.position, game.cost, proven(20), game.steps[-1], hint, four_colours=seed % 3 == 0)
        yield scene.seated(game.deal, game.moves)
        if not hint:
            return
        game = game.play(hint, autoplay=seed % 2 == 0)


def with_a_pile(rules, codes):
    return position(" ".join(codes) + " | 7C" + " |" * (rules.pile_count - 2))


def placed(scene):
    return Placement(scene, layout_for(scene))


def pile_faces(layout):
    return set(chain(*layout.measures.faces.piles))


def shown_cards(scene):
    placement = placed(scene)
    for number, pile in enumerate(scene.position.piles, 1):
        for depth, card in enumerate(pile):
            stack = placement.stacks[number]
            yield card, placement.span(number, depth, depth), stack.top if depth == len(pile) - 1 else stack.covered
    for card, box in placement.reserve:
        yield card, box, placement.layout.measures.faces.reserve


def assert_readable(scene, least=0.97):
    """Every card's rank and suit are in the picture, in their place, and next to nothing lies on them."""
    picture, shown = rgb(draw_board(scene)), list(shown_cards(scene))
    assert len(shown) == scene.position.cards_left
    for card, box, face in shown:
        ink = face.theme.deck(scene.four_colours).inks[card.suit]
        sprite = face.theme.palette.colours[card_sprite(face, card, ink, False, False)]
        rows = face.top + face.cap
        for colour in set(ink):
            expected = painted(sprite[:rows], colour)
            found = painted(within(picture, box._replace(height=rows)), colour)
            assert (found & expected).sum() >= least * expected.sum(), card


@every_game
def test_boards_keep_one_size_and_stay_small(rules):
    won = emptied(rules)
    scenes = [scene for seed in range(4) for scene in played_scenes(rules, seed)]
    scenes += [Scene(rules, won, 2888, par and proven(par), no_undo=True) for par in (None, 28, 2887, 2888, 2999)]
    boards = list(map(draw_board, scenes))
    ((width, height),) = {Image.open(BytesIO(board)).size for board in boards}
    assert 7 / 11 <= height / width < (0.9 if rules in MINIS else 1.15)
    assert max(map(len, boards)) <= 70_000


@every_game
def test_marks_never_hide_a_card(rules):
    for seed in range(2):
        for scene in played_scenes(rules, seed, turns=20):
            assert_readable(scene)


@pytest.mark.parametrize("rules", TALLEST, ids=lambda rules: rules.id)
@pytest.mark.parametrize("last", ["", "7C-1-2"])
def test_piles_of_every_height_are_readable_and_their_marks_are_whole(rules, last):
    cards = TALLEST[rules].split()
    # A pile that a card has just left is one short of the tallest.
    for count in range(1, len(cards) + (not last)):
        hint = parse_line(f"{cards[count - 1]}-1-3")
        scene = Scene(rules, with_a_pile(rules, cards[:count]), last=parse_line(last), hint=hint)
        assert_readable(scene)
        bottom_row = rgb(draw_board(scene))[-1]
        assert not (painted(bottom_row, HINT) | painted(bottom_row, LAST) | painted(bottom_row, PAPER)).any()


@pytest.mark.parametrize("rules", TALLEST, ids=lambda rules: rules.id)
def test_a_card_that_a_reason_names_can_be_read_in_the_tallest_pile(rules):
    here = with_a_pile(rules, TALLEST[rules].split())
    for spot in list(spots_in(here))[::3]:
        scene = Scene(rules, here, named=(spot,))
        assert_readable(scene, least=0.9)
        assert within(painted(rgb(draw_board(scene)), AMBER), placed(scene).find(spot.card, spot.place), 4).any()


def test_every_rank_is_nine_points_tall_on_a_phone_and_eleven_in_a_mini():
    for layout in map(layout_of, ALL_GAMES):
        faces = layout.measures.faces
        for face in (*pile_faces(layout), faces.reserve, *faces.homes.values()):
            sprite = face.theme.palette.colours[card_sprite(face, Card.parse("KS"), Ink(BLACK, BLACK), False, False)]
            rows = painted(sprite[: face.top + face.cap + 2, :20], BLACK).any(axis=1).sum()
            assert rows * PHONE_WIDTH / WIDTH >= (11 if layout.rules in MINIS else 9)


def test_shape_alone_tells_every_card_apart():
    for layout in map(layout_of, ALL_GAMES):
        for face in pile_faces(layout):
            indices = {
                card_sprite(face, card, Ink(BLACK, BLACK), False, True)[: face.top + face.cap].tobytes()
                for card in DECK
            }
            assert len(indices) == len(DECK)


@every_game
def test_just_the_wanted_cards_are_gold(rules):
    for scene in played_scenes(rules, 2, turns=8):
        picture, wanted = rgb(draw_board(scene)), {card for card, _ in rules.wanted(scene.position)}
        for card, box, _ in shown_cards(scene):
            face = within(picture, box)
            assert (painted(face, GOLD).sum() > painted(face, PAPER).sum()) == (card in wanted)


def puzzle_with(rules, count):
    """Full fans, chosen at random from a deal."""
    dealt, kept = rules.deal(count), Random(count).sample(range(rules.pile_count), count)
    return dealt._replace(piles=tuple(fan if n in kept else () for n, fan in enumerate(dealt.piles)), reserve=())


@pytest.mark.parametrize("rules", [BUFFALO_BILL, LITTLE_BILLIE], ids=lambda rules: rules.id)
@pytest.mark.parametrize("count", [1, 6, 7, 12, 13, 16, 17, 21, 22, 24])
def test_a_puzzle_shows_only_its_fans_and_they_hold_still(rules, count):
    start = puzzle_with(rules, count)
    scene, usual = Scene(rules, start, puzzle_start=start), Scene(rules, start)
    stacks = placed(scene).stacks
    assert list(stacks) == [number for number, fan in enumerate(start.piles, 1) if fan]
    assert rgb(draw_board(scene)).shape == rgb(draw_board(usual)).shape
    assert all(stack.top.cap > placed(usual).stacks[1].top.cap for stack in stacks.values()) == (count <= 21)
    assert_readable(scene)
    for number in stacks:  # it bears the number that it has on the whole board
        here, there = (
            within(paint_board(s).pixels, placed(s).layout.label_box(placed(s).span(number, 0, 0)))
            for s in (scene, usual)
        )
        assert np.array_equal(here, there)
    first = min(stacks)
    for card in reversed(start.pile(first)):
        move = (Move(card, first, RESERVE),)
        assert_readable(replace(scene, hint=move))
        scene = replace(scene, position=scene.position.after(move), last=move)
        assert placed(scene).stacks == stacks
        assert_readable(scene)


def test_a_puzzle_leaves_no_trace_at_a_fan_that_was_emptied_before_it_began():
    start = position("5H |" + " | 6H" * 2 + " |" * 22, "7H")
    scene = Scene(BUFFALO_BILL, start, last=parse_line("7H-2-r"), puzzle_start=start)
    assert not placed(scene).traces
    assert_readable(scene)


@pytest.mark.parametrize("rules", [WILDFLOWER, FREECELL, *MINIS], ids=lambda rules: rules.id)
def test_other_puzzles_keep_their_whole_board(rules):
    start = puzzle_with(rules, 3)
    assert draw_board(Scene(rules, start, puzzle_start=start)) == draw_board(Scene(rules, start))


def test_foundations_show_their_top_cards():
    here = BUFFALO_BILL.deal(1)._replace(up=(0, 4, 0, 0), down=(0, 0, 3, 0))
    canvas, layout = paint_board(Scene(BUFFALO_BILL, here)), layout_of(BUFFALO_BILL)
    for card, foundation in ((Card.parse("4S"), UP), (Card.parse("JH"), DOWN)):
        sprite = card_sprite(layout.measures.faces.homes[foundation], card, Deck.CLASSIC.inks[card.suit], False, False)
        assert np.array_equal(within(canvas.pixels, layout.homes[foundation, card.suit]), sprite)


def test_the_reserve_is_sorted_and_keeps_the_place_of_a_card_that_left():
    placement = placed(Scene(WILDFLOWER, position("8S 7H | | | | |", "KD 2C 9S"), last=parse_line("7H-r-1")))
    by_place = sorted(placement.reserve + placement.traces, key=lambda entry: (entry[1].y, entry[1].x))
    assert [card.code for card, _ in by_place] == ["2C", "7H", "9S", "KD"]


def after_parking(line):
    moves = parse_line(line)
    return Scene(FREECELL, FREECELL.deal(1).after(moves), last=moves[-1:]).seated(1, moves)


def test_a_parked_card_keeps_its_cell_and_the_next_takes_the_first_free_one():
    a, b, c, d = layout_of(FREECELL).measures.reserve
    left = placed(after_parking("6C-5-r 8H-5-r TC-8-r 6S-1-r 8H-r-2"))
    assert [(card.code, box) for card, box in left.traces] == [("8H", b)]
    assert {card.code: box for card, box in left.reserve} == {"6C": a, "TC": c, "6S": d}
    refilled = placed(after_parking("6C-5-r 8H-5-r TC-8-r 8H-r-2 2H-3-r"))
    assert {card.code: box for card, box in refilled.reserve} == {"6C": a, "2H": b, "TC": c}


@pytest.mark.parametrize(("hint", "framed", "lettered"), [("2H-3-r", 1, None), ("TC-r-2", 2, 2)])
def test_a_hint_marks_the_cell_that_a_card_will_take_or_leave(hint, framed, lettered):
    scene = replace(after_parking("6C-5-r 8H-5-r TC-8-r 8H-r-2"), hint=parse_line(hint))
    layout, marked = layout_of(FREECELL), painted(rgb(draw_board(scene)), HINT)
    for number, cell in enumerate(layout.measures.reserve):
        assert within(marked, cell, margin=-4).any() == (number == framed)
        assert within(marked, layout.label_box(cell), margin=-3).any() == (number == lettered)


def test_the_last_move_is_marked_at_both_ends():
    scene = Scene(WILDFLOWER, position("8S 7H | 2C | KD | | |"), last=parse_line("7H-3-1"))
    placement, marked = placed(scene), painted(rgb(draw_board(scene)), LAST)
    ((_, trace),) = placement.traces
    assert trace.x == placement.top(3).x
    assert within(marked, trace).any()
    assert within(marked, placement.top(1), margin=4).any()
    assert not within(marked, placement.top(2)).any()


@pytest.mark.parametrize("rules", [BUFFALO_BILL, MINI_BUFFALO_BILL], ids=["full", "mini"])
def test_a_hint_marks_the_card_its_covers_their_cells_and_its_home(rules):
    here = position("5H AH 9H 4H" + " | 6H" * (rules.pile_count - 1), "7H")
    scene = Scene(rules, here, hint=rules.dig(here, 1, 2, UP))
    placement, marked = placed(scene), painted(rgb(draw_board(scene)), HINT)
    home = placement.layout.homes[UP, Card.parse("AH").suit]
    for box in (placement.span(1, 1, 1), placement.top(1), *placement.vacant[:2], home):
        assert within(marked, box).any()
    for box in (placement.vacant[-1], placement.top(3)):
        assert not within(marked, box).any()


@every_game
def test_moves_and_par_show_in_play_and_on_a_win(rules):
    for here in (rules.deal(1), emptied(rules)):
        scene = Scene(rules, here, 12, proven(10))
        variants = scene, replace(scene, cost=13), replace(scene, par=proven(11)), replace(scene, par=None)
        variants += (replace(scene, par=Par(10, is_proven=False)),)
        assert len(set(map(draw_board, variants))) == len(variants)


def test_after_warming_up_no_card_is_painted_and_no_board_spoils_another():
    scene = Scene(WILDFLOWER, WILDFLOWER.deal(1))
    before = draw_board(scene)
    warm_up(ALL_GAMES)
    painted_so_far = card_sprite.cache_info().misses
    for rules in ALL_GAMES:
        for other in played_scenes(rules, 6):
            draw_board(other)
    assert card_sprite.cache_info().misses == painted_so_far
    assert draw_board(scene) == before


def test_a_board_is_drawn_once_whether_or_not_an_undo_led_to_it():
    scene = Scene(WILDFLOWER, WILDFLOWER.deal(7), no_undo=True)
    assert draw_board(replace(scene, no_undo=False)) is draw_board(scene)
    assert draw_board(scene) == paint_board(scene).png() != draw_board(replace(scene, four_colours=True))
    won = replace(scene, position=scene.position._replace(piles=(), reserve=()))
    assert draw_board(won) != draw_board(replace(won, no_undo=False))
