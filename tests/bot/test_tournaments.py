"""Tournaments through the real bot."""

from types import SimpleNamespace

import discord
import pytest

from bot import ui
from data import deals
from engine.results.starter import starter_ratings
from play.match import matches
from play.solver.jobs import FindDeal
from tests.bot.test_one_door import clock, press  # noqa: F401 - clock is a fixture
from tests.play.test_tournaments import DAY, DEALS

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def quick(world, monkeypatch):
    dealt = iter(DEALS)

    async def deal(job, ask):
        return next(dealt)

    world.intercept(monkeypatch, FindDeal, deal)
    monkeypatch.setattr("bot.answering.live.GAP_SECONDS", 0)


@pytest.fixture
def host(world):
    return world.join("Host", manage_events=True)


async def hold(host, **options):
    (scoreboard,) = (await (await host.command("tournament", **options)).tap("Open")).also
    return scoreboard


async def win(player, message):
    game = (await (await message.seen_by(player).tap("Play")).saved()).game
    return await player.type_line((await deals.rating(player.world.db.read, game.rules.id, game.deal)).solution.line)


async def announced(player):
    await player.world.announce_tournaments()
    return player.posts()


async def test_a_tournament_from_its_preview_to_its_podium(world, host, alice, bob):
    assert "Manage Events" in (await alice.command("tournament")).text
    preview = await host.command("tournament", name="Friday Cup", rounds=2, start="Friday 19:00")
    start = int(world.now + 4 * DAY + 7 * 3600)
    assert preview.private and f"<t:{start}:F>" in preview.text and f"<t:{start + 2 * DAY}:F>" in preview.text
    (scoreboard,) = (await preview.tap("Open")).also
    assert not scoreboard.private and scoreboard.pictures and not preview.buttons
    early = await scoreboard.seen_by(alice).tap("Play")
    assert f"<t:{start}:R>" in early.text and "Nobody needs to sign up" in early.text
    assert "Open until" not in scoreboard.text and f"End of the tournament: <t:{start + 2 * DAY}:f>" in scoreboard.text
    assert not await announced(alice)

    world.now = start
    (started,) = await announced(alice)
    assert "It has started" in started.text and "**Round 1 of 2** · Open until" in scoreboard.text
    assert "earns you **25 points**" in (await win(alice, started)).text
    assert "next round: <t:" in (await scoreboard.seen_by(alice).tap("Play")).text

    world.now += DAY
    await world.restart()
    assert "**Round 2 of 2** is Mini Wildflower" in (await announced(alice))[1].text
    for player in (alice, bob):
        await win(player, scoreboard)
    await world.redrawn()
    assert "🥇 Alice · **50 points** · `25\xa025`\n🥈 Bob · **25 points** · `–\xa025`" in scoreboard.text
    assert "`–\xa025` ← you" in (await scoreboard.seen_by(bob).tap("Standings")).text

    world.now += DAY
    result = (await announced(alice))[2]
    for message in (scoreboard, result):
        assert "Alice wins!" in message.text and "podium" in message.pictures[0]["description"]
    listed = await result.seen_by(bob).tap("Review")
    assert list(listed.buttons) == ["Play this deal", "Review"]
    assert "Par" in (await listed.tap("Review")).text and (await listed.tap("Play this deal")).plays
    assert "1 tournament won" in (await alice.command("stats")).pictures[0]["description"]
    past = await bob.command("leaderboard", game="tournaments")
    assert "🥇 Alice · **50 points**\n-# Friday Cup" in past.text
    assert "Manage Events" in (await result.seen_by(bob).tap("Run it again")).text
    (again,) = (await (await result.seen_by(host).tap("Run it again")).tap("Open")).also
    assert "Friday Cup" in again.text and f"<t:{start + 7 * DAY}:R>" in again.text

    podium = await result.download()
    await (await alice.command("forget")).tap("Delete everything")
    await announced(bob)
    assert all("Alice" not in message.text and "Bob wins!" in message.text for message in (scoreboard, result))
    assert await result.download() != podium


