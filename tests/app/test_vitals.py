"""What the bot knows about itself, and how it spreads out its logins."""

import os
from types import SimpleNamespace

import pytest
from discord import SessionStartLimits

from app import health, pacing, vitals
from app.vitals import Vitals
from engine.errors import Refusal
from plumbing import traffic
from plumbing.traffic import HOUR, Traffic, last_day, median

DAY = 24 * HOUR


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000 * DAY, time=lambda: clock.now, monotonic=lambda: clock.now)
    monkeypatch.setattr(traffic, "time", clock)
    return clock


@pytest.mark.parametrize(
    ("answers", "is_failing"),
    [("", False), ("xx", False), ("xxx", True), ("." * 99 + "x" * 6, True), ("x" * 99 + "." * 5, False)],
)
def test_answers_are_failing_when_most_of_the_latest_have(answers, is_failing, clock):
    counted = Traffic()
    for answer in answers:
        counted.note_tap(0.1, "it rained" if answer == "x" else None)
    assert counted.trouble() == ("Most of the latest answers failed, because it rained." if is_failing else None)
    clock.now += HOUR
    assert counted.trouble() is None


def test_the_last_day_is_counted_and_survives_its_file(clock, tmp_path):
    counted, database = Traffic(), tmp_path / "bot.db"
    for seconds in (9, 0.0121, 0.0454, 1.234, None):
        counted.note_tap(seconds, None)
        counted.note_refusal("10062")
        clock.now += 7 * HOUR
    vitals.save(database, Vitals(uptime=5, troubles=["Rain."], hours=counted.hours).to_json())
    day = last_day(vitals.load(database).hours, clock.now - 7 * HOUR)
    assert (day.taps, day.missed, day.refusals) == (4, 1, {"10062": 4})
    assert (median(day.milliseconds), max(day.milliseconds)) == (45, 1200)
    assert len(counted.hours) == 4 and vitals.load(database).uptime >= 5

    os.utime(vitals.file_of(database), (0, 0))  # The bot was killed long ago.
    assert (vitals.load(database).uptime, vitals.load(database).troubles) == (None, [])
    vitals.file_of(database).write_text("{")
    assert vitals.load(database) == Vitals()


def test_health_tells_a_bot_that_is_starting_from_one_that_has_stopped(tmp_path):
    for uptime, words in ((3, "still starting"), (None, "No healthy bot")):
        vitals.save(database := tmp_path / "bot.db", Vitals(uptime=uptime).to_json())
        with pytest.raises(Refusal, match=words):
            health.check(database)


@pytest.mark.parametrize("spare", [pacing.SPARED_BY_A_START, pacing.NEVER_USED])
def test_a_day_of_crashes_or_lost_sessions_never_uses_up_the_logins(spare):
    now, pauses = 0, []
    while now < DAY:
        limits = SessionStartLimits(
            total=1000, remaining=1000 - len(pauses), reset_after=1000 * (DAY - now), max_concurrency=1
        )
        pauses.append(pacing.pause_before_login(limits, spare, since_last_login=1))
        now += pauses[-1] + 1
    assert len(pauses) <= 1001 - spare  # The last one falls on the next day.
    assert not any(pauses[: pacing.FREE_LOGINS]) and max(pauses) < 120


def test_a_session_that_has_lasted_is_replaced_at_once():
    limits = SessionStartLimits(total=1000, remaining=100, reset_after=1000 * DAY, max_concurrency=1)
    assert pacing.pause_before_login(limits, pacing.NEVER_USED, since_last_login=HOUR) == 0
