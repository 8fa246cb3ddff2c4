"""The managers' panel, its roles, and the help screen."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from play.daily.calendar import Calendar
from tests.bot.test_leaderboard import DAY, deal_day, no_pause, win  # noqa: F401
from tests.bot.test_posts import after
from tests.cores import MONDAY_NOON

WEEK = 7 * DAY


@pytest.fixture
def admin(world):
    return world.join("Admin", manage_guild=True)


def bots_role(world):
    return next(role for role in world.env.backend.get_guild(world.server.id).roles.values() if role.managed)


def edit_role(world, role, **changes):
    world.env.backend.edit_role(world.server.id, role.id, changes)


def deny_the_bot(world, **permissions):
    edit_role(
        world, bots_role(world), permissions=bots_role(world).permissions & ~discord.Permissions(**permissions).value
    )


def holders(world, role):
    members = world.env.backend.get_guild(world.server.id).members
    return {member for member in members if role.id in members[member].role_ids}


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
    await panel.pick("champion", world.server.create_role("Champion"))
    before = panel.text
    edit_role(world, world.server.roles["staff"], permissions=0)
    answers = [await panel.tap(label) for label in [*panel.buttons, "18:00"]]
    answers += [await panel.pick(*pick) for pick in [("post-in", admin.channel), ("mention", role), ("champion", role)]]
    answers += [await admin.send_id("setup"), await admin.command("setup")]
    assert len(answers) == 9 and all("Manage Server" in answer.text for answer in answers)
    edit_role(world, world.server.roles["staff"], permissions=discord.Permissions(manage_guild=True).value)
    assert (await admin.command("setup")).text == before


async def test_it_names_what_is_missing_and_wants_manage_roles_only_for_a_champion(world, admin):
    role, crown = map(world.server.create_role, ("Gardeners", "Champion"))
    deny_the_bot(world, manage_roles=True, mention_everyone=True)
    muted = discord.PermissionOverwrite(send_messages=False, mention_everyone=False)
    closed = world.server.create_text_channel("closed", overwrites={world.server.default_role: muted})
    panel = await (await admin.command("setup")).pick("post-in", closed)
    assert f"**Send Messages** in {closed.mention}, to send" in panel.text and "post** is off" in panel.text
    await panel.pick("post-in", admin.channel)
    assert "⚠️" not in panel.text
    assert "**Manage Roles** in this server, to move" in (await panel.pick("champion", crown)).text
    edit_role(world, world.server.default_role, permissions=discord.Permissions(3072).value)
    assert f"**Mention Everyone** in {admin.channel.mention}" in (await panel.pick("mention", role)).text


async def test_the_hour_can_be_in_another_zone(world, admin):
    (choice,) = await admin.suggestions("daily-post", "zone", "new y")
    assert choice["value"] == "America/New_York"
    for unknown in ("../Mars", "GMT+2"):
        assert "time zone" in (await admin.command("daily-post", channel=admin.channel, zone=unknown)).text
    assert not admin.posts()
    panel = await admin.command("daily-post", channel=admin.channel, hour=20, zone="new york")
    assert "20:00 (`America/New_York`)" in panel.text and f"<t:{MONDAY_NOON + 13 * 3600:.0f}:f>" in panel.text
    await after(world, 13 * 3600 - 1)
    assert len(admin.posts()) == 1
    await after(world, 1)
    assert "Tuesday" in admin.posts()[1].text


@pytest.mark.parametrize(
    ("day", "hour", "zone", "utc"),
    [
        (date(2027, 3, 1), 0, None, "2027-03-01T00:00"),
        (date(2027, 3, 1), 5, "Asia/Kolkata", "2027-03-01T23:30"),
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


async def test_an_unsafe_role_is_refused_as_the_champions(world):
    server = world.server
    above_the_manager = server.create_role("Elders")
    admin = world.join("Admin", manage_guild=True)
    keyholder = server.create_role("Keyholders")
    server.create_text_channel("vault", overwrites={keyholder: discord.PermissionOverwrite(view_channel=True)})
    refused = [
        (server.create_role("Kickers", permissions=discord.Permissions(kick_members=True)), "grants a permission"),
        (keyholder, "grants a permission"),
        (server.create_role("Boosters", managed=True), "integration"),
        (server.create_role("Top", position=99), "my highest role"),
        (above_the_manager, "highest role of the manager"),
        (server.default_role, "everyone has it"),
    ]
    panel = await admin.command("setup")
    for role, reason in refused:
        assert reason in (await panel.pick("champion", role)).text
    assert "role** is off" in (await admin.command("setup")).text


@pytest.fixture
async def crown(world, admin, alice, bob):
    """The champion's role, in a week that Alice leads and Bob follows."""
    role = world.server.create_role("Champion")
    await (await admin.command("daily-post", channel=admin.channel)).pick("champion", role)
    await deal_day(world)
    await win(alice)
    await win(bob, 2)
    return role


