from dataclasses import replace
from datetime import date, timedelta

import pytest

from render.stats import Stats, bucketed, draw_stats
from tests.render.pictures import rgb

TODAY = date(2027, 1, 2)
EMPTY = Stats("All games", 0, 0, 0, 0, TODAY, {}, {})


def test_scores_fall_into_their_buckets():
    wins = {-3: 1, -1: 1, 0: 3, 1: 2, 2: 2, 3: 5, 6: 1, 10: 5, 20: 7, 21: 4, 900: 4}
    assert bucketed(wins) == [2, 3, 4, 5, 6, 7, 8]


def test_every_fact_changes_the_picture():
    changes = [{field: 1} for field in ("games", "wins", "streak", "best_streak")]
    changes += [{"dailies": {TODAY: won}} for won in (False, True)]
    changes += [{"against_par": {over: 1}} for over in (-1, 0, 50)]
    changes += [{"title": "Wildflower"}, {"today": TODAY + timedelta(1)}, {}]
    assert len({draw_stats(replace(EMPTY, **change)) for change in changes}) == len(changes)


def test_days_off_the_calendar_are_left_out():
    dailies = {TODAY - timedelta(weeks=7): True, TODAY + timedelta(1): True}
    assert draw_stats(replace(EMPTY, dailies=dailies)) == draw_stats(EMPTY)


@pytest.mark.parametrize("weekday", range(7))
def test_a_long_record_fits_on_any_day(weekday):
    today = TODAY + timedelta(weekday)
    dailies = {today - timedelta(days): True for days in range(400)}
    picture = draw_stats(Stats("Flower Garden", 123_456, 99_999, 400, 1234, today, dailies, {0: 99_998, 7: 1}))
    assert len(picture) <= 70_000
    assert rgb(picture).shape == rgb(draw_stats(EMPTY)).shape
