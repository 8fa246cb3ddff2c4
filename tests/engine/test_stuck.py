import random
import subprocess
import sys

import pytest

from engine.rules import stuck
from engine.rules.catalogue import BUFFALO_BILL, FLOWER_GARDEN, GAMES, WILDFLOWER
from engine.rules.game import Game
from engine.rules.stuck import at_a_glance, is_stuck
from engine.solver import solve
from engine.solver.analysis import last_winnable_turn
from tests.games import position, random_walk, sloppy_game

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def truly_stuck(rules, start, most_positions=400):
    """By trying every legal move. None if there are too many."""
    seen, waiting = {frozenset(start.piles)}, [start]
    while waiting and len(seen) < most_positions:
        here = waiting.pop()
        if rules.home_moves(here):
            return False
        for there in (here.after([move]) for move in rules.paid_moves(here)):
            if frozenset(there.piles) not in seen:
                seen.add(frozenset(there.piles))
                waiting.append(there)
    return None if waiting else bool(start.cards_left)


@every_game
def test_stuck_agrees_with_exhaustive_search(rules):
    rng, truths = random.Random(rules.id), []
    for deal in range(1, 41):
        for here in random_walk(rules, deal, rng, 40):
            if not rules.home_moves(here) and (truth := truly_stuck(rules, here)) is not None:
                assert is_stuck(rules, here) == truth, here
                assert at_a_glance(rules, here) in (truth, None), here
                truths.append(truth)
                if truth:
                    break
    assert min(truths.count(True), truths.count(False)) >= 3


def test_a_card_that_can_only_go_back_and_forth_is_stuck():
    here = position("AC KC 8S 7H|AS KS 8D|AH KH|AD KD|2C QS 2S|2H QH 2D")
    assert WILDFLOWER.paid_moves(here)
    assert at_a_glance(WILDFLOWER, here) is True


def test_a_bridge_of_the_right_suit_frees_a_run():
    piles = "AC 9H|AS KS|AH KH TC 7H|AD KD|2C QS 2S|2H QH 2D"
    assert not is_stuck(WILDFLOWER, position(piles, "8C 8H"))
    assert is_stuck(WILDFLOWER, position(piles, "8C 8D"))
    assert is_stuck(FLOWER_GARDEN, position(piles, "8C 8H"))


def test_a_won_game_is_not_stuck():
    assert at_a_glance(WILDFLOWER, position("|||||", up=(13,) * 4)) is False


def test_a_search_that_runs_out_proves_nothing(monkeypatch):
    here = position("AC KC 8S 7H|AS KS 8D|AH KH|AD KD|2C QS 2S|2H QH 2D")
    monkeypatch.setattr(stuck, "GLANCE", 1)
    monkeypatch.setattr(stuck, "PROOF", 1)
    assert (at_a_glance(WILDFLOWER, here), is_stuck(WILDFLOWER, here)) == (None, False)


@pytest.mark.parametrize("rules", [WILDFLOWER, BUFFALO_BILL], ids=lambda rules: rules.id)
def test_the_way_back_leads_to_the_last_position_that_can_be_won(rules):
    games = [sloppy_game(rules, deal, random.Random(deal), 60) for deal in range(1, 13)]
    dead_ends = [game for game in games if is_stuck(rules, game.position)]
    for game in dead_ends:
        turn = last_winnable_turn(game, 10)
        assert [solve(rules, here, 60).verdict for here in game.positions()[turn : turn + 2]] == ["winnable", "lost"]
    assert len(dead_ends) > 1


def test_a_deal_that_is_stuck_from_the_start_has_no_way_back():
    games = (Game.start(FLOWER_GARDEN, deal) for deal in range(1, 2000))
    stuck_game = next(game for game in games if truly_stuck(FLOWER_GARDEN, game.position, 50))
    assert last_winnable_turn(stuck_game, 10) is None


def test_the_bot_can_ask_without_numba():
    code = "import sys, engine.rules.stuck, engine.rules.catalogue; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
