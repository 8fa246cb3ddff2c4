"""The managers' panel, the role that the post mentions, and the help screen."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from play.daily.calendar import Calendar
from tests.bot.test_leaderboard import DAY, deal_day, no_pause, win  # noqa: F401
from tests.bot.test_posts import after
from tests.cores import MONDAY_NOON


def bots_role(world):
    return next(role for role in world.env.backend.get_guild(world.server.id).roles.values() if role.managed)


def edit_role(world, role, **changes):
    world.env.backend.edit_role(world.server.id, role.id, changes)


def deny_the_bot(world, **permissions):
    edit_role(
        world, bots_role(world), permissions=bots_role(world).permissions & ~discord.Permissions(**permissions).value
    )


async def test_two_taps_turn_the_post_on_and_one_turns_it_off(world, admin):
    panel = await (await admin.command("help")).tap("Set up")
    assert (
        panel.private and panel.text == (await admin.command("setup")).text == (await admin.command("daily-post")).text
    )
    await panel.tap("Post in this channel")
    assert len(admin.posts()) == 1 and f"<t:{MONDAY_NOON + DAY / 2:.0f}:f>" in panel.text
    await panel.tap("18:00")
    assert f"<t:{MONDAY_NOON + DAY + 6 * 3600:.0f}:f>" in panel.text
    await panel.pick("post-in", games := world.server.create_text_channel("games"))
    assert games.mention in panel.text and len(admin.at(games).posts()) == 1
    assert "post** is off" in (await panel.tap("Turn off")).text


async def test_each_control_checks_manage_server_when_it_is_tapped(world, admin):
    role = world.server.create_role("Gardeners")
    panel = await admin.command("daily-post", channel=admin.channel)
    await panel.pick("mention", role)
    await panel.tap("Turn on")
    before = panel.text
    edit_role(world, world.server.roles["staff"], permissions=0)
    answers = [await panel.tap(label) for label in [*panel.buttons, "18:00"]]
    answers += [await panel.pick(*pick) for pick in [("post-in", admin.channel), ("mention", role)]]
    answers += [await admin.send_id(control) for control in ("setup", "champion:", "post-zone:UTC")]
    answers += [await admin.command("setup")]
    assert len(answers) == 12 and all("Manage Server" in answer.text for answer in answers)
    edit_role(world, world.server.roles["staff"], permissions=discord.Permissions(manage_guild=True).value)
    assert (await admin.command("setup")).text == before


async def test_it_names_what_is_missing_and_wants_manage_roles_only_for_a_champion(world, admin):
    role = world.server.create_role("Gardeners")
    deny_the_bot(world, manage_roles=True, mention_everyone=True)
    muted = discord.PermissionOverwrite(send_messages=False, mention_everyone=False)
    closed = world.server.create_text_channel("closed", overwrites={world.server.default_role: muted})
    panel = await (await admin.command("setup")).pick("post-in", closed)
    assert f"**Send Messages** in {closed.mention}, to send" in panel.text and "post** is off" in panel.text
    await panel.pick("post-in", admin.channel)
    assert "⚠️" not in panel.text
    assert "**Manage Roles**" in (await panel.tap("Turn on")).text
    edit_role(world, world.server.default_role, permissions=discord.Permissions(3072).value)
    assert f"**Mention Everyone** in {admin.channel.mention}" in (await panel.pick("mention", role)).text


async def test_hiding_speaks_of_leaderboards_since_a_board_is_a_game(admin, alice):
    answers = [await admin.command("setup")]
    answers += [await admin.command(name, player=alice.actor) for name in ("hide", "unhide")]
    assert all("this server's leaderboards" in answer.text for answer in answers)


async def test_the_hour_can_be_in_another_zone(world, admin):
    (choice,) = await admin.suggestions("daily-post", "zone", "new y")
    assert choice["value"] == "America/New_York"
    for unknown in ("../Mars", "GMT+2"):
        assert "time zone" in (await admin.command("daily-post", channel=admin.channel, zone=unknown)).text
    assert not admin.posts()
    panel = await admin.command("daily-post", channel=admin.channel, hour=20, zone="new york")
    assert (
        "at 20:00" in panel.text
        and "`America/New_York`" in panel.text
        and f"<t:{MONDAY_NOON + 13 * 3600:.0f}:f>" in panel.text
    )
    await after(world, 13 * 3600 - 1)
    assert len(admin.posts()) == 1
    await after(world, 1)
    assert "Tuesday" in admin.posts()[1].text


@pytest.mark.parametrize(
    ("day", "hour", "zone", "utc"),
    [
        (date(2027, 3, 1), 0, None, "2027-03-01T00:00"),
        (date(2027, 3, 1), 23, "Asia/Kolkata", "2027-03-01T17:30"),
        (date(2027, 3, 1), 18, None, "2027-03-01T18:00"),  # It leaves exactly six hours.
        (date(2027, 3, 1), 19, None, "2027-03-01T00:00"),
        (date(2027, 3, 1), 8, "Asia/Tokyo", "2027-03-01T00:00"),
        (date(2027, 3, 1), 18, "America/New_York", "2027-03-01T00:00"),
        (date(2027, 3, 28), 9, None, "2027-03-28T08:00"),
        (date(2027, 3, 28), 23, "UTC", "2027-03-28T00:00"),  # a day of 23 hours lacks it
    ],
)
def test_each_day_has_one_moment_for_an_hour(day, hour, zone, utc):
    calendar = Calendar(None, ZoneInfo("Europe/London"), lambda: MONDAY_NOON)
    assert calendar.moment_in(day, hour, zone) == datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()


async def test_the_post_pings_its_role_and_nobody_else(world, admin):
    panel, role = await admin.command("setup"), world.server.create_role("Gardeners")
    assert "never mention everyone" in (await panel.pick("mention", world.server.default_role)).text
    await panel.pick("mention", role)
    await panel.tap("Post in this channel")
    await after(world, DAY)
    assert [role.mention in post.text for post in admin.posts()] == [False, True]
    await panel.tap("Stop pinging")
    await after(world, DAY)
    sent = [r.json for r in world.env.http_requests if r.method == "POST" and r.path.startswith("/channels")]
    assert [one["allowed_mentions"] for one in sent] == [
        {"parse": []},
        {"parse": [], "roles": [role.id]},
        {"parse": []},
    ]


async def test_the_time_zone_is_set_by_taps_and_a_late_hour_waits_for_the_day_to_turn(world, admin):
    panel = await admin.command("daily-post", channel=admin.channel, hour=8)
    assert f"The day turns at <t:{MONDAY_NOON + DAY / 2:.0f}:t>" in panel.text
    for label in ("Change", "21:00", "Tokyo · 21:00"):
        await panel.tap(label)
    assert "Tokyo" in panel.text and "at 09:00" in panel.text and "08:00 would leave under six hours" in panel.text
    assert [option["label"] for _, option in panel.options if option.get("default")] == ["08:00 (waits until 09:00)"]
    await after(world, DAY / 2 - 1)
    assert len(admin.posts()) == 1
    await after(world, 1)
    await after(world, DAY - 1)
    assert len(admin.posts()) == 2


async def test_every_hours_cities_fit_in_a_message_and_a_half_hour_is_under_both(world, admin):
    chooser = await (await admin.command("daily-post", channel=admin.channel)).tap("Change")
    found = {}
    for hour in range(24):
        await chooser.tap(f"{hour:02}:00")
        found[hour] = [option["label"] for _, option in chooser.options if "·" in option["label"]]
        assert found[hour] and len(chooser.parts) <= 40
    assert [hour for hour in found if "Kolkata · 17:30" in found[hour]] == [17, 18]
    assert "goes to" in (await chooser.tap("Back")).text
    assert "time zone" in (await admin.send_id("post-zone:../Mars")).text


async def test_it_shows_each_choice_and_the_hidden_players(world, admin, alice, bob):
    role, stranger = world.server.create_role("Gardeners"), world.join("Stranger")
    panel = await (await admin.command("daily-post", channel=admin.channel)).pick("mention", role)
    picked = [int(value["id"]) for part in panel.parts for value in part.get("default_values", [])]
    assert picked == [admin.channel.id, role.id] and "Hidden players:** none" in panel.text
    assert any("Automatic" in part.get("placeholder", "") for part in panel.parts)
    await deal_day(world)
    for player in (alice, bob):
        await win(player)
    for player in (alice, bob, stranger):
        await admin.command("hide", player=player.actor)
    await bob.send_id(f"forget:{bob.id}")
    listed = f"<@{stranger.id}>, Alice and 1 player who erased their data"
    assert listed in (await admin.command("setup")).text


async def test_it_says_when_the_role_to_mention_or_todays_post_was_deleted(world, admin):
    role = world.server.create_role("Gardeners")
    await (await admin.command("daily-post", channel=admin.channel)).pick("mention", role)
    world.env.backend.delete_role(world.server.id, role.id)
    world.env.backend.delete_message(admin.channel.id, admin.posts()[0].message.id)
    await world.env.settle()
    panel = await admin.command("setup")
    assert "role to ping has been deleted" in panel.text and "is missing. Someone deleted it." in panel.text
    assert "goes to" in (await panel.tap("Try the post again")).text
    await after(world, DAY)
    assert ["<@&" in post.text for post in admin.posts()] == [False, False]


async def test_help_leads_to_every_way_to_play(world, alice):
    await world.set_dailies()
    screen = await alice.command("help")
    assert screen.private and "Set up" not in screen.buttons
    assert [option["label"] for _, option in screen.options][:3] == ["Wildflower", "Buffalo Bill", "FreeCell"]
    for label in ("Learn", "Daily", "Puzzle", "Practice", "Shared board"):
        board = await screen.tap(label)
        assert board.plays and board.private == (label != "Shared board")
    race = await screen.tap("Race")
    assert "Join" in race.buttons and not race.private
    assert not (await screen.tap("Challenge")).private
    await screen.tap("Buffalo Bill")
    assert "Play Buffalo Bill" in (await screen.tap("Rules")).buttons


async def test_it_charts_the_players_by_week_and_stays_in_its_message(world, admin, alice, bob):
    assert not (await admin.command("setup")).pictures
    for index, players in enumerate([[alice, bob, world.join("Eve", world.add_server("Other"))], [alice]]):
        world.now += 7 * DAY * index
        await world.set_daily(index=index)
        for player in players:
            await player.command("daily", game="wildflower")
    panel = await admin.command("setup")
    assert panel.pictures[0]["description"].endswith("0 (22 Feb), 2 (1 Mar) and 1 (8 Mar)")
    assert (await panel.download()).startswith(b"\x89PNG")
    await panel.tap("Post in this channel")
    assert "Turn off" in panel.buttons and panel.pictures
