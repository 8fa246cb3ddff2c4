"""The role that the bot makes for each week's champion."""

import pytest

from tests.bot.test_leaderboard import DAY, deal_day, no_pause, win  # noqa: F401
from tests.bot.test_panel import bots_role, deny_the_bot, edit_role
from tests.bot.test_posts import after

WEEK, FIVE_MINUTES = 7 * DAY, 300


def guild(world):
    return world.env.backend.get_guild(world.server.id)


def made(world):
    return [role for role in guild(world).roles.values() if role.name == "Solitaire champion"]


def holders(world, role):
    members = guild(world).members
    return {member for member in members if role.id in members[member].role_ids}


async def chores(world, seconds=60):
    await world.env.settle()
    await after(world, seconds)
    await world.bot.keep_roles_up()


@pytest.fixture
async def crown(world, admin, alice, bob):
    """The champion's role, in a week that Alice leads and Bob follows."""
    await (await admin.command("daily-post", channel=admin.channel)).tap("Turn on")
    await deal_day(world)
    await win(alice)
    await win(bob, 2)
    (role,) = made(world)
    return role


async def test_it_grants_nothing_and_moves_and_leaves_the_hidden_and_the_erased(world, admin, alice, bob, crown):
    await chores(world)
    assert crown.permissions == 0 and not holders(world, crown)
    edit_role(world, crown, name="Top gardener")
    await chores(world, WEEK)
    assert holders(world, crown) == {alice.id} and not made(world)
    assert "held by Alice" in (await admin.command("setup")).text
    await admin.command("hide", player=alice.actor)
    await world.restart()
    await chores(world)
    assert holders(world, crown) == {bob.id}
    await bob.send_id(f"forget:{bob.id}")
    await chores(world)
    assert not holders(world, crown) and not await world.db.read.all("SELECT * FROM crowned")


async def test_it_is_taken_back_and_the_switch_makes_no_second_role(world, admin, alice, crown):
    await chores(world, WEEK)
    panel = await (await admin.command("setup")).tap("Stop awarding")
    assert not holders(world, crown)
    await panel.tap("Turn on")
    await admin.send_id("award:True")
    assert holders(world, crown) == {alice.id} and made(world) == [crown]
    await chores(world, WEEK)
    assert not holders(world, crown)


async def test_a_deleted_role_is_made_again(world, alice, crown):
    await chores(world, WEEK)
    world.env.backend.delete_role(world.server.id, crown.id)
    for _ in range(2):
        await chores(world)
    (again,) = made(world)
    assert holders(world, again) == {alice.id}


async def test_it_is_never_taken_from_someone_who_held_it_by_hand(world, alice, crown):
    world.env.backend.add_member_role(world.server.id, alice.id, crown.id)
    for _ in range(2):
        await chores(world, WEEK)
    assert holders(world, crown) == {alice.id}


async def test_the_panel_says_when_the_champion_has_left(world, admin, alice, crown):
    await chores(world, WEEK)
    world.server.remove_member(alice.actor)
    text = (await admin.command("setup")).text
    assert "Alice won last week, but has left" in text and "held by" not in text and "⚠️" not in text


async def test_a_refused_removal_is_tried_until_it_works_after_forget_too(world, alice, crown):
    await chores(world, WEEK)
    granted = bots_role(world).permissions
    deny_the_bot(world, manage_roles=True)
    await alice.send_id(f"forget:{alice.id}")
    for seconds in (60, 60, DAY):
        await chores(world, seconds)
    assert holders(world, crown) == {alice.id}
    assert sum(request.method == "DELETE" and "/roles/" in request.path for request in world.env.http_requests) == 2
    edit_role(world, bots_role(world), permissions=granted)
    await chores(world, FIVE_MINUTES)
    assert alice.id not in holders(world, crown)


@pytest.mark.parametrize(
    ("status", "code", "reason", "pause"),
    [(403, 60003, "two-factor", FIVE_MINUTES), (403, 50013, "Manage Roles", FIVE_MINUTES), (503, 0, "in trouble", 1)],
)
async def test_a_failure_is_explained_and_passes(world, admin, alice, crown, status, code, reason, pause):
    world.env.inject_error("PUT", "/guilds/*", status=status, code=code, times=2)
    await chores(world, WEEK)
    text = (await admin.command("setup")).text
    assert reason in text and "held by" not in text and len(admin.posts()) == 2
    await chores(world, pause)
    assert holders(world, crown) == {alice.id}


async def test_an_old_panels_picker_turns_on_the_bots_own_role_and_its_button_turns_it_off(world, admin):
    panel = await admin.send_id(f"champion:{world.server.create_role('Keyholders').id}")
    (role,) = made(world)
    assert "myself" in panel.text and f"<@&{role.id}>" in panel.text
    assert "role** is off" in (await admin.send_id("champion:")).text


async def test_a_role_from_before_the_upgrade_is_taken_back_and_does_not_block_the_new_one(world, alice, bob, crown):
    old = world.server.create_role("Named", position=99)
    for player in (alice, bob):
        world.env.backend.add_member_role(world.server.id, player.id, old.id)
    await world.db.write.all("INSERT INTO crowned VALUES (?, ?, ?)", [world.server.id, bob.id, old.id])
    await chores(world, WEEK)
    assert holders(world, crown) == {alice.id} and holders(world, old) == {alice.id, bob.id}
    edit_role(world, old, position=1)
    await chores(world, FIVE_MINUTES)
    assert holders(world, old) == {alice.id}
