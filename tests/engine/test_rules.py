import random

import pytest

from engine.errors import Refusal
from engine.rules.catalogue import BUFFALO_BILL, GAMES, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER, find_game
from engine.rules.deals import parse_deal
from engine.rules.moves import Move, cost_of, parse_line
from tests.games import FULL_GAMES, best_cost, position, random_walk, reference, small_position

each_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


@pytest.mark.parametrize("rules", FULL_GAMES.values(), ids=FULL_GAMES)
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


def test_a_mini_is_the_full_deal_without_the_other_cards():
    assert MINI_WILDFLOWER.deal(100001) == position(
        "AS 2C 7S 7D | 5D 7H 5C 6D | 4S 6H 3S 4C | AD 2H 4H 2D | 7C 5H 6S 6C | 3H 3C 4D AH", "2S 5S AC 3D"
    )
    assert MINI_BUFFALO_BILL.deal(100001) == position(
        "TH TH 9H JH | 6H AH 5H 4H | QH KH AH 9H | 2H 6H QH 8H | 3H 3H 8H 4H | 5H 7H JH 7H", "2H KH"
    )


@each_game
def test_the_rules_describe_their_deals(rules):
    for deal in (1, 100001):
        opening = rules.deal(deal)
        assert sorted(sum(opening.piles, opening.reserve)) == sorted(rules.pack)
        assert len(opening.piles) == rules.pile_count
        assert len(opening.reserve) <= rules.reserve_size


@each_game
def test_only_cards_in_play_are_wanted(rules):
    rng = random.Random(5)
    for size in range(12):
        here = small_position(rules, rng, size)
        wanted = {card for card, _ in rules.wanted(here)}
        assert wanted <= set(sum(here.piles, here.reserve))
        assert bool(wanted) == bool(size)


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
def test_a_paid_move_is_allowed_only_if_it_is_listed(rules):
    places = range(rules.pile_count + 2)
    for here in list(random_walk(rules, 3, random.Random(3), 30))[::10]:
        moves = (Move(card, source, target) for card in set(rules.pack) for source in places for target in places[:9])
        assert {move for move in moves if rules.allows_paid(here, move)} == set(rules.paid_moves(here))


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


@pytest.mark.parametrize(
    "text",
    [
        "1234",
        " #1,234 ",
        "01234",
        '"1234"',
        "１２３４",
        "Deal 1234",
        "1 234",
        "1\u202f234",
        "**deal #1.234**.",
        "No. 1_234",
    ],
)
def test_deal_numbers_as_people_write_them(text):
    assert parse_deal(text) == 1234


@pytest.mark.parametrize(
    "text", ["", "0", "-5", "1.5", "abc", "1,2,3", "12 34", "1,234 567", "deal", "1" + "0" * 20, "²", "9" * 5000]
)
def test_bad_deal_numbers(text):
    with pytest.raises(Refusal, match="whole number"):
        parse_deal(text)


def test_games_are_found_by_name_or_id():
    assert find_game(" Buffalo Bill") is find_game("buffalo_bill") is BUFFALO_BILL
