"""The daily post when Discord will not take it."""

import asyncio

import pytest

from bot.posting import Poster
from tests.bot.test_leaderboard import DAY, deal_day, no_pause, win  # noqa: F401
from tests.bot.test_living_post import deal, play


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
    assert len(other.posts()) == 2


async def test_nor_does_one_whose_request_never_ends(world, admin, monkeypatch):
    other = world.join("Other", world.add_server("Other"), manage_guild=True)
    await other.command("daily-post", channel=other.channel)
    show, stalled, sent = Poster.show, [], asyncio.Event()

    async def show_or_stall(poster, post, told):
        if post.channel == admin.channel.id:
            stalled.append(post)
            await asyncio.Future()
        shown = await show(poster, post, told)
        sent.set()
        return shown

    monkeypatch.setattr(Poster, "show", show_or_stall)
    monkeypatch.setattr("play.server.posts.LANES", 1)
    monkeypatch.setattr("play.server.posts.LANE_PATIENCE", 0.05)
    await after(world, DAY)
    await sent.wait()
    await after(world, 30)
    assert len(other.posts()) == 2 and len(stalled) == 1


@pytest.mark.parametrize(("status", "code", "reason"), [(403, 50001, "View Channel"), (503, 0, "in trouble")])
async def test_a_failed_edit_is_reported_and_tried_again(world, admin, alice, status, code, reason):
    (post,) = admin.posts()
    world.env.inject_error("PATCH", f"/channels/{admin.channel.id}/messages/*", status=status, code=code)
    await deal_day(world)
    await win(alice)
    await after(world, 60)
    report = (await admin.command("daily-post")).text
    assert "out of date" in report and reason in report and "Alice" not in post.text
    await after(world, 120)
    assert "Alice" in post.text and "goes to" in (await admin.command("daily-post")).text


async def test_edits_that_stay_refused_are_tried_ever_more_rarely(world, admin):
    world.env.inject_error("PATCH", f"/channels/{admin.channel.id}/messages/*", status=403, code=50001, times=None)
    await deal_day(world)
    for _ in range(60):
        await after(world, 60)
    tries = [r for r in world.env.http_requests if r.method == "PATCH" and r.path.startswith("/channels")]
    assert len(tries) == 5  # after 1, 3, 7, 15 and 31 minutes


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


@pytest.mark.parametrize("how", ["forget", "hide"])
async def test_a_name_leaves_old_posts_a_few_at_a_time_and_no_other_old_post_is_edited(world, admin, alice, bob, how):
    for day in range(14):
        if day in (0, 1, 4):
            await deal(world, day)
            await play(alice if day < 4 else bob, day)
        await after(world, DAY)
    assert len(await world.db.read.all("SELECT * FROM posts")) == 8
    naming = {post.message.id for post in admin.posts() if "Alice" in post.text}
    recent, asked = {post.message.id for post in admin.posts()[-8:]}, len(world.env.http_requests)
    assert len(naming - recent) == 3
    await (admin.command("hide", player=alice.actor) if how == "hide" else alice.send_id(f"forget:{alice.id}"))
    await world.restart()
    for passes in range(1, 5):
        await after(world, 60)
        edits = [r.path for r in world.env.http_requests[asked:] if r.method == "PATCH" and "/channels" in r.path]
        assert len(edits) <= 3 * passes
    assert {int(path.rpartition("/")[2]) for path in edits} - recent == naming - recent
    assert not any("Alice" in post.text for post in admin.posts()) and "Bob" in admin.posts()[4].text
    assert len(await world.db.read.all("SELECT * FROM posts")) == 8
