import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from data import deals
from engine.rules.catalogue import DAILY_GAMES, MINI_WILDFLOWER
from play import dealer
from render.replay import Replay
from tests.bot.world import over_par, solved

DAY = 86400


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.fixture
async def daily(world):
    await world.set_daily("buffalo-bill")
    return await world.set_daily()


@pytest.mark.slow
async def test_dailies_are_dealt_ahead_proven_unguessable_and_graded_by_weekday(world, monkeypatch):
    monkeypatch.setattr(dealer, "DAYS_AHEAD", 1)
    world.now += 6 * DAY  # Sunday, with Monday to come
    await world.core.dealer.restock()
    for rules in DAILY_GAMES:
        sunday, monday = [
            (await deals.daily(world.db.read, rules.id, day)).rating for day in (date(2027, 3, 7), date(2027, 3, 8))
        ]
        for rating in (sunday, monday):
            assert not rules.replay(rules.deal(rating.deal), rating.solution.line).cards_left
            assert rating.deal > 10**12 and rating.solution.optimal
        assert monday.par < sunday.par
        assert rules is not MINI_WILDFLOWER or (monday.par, sunday.par) == (5, 9)


async def test_the_mini_comes_first_and_keeps_a_streak(world, alice):
    mini, *_ = await world.set_dailies()
    board = await alice.command("daily")
    assert board.text.startswith("**Daily Mini Wildflower**")
    await board.tap_line(mini.solution.line)
    assert "Streak: 1 day" in board.text
    result = await alice.command("daily")
    assert "🎉" in result.text and len(await world.db.read.all("SELECT 1 FROM games")) == 1
    assert (await result.tap("Daily Wildflower")).plays


async def test_a_first_start_deals_the_daily_on_demand_and_everyone_gets_the_same(alice, bob):
    boards = [await player.command("daily") for player in (alice, bob.in_dm())]
    assert all(board.private and board.plays for board in boards)
    assert len({(await board.saved()).game.deal for board in boards}) == 1


async def test_there_is_one_attempt_everywhere_and_restart_counts_as_undoing(world, alice, daily):
    board = await alice.command("daily", game="wildflower")
    await board.tap_line(daily.solution.line, turns=2)
    for place in (alice.in_dm(), world.join(alice, world.add_server("Other"))):
        again = await place.command("daily", game="wildflower")
        assert await again.saved() == await board.saved()
    await again.restart()
    assert (await board.saved()).game.undos == 2
    for label in ("Menu", "Give up", "Give up"):
        await again.tap(label)
    assert "gave up" in (await alice.command("daily", game="wildflower")).text


async def test_a_hint_and_the_coach_each_ask_before_assisting(alice, daily):
    await alice.switch("Coach")
    board = await alice.command("daily", game="wildflower")
    await board.tap_first_move()
    for label in ("Hint", "Keep playing", "Menu", "Turn coach on", "Keep playing", "Undo"):
        await board.tap(label)
        assert not (await board.saved()).assisted
        assert "Coach:" not in board.text
    await board.tap("Hint")
    await board.tap("Take the hint")
    assert (await board.saved()).assisted
    other = await alice.command("daily", game="buffalo-bill")
    for label in ("Menu", "Turn coach on", "Turn it on"):
        await other.tap(label)
    assert "can still be won" in other.text
    assert (await other.saved()).assisted


async def test_nothing_sent_before_the_close_holds_the_deals_number(world, alice, bob, daily):
    board = await alice.command("daily", game="wildflower")
    for label in ("Menu", "All moves", "Back"):
        await board.tap(label)
    shown = [await alice.suggestions(*option) for option in (("resume", "game"), ("move", "moves"), ("daily", "day"))]
    assert await alice.suggestions("resume", "game", str(daily.deal)) == []
    assert (await alice.command("resume")).private
    board = await alice.type_line(daily.solution.line)
    assert board.private
    assert not {"Review", "Watch my game", "Watch a par win", "Challenge others"} & set(board.buttons)
    shared = await board.tap("Share")
    assert not shared.private
    assert shared.text == f"Alice · Wildflower · 1 Mar\nMoves 15 · Par 15 · 🔥 1\n{'🟩' * 15}"
    assert not shared.pictures and list(shared.buttons) == ["Play today's deal"]
    await bob.command("leaderboard")
    await alice.command("stats")
    assert (await (await shared.seen_by(bob).tap("Play today's deal")).saved()).day == await world.today()
    sent = json.dumps([shown, [request.json for request in world.env.http_requests]])
    assert "Daily Wildflower" in sent
    assert not re.search(rf"\b{daily.deal}\b", sent)


