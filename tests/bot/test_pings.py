"""Whom the daily post pings, and when."""

import pytest

from tests.bot.test_leaderboard import DAY, deal_day, no_pause, win  # noqa: F401
from tests.bot.test_posts import after

HOUR = 3600


@pytest.fixture(autouse=True)
async def post_is_on(admin):
    await admin.command("daily-post", channel=admin.channel)


def pings(world):
    """List whom each new message has pinged, leaving out those that pinged nobody."""
    sent = [r.json for r in world.env.http_requests if r.method == "POST" and r.path.startswith("/channels")]
    pinged = [[*one["allowed_mentions"].get("users", []), *one["allowed_mentions"].get("roles", [])] for one in sent]
    return [set(map(int, ids)) for ids in pinged if ids]


@pytest.mark.parametrize("change", ["moved", "turned on", "moved, and its hour made earlier", "moved and deleted"])
async def test_a_post_sent_before_its_hour_still_pings_once(world, admin, alice, change):
    await admin.posts()[0].seen_by(alice).tap("Remind me")
    await admin.command("daily-post", off=change == "turned on", hour=15)
    world.now += DAY  # It is noon on Tuesday.
    games = admin.at(world.server.create_text_channel("games"))
    await admin.command("daily-post", channel=games.channel, hour=15)
    await after(world, HOUR)
    assert not pings(world) and len(games.posts()) == 1
    assert "Today's reminders go out" in (await admin.command("setup")).text
    if "earlier" in change:
        await admin.command("daily-post", hour=9)
    if "deleted" in change:
        world.env.backend.delete_message(games.channel.id, games.posts()[0].message.id)
        await admin.command("setup")
    await world.restart()
    await after(world, 2 * HOUR)
    (post,) = games.posts()
    assert pings(world) == [{alice.id}] and f"<@{alice.id}>" in post.text
    await admin.command("daily-post", channel=admin.channel, hour=17)
    for _ in range(3):
        await after(world, HOUR)
    assert pings(world) == [{alice.id}]


async def test_an_outage_at_the_hour_only_delays_the_pings(world, admin, alice):
    await admin.posts()[0].seen_by(alice).tap("Remind me")
    await admin.command("daily-post", hour=15)
    for method, path in (("DELETE", "/channels/*/messages/*"), ("POST", "/channels/*/messages")):
        world.env.inject_error(method, path, status=503)
    for seconds in (3 * HOUR, 60, 60, 60):
        await after(world, seconds)
    (post,) = admin.posts()
    assert f"<@{alice.id}>" in post.text


async def test_with_nobody_to_ping_the_early_post_stays(world, admin):
    (early,) = admin.posts()
    await admin.command("daily-post", hour=15)
    await after(world, 3 * HOUR)
    assert [post.message.id for post in admin.posts()] == [early.message.id]


async def test_with_the_post_off_remind_me_promises_nothing(world, admin, alice, bob):
    (post,) = admin.posts()
    await post.seen_by(alice).tap("Remind me")
    await admin.command("daily-post", off=True)
    answers = [await post.seen_by(player).tap("Remind me") for player in (alice, bob)]
    assert all("post is off" in answer.text and "will mention" not in answer.text for answer in answers)
    assert [list(answer.buttons) for answer in answers] == [["Stop reminding me"], []]


async def test_a_role_is_not_pinged_after_a_quiet_week_until_someone_plays(world, admin, alice):
    role = world.server.create_role("Gardeners")
    await (await admin.command("setup")).pick("mention", role)
    for _ in range(9):
        await after(world, DAY)
    assert pings(world) == [{role.id}] * 6
    assert "Nobody has played" in (await admin.command("setup")).text
    await deal_day(world)
    await alice.command("daily")
    await after(world, DAY)
    assert pings(world) == [{role.id}] * 7
