"""A wrong clock is logged, and does no lasting harm."""

from datetime import date

import pytest

from play.daily import calendar
from play.game import starting
from stand_in.storage import query
from tests.bot.test_leaderboard import DAY, deal_day, ranking, win
from tests.bot.world import over_par

TODAY = date(2027, 3, 1)
# Days that the clock is out by, and whether the bot starts under it, and so has no time of its own to keep.
every_fault = pytest.mark.parametrize(
    ("days", "restart"), [(365, False), (365, True), (30, False), (3, False), (-365, False), (-20000, True)]
)


async def set_clock(world, days, restart):
    world.now += days * DAY
    if restart:
        await world.restart()
    await world.bot.keep_posts_up()


@every_fault
@pytest.mark.parametrize("restart_after", [False, True])
@pytest.mark.slow
async def test_the_day_and_its_post_come_back(world, caplog, days, restart, restart_after):
    admin = world.join("Admin", manage_guild=True)
    await admin.command("daily-post", channel=admin.channel)
    await set_clock(world, days, restart)
    sent = len(admin.posts())
    await set_clock(world, -days, restart_after)
    assert await world.today() == TODAY
    assert "clock" in caplog.text
    for later in range(1, 5):
        await set_clock(world, 1, False)
        assert (await world.today() - TODAY).days == later
        assert len(admin.posts()) == sent + later


@every_fault
async def test_resume_and_the_limit_on_starts_go_by_no_clock(world, alice, monkeypatch, days, restart):
    monkeypatch.setattr(starting, "STARTS_PER_MINUTE", 2)
    await set_clock(world, days, restart)
    for index in range(2):
        await (await alice.start(index=index))[0].tap_first_move()
    await set_clock(world, -days, True)
    world.now += 61
    latest, _ = await alice.start(index=2)
    wanted = await latest.saved()
    assert (await (await alice.command("resume")).saved()).id == wanted.id


async def test_a_great_leap_changes_nothing_until_it_has_lasted(world, alice, monkeypatch):
    await deal_day(world)
    await alice.command("daily", game="wildflower")
    world.now += 365 * DAY
    assert "Deal 100001" not in (await alice.command("daily", game="wildflower", day="2027-03-01")).text
    await alice.type_line(over_par(0))
    assert ranking(await alice.command("leaderboard", game="wildflower")) == [(1, "Alice", 15)]
    monkeypatch.setattr(calendar, "DOUBT_SECONDS", 0)
    assert await world.today() == date(2028, 2, 29)


@pytest.mark.parametrize("leak", ["past", "Review"])
async def test_a_daily_that_was_given_away_ranks_no_later_win(world, alice, bob, leak):
    await deal_day(world)
    ending = await win(alice, over=2)
    await set_clock(world, 365, True)
    if leak == "past":
        assert "Deal 100001" in (await bob.command("daily", game="wildflower", day="2027-03-01")).text
    else:
        saved = await ending.saved()
        await alice.send_id(f"review:{saved.id}:{saved.revision}")
    await set_clock(world, -365, False)
    assert "unranked" in (await bob.command("daily", game="wildflower")).text
    assert "Streak: 1 day" in (await bob.type_line(over_par(0))).text
    assert ranking(await bob.command("leaderboard", game="wildflower")) == [(1, "Alice", 17)]


async def test_one_that_nobody_had_begun_is_dealt_again(world, alice):
    await deal_day(world)
    await set_clock(world, 30, False)
    await alice.command("daily", game="wildflower", day="2027-03-01")
    await set_clock(world, -30, False)
    board = await alice.command("daily", game="wildflower")
    assert (await board.saved()).game.deal != 100001
    assert "🌙" not in board.text


async def test_a_wrong_clock_buys_no_second_attempt(world, alice):
    await deal_day(world)
    await alice.command("daily", game="wildflower")
    await (await alice.command("forget")).tap("Delete everything")
    await set_clock(world, 30, False)
    await set_clock(world, -30, False)
    assert "had your attempt" in (await alice.command("daily", game="wildflower")).text


async def test_a_slow_clock_reopens_no_day(world):
    for _ in range(5):
        await world.today()
        world.now += DAY
    today = await world.today()
    world.now -= 4 * DAY
    assert await world.today() == today


async def test_nor_does_it_after_a_day_offline(world):
    await world.today()
    await set_clock(world, 2, True)
    await set_clock(world, -2, True)
    assert await world.today() == date(2027, 3, 3)


@pytest.mark.parametrize("days_offline", [1, 2, 30])
async def test_a_closed_day_takes_no_ranked_win_however_long_the_bot_was_offline(world, alice, bob, days_offline):
    await deal_day(world)
    await win(alice, over=2)
    board = await bob.command("daily", game="wildflower")
    await set_clock(world, 1 + days_offline, True)
    await world.set_daily(index=1)
    await alice.command("daily", game="wildflower")
    await set_clock(world, -1 - days_offline, True)
    await board.tap_line(over_par(0))
    assert (await board.saved()).won
    assert query(world.path, "SELECT player FROM results") == [(alice.id,)]


async def test_a_day_is_still_ranked_after_a_leap_in_which_nobody_played(world, alice):
    await deal_day(world)
    await alice.command("daily", game="wildflower")
    await set_clock(world, 30, False)
    await set_clock(world, -30, False)
    await alice.type_line(over_par(0))
    assert ranking(await alice.command("leaderboard", game="wildflower")) == [(1, "Alice", 15)]
