import random

import pytest

from engine.catalogue import BUFFALO_BILL, GAMES, WILDFLOWER, find_game
from engine.deals import parse_deal
from engine.errors import Refusal
from engine.moves import cost_of, parse_line
from tests.games import best_cost, position, random_walk, reference, small_position

each_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


@each_game
def test_deals_legal_moves_and_endings_match_pysolfc(rules):
    traces = reference("traces", rules.id)
    assert len(traces) == 40
    for trace in traces:
        here = rules.deal(int(trace["deal"]))
        assert [[card.code for card in pile] for pile in here.piles] == trace["piles"]
        assert [card.code for card in here.reserve] == trace["reserve"]
        for move, legal in zip([*trace["moves"], ""], trace["legal"], strict=True):
            assert sorted(map(str, rules.legal_moves(here))) == legal
            here = here.after(parse_line(move))
        assert rules.status(here) == trace["status"]


@pytest.mark.parametrize(
    ("rules", "start", "eager", "cost"),
    [
        (WILDFLOWER, position("TD JH QS|QD KH|TH KS KD|JC|QH JD|TC QC KC", up=(9, 11, 9, 9)), "QS-1-up", 4),
        (
            BUFFALO_BILL,
            position("TH 9H|TH|KH QH JH JH", "AH 2H 3H 4H 5H 6H 7H 8H", up=(13, 13, 9, 13), down=(13, 13, 2, 13)),
            "TH-2-up",
            0,
        ),
    ],
)
def test_autoplay_leaves_the_card_whose_going_home_loses(rules, start, eager, cost):
    assert best_cost(rules, rules.replay(start, parse_line(eager))) is None
    assert best_cost(rules, start) == cost
    assert best_cost(rules, rules.replay(start, rules.autoplay(start))) == cost


@each_game
def test_autoplay_and_finish_agree_with_exhaustive_search(rules):
    rng = random.Random(1)
    played = 0
    for _ in range(150):
        start = small_position(rules, rng, 9 if len(rules.foundations) == 1 else 16)
        best, automatic = best_cost(rules, start), rules.autoplay(start)
        assert best_cost(rules, rules.replay(start, automatic)) == best
        assert (rules.finish(start) is not None) == (best == 0)
        played += bool(automatic)
    assert played > 30


@each_game
def test_decisions_are_legal_and_distinct(rules):
    rng = random.Random(2)
    for deal in range(1, 30):
        for here in random_walk(rules, deal, rng, 40):
            decisions = rules.decisions(here)
            assert len({rules.replay(here, line) for line in decisions}) == len(decisions)


def test_digging_sends_a_safe_card_home_instead_of_paying_for_it():
    start = position("AH AS 5D", "", down=(0, 13, 0, 0))
    assert cost_of(BUFFALO_BILL.decisions(start)[-1]) == 1


@pytest.mark.parametrize("text", ["1234", " #1,234 ", "01234", '"1234"', "１２３４"])
def test_deal_numbers_as_people_write_them(text):
    assert parse_deal(text) == 1234


@pytest.mark.parametrize("text", ["", "0", "-5", "1.5", "abc", "1" + "0" * 20, "²", "9" * 5000])
def test_bad_deal_numbers(text):
    with pytest.raises(Refusal, match="whole number"):
        parse_deal(text)


def test_games_are_found_by_name_or_id():
    assert find_game(" Buffalo Bill") is find_game("buffalo_bill") is BUFFALO_BILL
