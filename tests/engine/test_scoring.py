import re
from datetime import date

import pytest

from engine.results.scoring import (
    ASSISTED,
    AT_PAR,
    COUNTED_DAYS,
    CROWN_RULE,
    LEAST,
    POINTS_RULE,
    Medal,
    Month,
    Span,
    points,
    streaks,
)


@pytest.mark.parametrize(("cost", "expected"), [(7, 25), (9, 19), (14, 13), (35, 5), (999, 5)])
def test_points(cost, expected):
    assert (points(cost, 7, assisted=False), points(cost, 7, assisted=True)) == (expected, 3)


@pytest.mark.parametrize(
    ("month", "medal", "goal"),
    [
        (Month(9), Medal.BRONZE, Medal.SILVER),
        (Month(9, Medal.GOLD), Medal.GOLD, None),
        (Month(15, Medal.BRONZE), Medal.SILVER, Medal.GOLD),
    ],
)
def test_a_month_has_the_better_of_the_medal_awarded_and_the_one_that_its_days_earn(month, medal, goal):
    assert (month.medal, month.next_medal) == (medal, goal)


def test_a_week_runs_from_monday_across_the_new_year():
    days = [date(2026, 12, 27), date(2026, 12, 28), date(2027, 1, 3), date(2027, 1, 4)]
    assert [Span.WEEK.key(day) for day in days] == ["2026-W52", "2026-W53", "2026-W53", "2027-W01"]


@pytest.mark.parametrize(("today", "current"), [(6, 2), (7, 2), (8, 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(today, current):
    dailies = {date(2027, 3, day): day != 4 for day in range(1, 7)}
    assert streaks(dailies, date(2027, 3, today)) == (current, 3)


def test_the_rules_in_words_have_the_numbers_that_count():
    numbers = map(int, re.findall(r"\d+", f"{POINTS_RULE} {CROWN_RULE}"))
    assert list(numbers) == [AT_PAR, LEAST, ASSISTED, *COUNTED_DAYS.values()]
