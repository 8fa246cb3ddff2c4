from itertools import count

import pytest

from engine.results.findings import Difficulty, Verdict
from engine.results.grading import daily_pars, difficulty, is_too_short, needs_proof, pars_for
from engine.results.starter import starter_ratings
from engine.rules.catalogue import DAILY_GAMES, GAMES, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import parse_line
from engine.solver import rating
from engine.solver.rating import find_deal, rate, rate_if_within
from play.dealer import pool_deals_below
from tests.engine.test_solver import every_game, taps_of
from tests.games import reference


@pytest.fixture(autouse=True)
def deals_in_order(monkeypatch):
    deals = count(1)
    monkeypatch.setattr(rating, "random_deal", lambda below: next(deals) % below)


def test_a_winnable_deal_gets_par():
    rated = rate(WILDFLOWER, 100001, 60)
    assert (rated.game, rated.deal) == ("wildflower", 100001)
    assert rated.par == reference("solved", "wildflower")[0]["cost"]


def test_a_known_line_gives_par_even_with_no_time():
    record = reference("solved", "flower-garden")[0]
    rated = rate(GAMES["flower-garden"], int(record["deal"]), 0, known=parse_line(record["line"]))
    assert rated.par <= record["cost"]


def test_an_impossible_deal_has_no_par():
    deal = next(int(record["deal"]) for record in reference("solved", "wildflower") if record["verdict"] == "lost")
    rated = rate(WILDFLOWER, deal, 60)
    assert (rated.solution.verdict, rated.par) == (Verdict.LOST, None)


@pytest.mark.parametrize("weekday", [0, 6])
@pytest.mark.parametrize("rules", DAILY_GAMES, ids=lambda rules: rules.id)
@pytest.mark.slow
def test_a_daily_is_found_with_its_par_in_range_and_proven(rules, weekday):
    found = find_deal(rules, daily_pars(rules, weekday), 1, proven=True, below=1000)
    assert found.par in daily_pars(rules, weekday)
    assert found.solution.optimal
    assert found.par == rate(rules, found.deal, 60).par
    assert taps_of(rules, rules.deal(found.deal), found.solution.line)


@pytest.mark.parametrize("proven", [True, False])
def test_a_hard_deal_is_found(proven):
    pars = pars_for(WILDFLOWER, Difficulty.HARD)
    found = find_deal(WILDFLOWER, pars, 0.1, proven=proven, below=1000)
    assert found.par in pars
    assert found.solution.optimal or not proven


@pytest.mark.parametrize("proven", [True, False])
@pytest.mark.parametrize(("rules", "pars"), [(MINI_WILDFLOWER, range(6, 8)), (MINI_BUFFALO_BILL, range(3, 4))])
def test_screening_keeps_exactly_the_deals_in_range(rules, pars, proven, monkeypatch):
    monkeypatch.setattr(rating, "SCREENING_SECONDS", 60)
    kept = [deal for deal in range(1, 40) if rate_if_within(rules, deal, pars, 60, proven=proven)]
    in_range = [deal for deal in range(1, 40) if rate(rules, deal, 60).par in pars]
    assert kept == [deal for deal in in_range if not is_too_short(rules, deal)] != []


def test_a_mini_that_one_tap_wins_is_never_picked():
    game = Game.start(MINI_BUFFALO_BILL, 2000055)
    assert any(not game.play(tap).position.cards_left for tap in game.rules.decisions(game.position))
    assert rate_if_within(MINI_BUFFALO_BILL, 2000055, range(9), 60, proven=True) is None


@pytest.mark.parametrize("rules", [MINI_WILDFLOWER, MINI_BUFFALO_BILL], ids=lambda rules: rules.id)
def test_no_two_decisions_win_a_starter_mini(rules):
    games = [Game.start(rules, rated.deal) for rated in starter_ratings() if rated.game == rules.id][:45]
    for _ in range(2):
        games = [game.play(tap) for game in games for tap in rules.decisions(game.position)]
        assert games and all(game.position.cards_left for game in games)


def test_an_interrupted_hunt_finds_nothing():
    polls = count()
    assert find_deal(WILDFLOWER, range(1, 2), 60, proven=True, below=1000, interrupted=lambda: next(polls) > 9) is None


def test_a_hunt_gives_up_when_its_patience_ends():
    assert find_deal(WILDFLOWER, range(1, 2), 60, proven=True, below=1000, patience=0.05) is None


@every_game
def test_starter_deals_are_spread_over_the_difficulties(rules):
    ratings = [rated for rated in starter_ratings() if rated.game == rules.id]
    assert len({rated.deal for rated in ratings}) == len(ratings)
    grades = [difficulty(rules, rated.par, rated.solution.optimal) for rated in ratings]
    assert min(map(grades.count, Difficulty)) >= 25
    assert all(rated.deal < pool_deals_below(rules) for rated in ratings)
    assert all(rated.solution.optimal for rated in ratings) or not needs_proof(rules, Difficulty.HARD)


def test_every_starter_line_wins():
    for rated in starter_ratings():
        rules = GAMES[rated.game]
        assert not rules.replay(rules.deal(rated.deal), rated.solution.line).cards_left


def test_starter_lines_are_taps_under_the_present_rules():
    for rated in starter_ratings()[::15]:
        rules = GAMES[rated.game]
        assert taps_of(rules, rules.deal(rated.deal), rated.solution.line)