@pytest.mark.second_taps
@pytest.mark.parametrize("is_dealt", [False, True])
async def test_a_second_tap_on_next_round_plays_no_move(world, host, alice, bob, clock, is_dealt):  # noqa: F811
    scoreboard = await hold(host, pace="all-at-once")
    if is_dealt:
        await (await win(bob, scoreboard)).tap("Next round")
    board = await (await win(alice, scoreboard)).tap("Next round")
    clock.now += 0.2
    await press(board, next(iter(board.plays.values())))
    assert "Round 2 of 3" in board.text and (await board.saved()).game.turns == 0
    clock.now += 0.6
    for _ in range(2):
        await board.tap_first_move()
    assert (await board.saved()).game.turns == 2


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("Friday Cup", "Friday Cup"),
        ("*Cup* @here", "\\*Cup\\* \\@\u200bhere"),
        ("The Great Winter Championship", "Mini Wildflower tournament"),
        ("杯" * 14, "Mini Wildflower tournament"),
    ],
)
async def test_a_round_is_headed_by_a_name_that_fits_a_phone(host, name, heading):
    board = await (await hold(host, name=name)).tap("Play")
    assert board.text.startswith(f"**{heading}**\n") and board.text.count("Mini Wildflower") == 1


async def test_the_scoreboard_follows_the_clock_and_tells_giving_up_from_not_playing(world, host, alice, bob):
    scoreboard = await hold(host)
    board = await scoreboard.seen_by(alice).tap("Play")
    for label in ("Menu", "Give up", "Give up"):
        await board.tap(label)
    await world.restart()
    world.now += DAY
    await world.in_the_bot(matches.close_overdue(world.core))
    await world.redrawn()
    assert f"**Round 2 of 3** · Open until <t:{int(world.now + DAY)}:f>" in scoreboard.text
    own = await scoreboard.seen_by(alice).tap("Standings")
    assert "Alice · **0 points** · `0\xa0–`" in own.text and ":R>" not in own.text
    await scoreboard.seen_by(bob).tap("Play")
    await world.redrawn()
    assert "Bob · **0 points** · `–\xa0…`" in scoreboard.text


@pytest.mark.parametrize(("game", "name"), [("freecell", "FreeCell"), ("mini-freecell", "Mini FreeCell")])
async def test_a_tournament_of_freecell(world, host, alice, monkeypatch, game, name):
    dealt = (rating for rating in starter_ratings() if rating.game == game)

    async def deal(job, ask):
        assert job.rules.id == game
        return next(dealt)

    world.intercept(monkeypatch, FindDeal, deal)
    scoreboard = await hold(host, game=game, rounds=2, pace="all-at-once")
    for _ in range(2):
        ending = await win(alice, scoreboard)
        assert f"**{name} tournament**" in ending.text and "earns you **25 points**" in ending.text
        assert str((await alice.latest()).game.deal) not in ending.text
    world.now += 2 * DAY
    (result,) = await announced(alice)
    assert "Alice wins!" in result.text and "**50 points**" in scoreboard.text


async def test_help_and_the_panel_lead_to_a_preview_that_can_be_changed(world, admin, alice):
    assert "New tournament" not in (await (await alice.command("help")).tap("Tournament")).buttons
    assert "Tournament" not in (await alice.in_dm().command("help")).buttons
    assert "Open" in (await (await (await admin.command("help")).tap("Tournament")).tap("New tournament")).buttons
    preview = await (await admin.command("setup")).tap("Plan one")
    assert "Wildflower tournament\n-# Medium · 3 rounds" in preview.text and "as soon as you open it" in preview.text
    for choice in ("A mix of the main games", "7 rounds", "All rounds at once"):
        await preview.tap(choice)
    assert "-# Mixed games · Medium · 7 rounds" in preview.text
    assert "`1` Wildflower\n`2` Buffalo Bill" in preview.text and f"<t:{int(world.now + 2 * DAY)}:F>" in preview.text


async def test_it_pings_only_a_role_that_its_organiser_may_mention(world, host, alice):
    everyone = world.env.backend.get_guild(world.server.id).roles[world.server.id]
    everyone.permissions &= ~discord.Permissions(mention_everyone=True).value
    fans, staff = world.server.create_role("fans", mentionable=True), world.server.create_role("staff")
    preview = await host.command("tournament", name="@everyone <@&1> **x** https://a.b")
    picker = next(part["custom_id"] for part in preview.parts if part.get("custom_id", "").startswith("plan-role"))
    assert "may not mention" in (await preview.pick(picker, staff)).text
    await preview.pick(picker, fans)
    await preview.tap("Open")
    (started,) = await announced(alice)
    assert started.stored.mention_role_ids == [fans.id] and not started.stored.mention_everyone
    assert not any(live in started.text for live in ("@everyone", "<@&1>", "**x**", "https://"))


