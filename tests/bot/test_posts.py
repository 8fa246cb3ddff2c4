"""The daily post when Discord will not take it."""

import pytest

from tests.bot.test_leaderboard import DAY, no_pause  # noqa: F401


@pytest.fixture
async def admin(world):
    admin = world.join("Admin", manage_guild=True)
    await admin.command("daily-post", channel=admin.channel)
    return admin


async def after(world, seconds):
    world.now += seconds
    await world.bot.keep_posts_up()


async def test_an_outage_makes_it_late_and_it_arrives_once(world, admin):
    world.env.inject_error("POST", f"/channels/{admin.channel.id}/messages", status=503, times=20)
    await after(world, DAY)
    for _ in range(19):
        await after(world, 30)
    assert "late" in (await admin.command("daily-post")).text
    assert len(admin.posts()) == 1
    await world.restart()
    for _ in range(3):
        await after(world, 3000)
    assert len(admin.posts()) == 2
    assert "goes to" in (await admin.command("daily-post")).text


async def test_a_server_in_trouble_holds_up_no_other(world, admin, monkeypatch):
    monkeypatch.setattr("play.server.posts.LANES", 1)
    other = world.join("Other", world.add_server("Other"), manage_guild=True)
    await other.command("daily-post", channel=other.channel)
    world.env.inject_error("POST", f"/channels/{admin.channel.id}/messages", status=503, times=None)
    await after(world, DAY)
    await after(world, 30)
    assert len(other.posts()) == 2


@pytest.mark.parametrize("days", [6, 7])
async def test_refusals_are_reported_and_stop_it_after_a_week(world, admin, days):
    world.env.inject_error("POST", f"/channels/{admin.channel.id}/messages", status=403, code=50001, times=days)
    for _ in range(days):
        await after(world, DAY)
        await after(world, 60)
    status = (await admin.command("daily-post")).text
    assert "Send Messages" in status and "goes to" not in status
    assert ("has stopped" in status) == (days == 7)
    await after(world, DAY)
    assert len(admin.posts()) == 1 + (days == 6)
    await admin.command("daily-post", channel=admin.channel)
    assert "goes to" in (await admin.command("daily-post")).text


async def test_a_deleted_channel_stops_it_and_says_so(world, admin):
    world.env.inject_error("POST", f"/channels/{admin.channel.id}/messages", status=404, code=10003)
    await after(world, DAY)
    assert "no longer exists" in (await admin.command("daily-post")).text