@pytest.mark.parametrize("forged", ["review", "replay", "par-line", "retry:0", "challenge", "hint!", "coach", "undo"])
async def test_no_id_opens_a_finished_daily_before_the_close(world, alice, bob, daily, forged):
    await alice.command("daily", game="wildflower")
    saved = await (await alice.type_line(daily.solution.line)).saved()
    name, *arguments = forged.split(":")
    for player in (alice, bob):
        answer = await player.send_id(":".join([name, str(saved.id), str(saved.revision), *arguments]))
        assert answer.private
        assert str(daily.deal) not in json.dumps(answer.stored.components)
        assert player is alice or not answer.pictures
    assert not await world.db.read.all("SELECT * FROM helped")
    assert len(await world.db.read.all("SELECT * FROM games")) == 1


async def test_an_open_or_future_daily_cannot_be_practised_or_watched(world, alice, daily):
    today = await world.today()
    await deals.add(world.db.write, ahead := solved("wildflower", 1), day=today + timedelta(1))
    for deal in (daily.deal, ahead.deal):
        assert "not open" in (await alice.command("start", game="flower-garden", deal=str(deal))).text
        assert "not open" in (await alice.send_id(f"deal:wildflower:{deal}")).text
    for day in (today, today + timedelta(1)):
        for name in ("past", "past-par", "past-best"):
            assert "not closed" in (await alice.send_id(f"{name}:wildflower:{day}")).text
    assert "not closed" in (await alice.command("daily", game="wildflower", day=str(today + timedelta(1)))).text
    assert await alice.suggestions("daily", "day") == []


async def test_a_daily_never_takes_the_place_of_a_public_message(alice, daily):
    saved = await (await alice.command("daily", game="wildflower")).saved()
    public, _ = await alice.start(index=1)
    public.buttons["Menu"]["custom_id"] = f"board:{saved.id}:{saved.revision}"
    assert (await public.tap("Menu")).private
    assert "Daily" not in public.text


async def test_forgetting_buys_no_second_attempt(world, alice, daily):
    await alice.command("daily", game="wildflower")
    await (await alice.command("forget")).tap("Delete everything")
    assert "had your attempt" in (await alice.command("daily", game="wildflower")).text
    world.now += DAY
    await world.set_daily(index=1)
    assert (await alice.command("daily", game="wildflower")).plays
    assert not await world.db.read.all("SELECT * FROM spent_attempts")


async def test_a_win_after_the_close_keeps_the_streak_and_is_not_ranked(world, alice, daily):
    await alice.command("daily", game="wildflower")
    world.now = utc("2027-03-02T00:00:00")
    board = await alice.type_line(daily.solution.line)
    assert "earns no points" in board.text
    assert "Streak: 1 day" in board.text
    await board.tap("Share")
    for period in ("today", "yesterday", "all"):
        assert "Alice" not in (await alice.command("leaderboard", period=period)).text


async def test_a_past_daily_can_be_practised_and_watched(world, alice, bob, daily):
    await alice.command("daily", game="wildflower")
    await alice.type_line(over_par(1))
    world.now += DAY
    (choice,) = await bob.suggestions("daily", "day")
    past = await bob.command("daily", game="wildflower", day=choice["value"])
    assert "16 moves, by Alice" in past.text
    assert "Alice" in (best := await past.tap("Watch the best")).text
    assert best.pictures
    assert (await past.tap("Watch a par win")).pictures
    practice = await (await past.tap("Play as practice")).saved()
    assert (practice.game.deal, practice.day, practice.par.moves) == (daily.deal, None, 15)
    stranger = world.join(bob, world.add_server("Other"))
    assert "Watch the best" not in (await stranger.command("daily", game="wildflower", day=" Yesterday")).buttons
    assert (
        "Review"
        in (await (await alice.command("daily", game="wildflower", day="yesterday")).tap("Your attempt")).buttons
    )


