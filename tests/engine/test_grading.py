from itertools import pairwise

import pytest

from engine.results.findings import Difficulty
from engine.results.grading import daily_pars, difficulty, hardness, pars_for
from engine.rules.catalogue import DAILY_GAMES, GAMES, MINI_WILDFLOWER

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


@every_game
def test_a_deal_picked_for_a_difficulty_is_graded_so(rules):
    for grade in Difficulty:
        assert {difficulty(rules, par, True) for par in pars_for(rules, grade)} == {grade}
    assert difficulty(rules, 0, True) is Difficulty.EASY


@every_game
def test_an_unproven_par_is_hard(rules):
    assert {difficulty(rules, par, False) for par in range(100)} == {Difficulty.HARD}


@every_game
@pytest.mark.parametrize("proven", [True, False])
def test_hardness_rises_with_par_and_its_thirds_are_the_difficulties(rules, proven):
    scale = [hardness(rules, par, proven) for par in range(3000)]
    assert scale == sorted(scale)
    assert 0 <= scale[0] < scale[-1] < 1
    for par, value in enumerate(scale):
        assert list(Difficulty)[int(3 * value)] is difficulty(rules, par, proven)


@pytest.mark.parametrize("rules", DAILY_GAMES, ids=lambda rules: rules.id)
def test_the_week_starts_easy_and_never_gets_easier(rules):
    week = [daily_pars(rules, weekday) for weekday in range(7)]
    assert {difficulty(rules, par, True) for par in week[0]} == {Difficulty.EASY}
    assert all(day[0] <= later[0] and day[-1] <= later[-1] for day, later in pairwise(week))


def test_the_daily_mini_runs_from_par_5_to_9():
    assert {par for weekday in range(7) for par in daily_pars(MINI_WILDFLOWER, weekday)} == {5, 6, 7, 8, 9}