async def chores(world, seconds=60):
    await world.env.settle()
    await after(world, seconds)
    await world.bot.keep_roles_up()


async def test_the_role_moves_and_leaves_the_hidden_and_the_erased(world, admin, alice, bob, crown):
    await chores(world)
    assert not holders(world, crown)
    await chores(world, WEEK)
    assert holders(world, crown) == {alice.id}
    assert "held by Alice" in (panel := await admin.command("setup")).text
    assert "two different roles" in (await panel.pick("mention", crown)).text
    await admin.command("hide", player=alice.actor)
    await world.restart()
    await chores(world)
    assert holders(world, crown) == {bob.id}
    await bob.send_id(f"forget:{bob.id}")
    await chores(world)
    assert not holders(world, crown) and not await world.db.read.all("SELECT * FROM crowned")
    assert len(admin.posts()) == 2


@pytest.mark.parametrize("ending", ["a week passes", "it is turned off"])
async def test_the_role_is_taken_back(world, admin, alice, crown, ending):
    await chores(world, WEEK)
    assert holders(world, crown)
    if ending == "it is turned off":
        await (await admin.command("setup")).tap("Stop awarding")
    await chores(world, WEEK if ending == "a week passes" else 60)
    assert not holders(world, crown)


@pytest.mark.parametrize("change", ["left", "grants", "above the manager", "refused"])
async def test_a_role_that_cannot_be_given_is_not_and_the_post_goes_out(world, admin, alice, crown, change):
    if change == "left":
        world.server.remove_member(alice.actor)
    elif change == "grants":
        edit_role(world, crown, permissions=discord.Permissions(ban_members=True).value)
    elif change == "above the manager":
        edit_role(world, crown, position=2)
        edit_role(world, world.server.roles["staff"], position=1)
    else:
        world.env.inject_error("PUT", "/guilds/*", status=403, code=50013)
    await chores(world, WEEK)
    assert not holders(world, crown) and "champion" in admin.posts()[1].text
    assert ("I cannot move it" in (await admin.command("setup")).text) == (change != "left")


async def test_an_outage_only_delays_the_role(world, alice, crown):
    world.env.inject_error("PUT", "/guilds/*", status=503)
    await chores(world, WEEK)
    assert not holders(world, crown)
    await chores(world)
    assert holders(world, crown) == {alice.id}


async def test_help_leads_to_every_way_to_play(world, alice):
    await world.set_dailies()
    screen = await alice.command("help")
    assert screen.private and "Set up" not in screen.buttons
    assert [option["label"] for _, option in screen.options][:3] == ["Wildflower", "Buffalo Bill", "Mini Buffalo Bill"]
    for label in ("Learn", "Daily", "Puzzle", "Practice", "Shared board"):
        board = await screen.tap(label)
        assert board.plays and board.private == (label != "Shared board")
    race = await screen.tap("Race")
    assert "Join" in race.buttons and not race.private
    assert not (await screen.tap("Challenge")).private
    await screen.tap("Buffalo Bill")
    assert "Play Buffalo Bill" in (await screen.tap("Rules")).buttons
