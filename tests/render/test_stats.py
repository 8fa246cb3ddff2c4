from dataclasses import replace
from datetime import date, timedelta

import pytest

from engine.results.scoring import Medal, Month
from render.garden.meadow import banner
from render.honours import CURRENT, METALS, PAST
from render.stats import PANELS, Stats, bucketed, draw_stats, in_words
from tests.render.pictures import every_game, painted, rgb, within

TODAY, JANUARY = date(2027, 1, 2), date(2027, 1, 1)
EMPTY = Stats("All games", 0, 0, 0, 0, TODAY, {}, {})


def test_scores_fall_into_their_buckets():
    wins = {-3: 1, -1: 1, 0: 3, 1: 2, 2: 2, 3: 5, 6: 1, 10: 5, 20: 7, 21: 4, 900: 4}
    assert bucketed(wins) == [2, 3, 4, 5, 6, 7, 8]


def test_every_fact_changes_the_picture():
    changes = [{field: 1} for field in ("games", "wins", "streak", "best_streak")]
    changes += [{field: 1} for field in ("weeks_won", "months_won", "races_won")]
    changes += [{"months": {month: Month(wins)}} for month in (JANUARY, date(2026, 9, 1)) for wins in (1, 5, 6)]
    changes += [{"months": {date(2026, 8, 1): Month(wins)}} for wins in (5, 15, 25)]
    changes += [{"dailies": {TODAY: won}} for won in (False, True)]
    changes += [{"against_par": {over: 1}} for over in (-1, 0, 50)]
    changes += [{"title": "Wildflower"}, {"today": TODAY + timedelta(1)}, {}]
    assert len({draw_stats(replace(EMPTY, **change)) for change in changes}) == len(changes)


def test_days_off_the_calendar_are_left_out():
    dailies = {TODAY - timedelta(weeks=7): True, TODAY + timedelta(1): True}
    assert draw_stats(replace(EMPTY, dailies=dailies)) == draw_stats(EMPTY)


@pytest.mark.parametrize("weekday", range(7))
def test_a_long_record_stays_inside_its_panels(weekday):
    today, number = TODAY + timedelta(weekday * 43), 10 ** (weekday + 1) - 2
    dailies = {today - timedelta(days): days % 7 < weekday for days in range(400)}
    months = {date(1900 + n // 12, n % 12 + 1, 1): Month(weekday**3 + 4) for n in range(1540)}
    spread = dict.fromkeys((-1, 0, 1, 3, 7, 11), number) | {21: 1}
    stats = Stats(EMPTY.title, *[number] * 4, today, dailies, spread, months, *[number] * 3)
    picture = draw_stats(stats)
    changed = (rgb(picture) != rgb(draw_stats(EMPTY))).any(axis=-1)
    for panel in PANELS:
        within(changed, panel, margin=-4)[:] = False
    assert not changed.any()
    assert len(picture) <= 70_000
    assert len(in_words(stats)) <= 1024  # as alt text
    assert changed.shape[0] <= 1.15 * changed.shape[1]


@every_game
def test_a_title_leaves_the_flowers_alone(rules):
    titled, usual = (rgb(draw_stats(stats)) for stats in (replace(EMPTY, title=rules.name), EMPTY))
    flowers_start = (banner(80).pixels != banner(80).pixels[0, 0]).any(axis=0).argmax()
    assert (titled[:, flowers_start:] == usual[:, flowers_start:]).all()


def test_the_words_count_the_wins_as_the_picture_does():
    words = in_words(replace(EMPTY, games=1, dailies={TODAY: True}, against_par={-2: 1, 1: 2, 2: 3, 50: 1200}))
    assert "1 game, 0 wins" in words
    assert "1 under par, 5 at 1 to 2 moves over, 1,200 at more than 20 moves over." in words
    assert "2 January won" in words


@pytest.mark.parametrize(
    ("wins", "medal", "goal"),
    [
        (4, None, "Win on 1 more day this month for bronze."),
        (5, Medal.BRONZE, "Win on 10 more days this month for silver."),
        (14, Medal.BRONZE, "Win on 1 more day this month for silver."),
        (15, Medal.SILVER, "Win on 10 more days this month for gold."),
        (24, Medal.SILVER, "Win on 1 more day this month for gold."),
        (25, Medal.GOLD, None),
    ],
)
def test_a_month_shows_its_medal_and_the_way_to_the_next(wins, medal, goal):
    stats = replace(EMPTY, months={JANUARY: Month(wins), date(2026, 12, 1): Month(wins)})
    picture, words = rgb(draw_stats(stats)), in_words(stats)
    for panel in (PAST, CURRENT):
        shown = [metal for metal, (colour, _) in METALS.items() if painted(within(picture, panel), colour).sum() > 1000]
        assert shown == ([medal] if medal else [])
    assert (f"{wins} in December ({medal})" if medal else f"{wins} in December,") in words
    assert goal in words if goal else "this month" not in words


def test_older_medals_are_totalled():
    months = {date(2026, month, 1): Month(wins) for month, wins in {9: 25, 8: 30, 7: 5, 6: 9, 5: 4}.items()}
    words = in_words(replace(EMPTY, months=months, weeks_won=2, months_won=1, races_won=7))
    assert "Days with a daily won: 25 in September (gold), 0 in January." in words
    assert "Earlier medals: 1 gold, 2 bronze." in words
    assert "Champion of 2 weeks and 1 month; 7 races won." in words


def test_a_game_with_no_daily_has_no_medals_streaks_or_championships():
    plain = replace(EMPTY, title="Flower Garden", games=3, wins=2, against_par={0: 1}, races_won=1, has_daily=False)
    assert in_words(plain) == "Flower Garden: 3 games, 2 wins.\nWins against par: 1 at par.\n1 race won."
    honoured = replace(plain, streak=4, weeks_won=1, months={JANUARY: Month(25)})
    assert draw_stats(honoured) == draw_stats(plain) != draw_stats(replace(plain, races_won=2))
