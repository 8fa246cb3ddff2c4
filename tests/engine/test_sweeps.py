import random

import pytest

from engine.rules.base import LONGEST_SWEEP, is_sweep
from engine.rules.catalogue import BUFFALO_BILL, GAMES, WILDFLOWER
from engine.rules.moves import cost_of, parse_line
from engine.rules.plans import next_tap
from tests.games import position, sloppy_game


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_sweeps_are_legal_and_free_and_no_decision_looks_like_one(rules):
    count = 0
    for deal in range(1, 16):
        for here in sloppy_game(rules, deal, random.Random(deal), 20, autoplay=False).positions():
            assert not any(map(is_sweep, rules.decisions(here)))
            for sweep in rules.sweeps(here):
                assert is_sweep(sweep) and not cost_of(sweep) and len(sweep) <= LONGEST_SWEEP
                assert rules.replay(here, sweep).cards_left == here.cards_left - len(sweep)
                count += 1
    assert count


def test_a_sweep_stops_where_there_is_a_choice_of_twins():
    assert BUFFALO_BILL.sweeps(position("AH|2H|3H", "3H")) == [parse_line("AH-1-up 2H-2-up")]


def test_the_next_tap_is_a_sweep_only_if_the_line_makes_all_of_it():
    here, sweep = position("AC KD|5H|6H|7H||", up=(0, 0, 4, 0)), parse_line("5H-2-up 6H-3-up 7H-4-up")
    assert next_tap(WILDFLOWER, here, sweep + parse_line("KD-1-2")) == sweep
    assert next_tap(WILDFLOWER, here, sweep[:2] + parse_line("KD-1-2")) == sweep[:1]