@pytest.mark.parametrize(
    ("zone", "opens", "closes"),
    [
        ("UTC", "2027-03-02T00:00", "2027-03-03T00:00"),
        ("Europe/London", "2027-03-28T00:00", "2027-03-28T23:00"),  # 23 hours
        ("Europe/London", "2027-10-30T23:00", "2027-11-01T00:00"),  # 25 hours
        ("America/Santiago", "2027-09-04T04:00", "2027-09-05T04:00"),  # its midnight is skipped
    ],
)
async def test_the_day_turns_at_local_midnight(world, alice, zone, opens, closes):
    world.zone, world.now = zone, utc(opens) - 1
    await world.restart()
    before = await world.today()
    world.now += 1
    await world.set_daily()
    assert f"<t:{int(utc(closes))}:f>" in (await (await alice.command("daily", game="wildflower")).tap("Menu")).text
    world.now = utc(closes) - 1
    assert await world.today() == before + timedelta(1)
    world.now += 1
    assert await world.today() == before + timedelta(2)


async def test_changing_the_zone_never_reopens_a_day(world, alice, daily):
    await alice.command("daily", game="wildflower")
    world.zone = "Pacific/Auckland"
    await world.restart()
    assert await world.today() == date(2027, 3, 2)
    await world.set_daily(index=1)
    world.zone = "America/Los_Angeles"
    await world.restart()
    board = await alice.command("daily", game="wildflower")
    assert (await board.saved()).day == date(2027, 3, 2)
    assert f"<t:{int(utc('2027-03-03T08:00'))}:f>" in (await board.tap("Menu")).text


async def test_the_squares_reach_the_ending_a_share_and_the_text_board(world, alice, daily):
    await alice.command("daily", game="wildflower")
    board, row = await alice.type_line(over_par(1)), "🟨" + "🟩" * 15
    assert row in board.text and "**23 points** · 1st of 1 today" in board.text
    await world.db.write.all("DELETE FROM costly_turns")
    await world.db.write.all("DELETE FROM markings")  # as a stop in mid-search leaves it
    await world.restart()
    assert row in (await board.tap("Share")).text
    await alice.switch("Text board")
    words = (await alice.command("daily", game="wildflower")).text
    assert "15 best, 1 wasteful, 0 unknown. Wasteful: move 1." in words and "🟩" not in words


async def test_nothing_states_an_unproven_par_as_the_truth(world, alice, monkeypatch):
    """A daily from an earlier release may have such a par, as may any deal that is chosen by its number."""
    drawn = []
    world.intercept(monkeypatch, Replay, lambda job, ask: drawn.append(str(job.par)) or ask())
    day, rating = await world.today(), await world.set_daily("mini-wildflower")
    await world.db.write.all("UPDATE deals SET optimal = 0 WHERE day IS NOT NULL")
    admin = world.join("Admin", manage_guild=True)
    await admin.command("daily-post", channel=admin.channel)
    await alice.command("daily", game="mini-wildflower")
    ending = await alice.type_line(rating.solution.line)
    said = [admin.posts()[0].text, ending.text, (await ending.tap("Share")).text]
    world.now += 86400
    past = await alice.command("daily", game="mini-wildflower", day=str(day))
    review = await alice.send_id(f"review:{(await alice.latest()).id}:0")
    said += [past.text, review.text, (await review.tap("Watch my game")).text]
    await review.tap("Watch a par win")
    assert all(f"ar ≤{rating.par}" in words and "perfect" not in words for words in said), said
    assert drawn == [f"≤{rating.par}"] * 2