async def test_a_dash_is_only_ever_a_round_and_only_marks_that_are_shown_are_explained(world, host, alice):
    scoreboard = await hold(host, pace="all-at-once", rounds=2)
    await scoreboard.seen_by(alice).tap("Play")
    shown = (await scoreboard.seen_by(alice).tap("Standings")).text
    assert "\nAlice · **0 points** · `…\xa0–`" in shown and "not played" in shown and "still in play" in shown
    for _ in range(2):
        await win(alice, scoreboard)
    shown = (await scoreboard.seen_by(alice).tap("Standings")).text
    assert "small numbers" in shown and "not played" not in shown and "still in play" not in shown


async def test_it_is_cancelled_only_after_a_question(world, host, alice):
    scoreboard = await hold(host, name="Friday Cup")
    await announced(alice)
    assert "Only whoever opened it" in (await scoreboard.seen_by(alice).tap("Manage")).text
    assert "Manage" not in (await scoreboard.seen_by(alice).tap("Standings")).buttons
    await (await (await scoreboard.tap("Standings")).tap("Manage")).tap("Keep it open")
    await win(alice, scoreboard)
    question = await scoreboard.tap("Manage")
    assert "Friday Cup" in question.text
    await question.tap("Cancel tournament")
    for message in ((await announced(alice))[0], scoreboard):
        assert "was cancelled" in message.text and "Alice" not in message.text and "Play" not in message.buttons


async def test_where_the_bot_cannot_post_the_preview_says_so_and_taps_keep_it_current(world, host, alice, monkeypatch):
    monkeypatch.setattr(world.bot.servers, "granted", lambda *_: set())
    preview = await host.command("tournament")
    assert "cannot post here by myself" in preview.text
    (scoreboard,) = (await preview.tap("Open")).also
    world.now += DAY
    (board,) = (await scoreboard.seen_by(alice).tap("Play")).also
    assert board.private and board.plays and "Round 2 of 3" in scoreboard.text


async def test_a_scoreboard_goes_without_a_picture_that_the_bot_may_not_attach(world, host, alice, monkeypatch):
    scoreboard, edit = await hold(host), discord.PartialMessage.edit

    async def refusing(message, **changes):
        if changes["attachments"]:
            raise discord.Forbidden(SimpleNamespace(status=403, reason=""), {"code": 50013})
        return await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", refusing)
    await world.restart()
    await win(alice, scoreboard)
    await world.redrawn()
    assert "Alice" in scoreboard.text and not scoreboard.pictures


async def test_the_longest_names_fit_and_a_player_finds_their_place_on_any_page(world, host):
    scoreboard = await hold(host, name="@" * 60, rounds=7, pace="all-at-once")
    for number in range(12):
        player = world.join("@" * 30 + f"{number:02}")
        await (win(player, scoreboard) if number < 11 else scoreboard.seen_by(player).tap("Play"))
    own = await scoreboard.seen_by(player).tap("Standings")
    await world.redrawn()
    assert "⋯" in own.text and "← you" in own.text and "12 players" in scoreboard.text
    assert "⋯" not in (await own.tap("Next")).text and "← you" in own.text
    assert max(ui.length(message.text) for message in (own, scoreboard)) <= ui.MAX_TEXT
    elsewhere = player.at(world.server.create_text_channel("other"))
    assert "no longer exists" in (await elsewhere.send_id(scoreboard.buttons["Play"]["custom_id"])).text


async def test_a_rounds_ending_leads_to_the_standings_and_on_to_its_review(world, host, alice):
    scoreboard = await hold(host, rounds=1)
    ending = await win(alice, scoreboard)
    assert "Refresh" not in ending.buttons and "← you" in (await ending.tap("Standings")).text
    world.now += DAY
    assert "Par" in (await (await (await ending.tap("Standings")).tap("Rounds")).tap("Review")).text
