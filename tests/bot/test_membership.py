"""Joining a server, and being removed from one."""

import gzip
import time
from datetime import UTC, datetime

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from data import files
from tests.bot.test_leaderboard import DAY, deal_day, win
from tests.data.release import RELEASES

MONTH = 30 * DAY


async def announce(world, event, payload):
    world.env.backend.emit(event, payload)
    await world.env.settle()


def invite(world, **denied):
    """A server that the bot has just joined, though it has yet to hear so."""
    server, backend = world.add_server("New"), world.env.backend
    overwrites = {server.default_role: discord.PermissionOverwrite(**denied)}
    channel, guild = server.create_text_channel("arrivals", overwrites=overwrites), backend.get_guild(server.id)
    member = world.join("Carol", server).at(channel)
    guild.system_channel_id = channel.id
    guild.members[backend.bot_user.id].joined_at = datetime.fromtimestamp(world.now, UTC).isoformat()
    return member, guild_create_payload(backend, guild)


async def join(world, **denied):
    member, described = invite(world, **denied)
    del described["unavailable"]
    await announce(world, "GUILD_CREATE", described)
    return member, described


async def test_a_server_is_welcomed_once(world):
    member, described = await join(world)
    await announce(world, "GUILD_DELETE", {"id": described["id"], "unavailable": True})
    await announce(world, "GUILD_CREATE", described | {"unavailable": False})
    await announce(world, "GUILD_CREATE", described)
    await world.restart()
    (welcome,) = member.posts()
    assert welcome.pictures
    assert list(welcome.buttons) == ["Learn", "Today's Mini", "Set up", "Wildflower", "Buffalo Bill", "FreeCell"]
    await world.set_dailies()
    assert "Lesson" in (await welcome.tap("Learn")).text and "Daily Mini" in (await welcome.tap("Today's Mini")).text
    assert "Manage Server" in (await welcome.tap("Set up")).text


async def test_the_welcome_keeps_to_what_the_bot_may_do(world):
    member, _ = await join(world, send_messages=False)
    assert not [request for request in world.env.http_requests if request.path.startswith("/channels")]
    member, _ = await join(world, attach_files=False)
    assert [welcome.pictures for welcome in member.posts()] == [[]]


@pytest.mark.parametrize(("offline", "welcomes"), [(3600, 1), (2 * DAY, 0)])
async def test_a_join_while_offline_is_welcomed_if_it_is_recent(world, offline, welcomes):
    member, _ = invite(world)
    world.now += offline
    await world.restart()
    assert len(member.posts()) == welcomes


@pytest.mark.parametrize("cause", ["an upgrade", "a restore"])
async def test_a_server_from_before_gets_no_welcome(world, tmp_path, cause):
    files.backup(world.path, copy := tmp_path / "copy.db")
    world.now = time.time() - 60
    member, _ = invite(world)
    await world.stop()
    if cause == "a restore":
        files.restore(world.path, copy)
    else:
        world.path = tmp_path / "old.db"
        world.path.write_bytes(gzip.decompress((RELEASES / "v2.db.gz").read_bytes()))
    await world.restart()
    assert not member.posts()


@pytest.fixture
async def played(world):
    """A manager who has won a daily in a server with a post."""
    admin = world.join("Admin", manage_guild=True)
    await admin.command("daily-post", channel=admin.channel)
    await deal_day(world)
    await win(admin)
    return admin


async def holding(world, server=None):
    """The tables that hold something of the server."""
    tables = await world.db.read.column(
        "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'server'"
    )
    which = [(server or world.server).id]
    return {table for table in tables if await world.db.read.one(f"SELECT 1 FROM {table} WHERE server = ?", which)}


async def remove(world):
    world.env.backend.remove_guild(world.server.id)
    await world.env.settle()


async def is_kept_after(world, seconds):
    await world.bot.servers.call_the_roll(seconds)
    return {"members", "results", "totals", "post_settings"} <= await holding(world)


@pytest.mark.parametrize("offline", [False, True])
async def test_a_removed_servers_data_goes_after_thirty_days_and_its_players_keep_theirs(world, played, offline):
    elsewhere = world.join(played, other := world.add_server("Other"))
    await elsewhere.command("puzzle")
    await played.command("puzzle")
    await (await played.command("setup")).pick("mention", world.server.create_role("Gardeners"))
    await played.posts()[0].tap("Remind me")
    await played.command("start", game="mini-wildflower", together=True)
    await played.command("hide", player=world.join("Bob").actor)
    games, others = await world.db.read.column("SELECT id FROM games"), await holding(world, other)
    if offline:
        del world.env.backend.guilds[world.server.id]
        await world.restart()
    else:
        await remove(world)
    assert await is_kept_after(world, MONTH - 1)
    await world.bot.servers.call_the_roll(1)
    assert not await holding(world) and await holding(world, other) == others
    assert await world.db.read.column("SELECT id FROM games") == games
    assert "Streak: 1 day" in (await elsewhere.command("daily", game="wildflower")).text


async def test_a_removal_between_two_sessions_counts(world, played):
    del world.env.backend.guilds[world.server.id]
    for event in ("shard_connect", "shard_ready"):
        world.bot.dispatch(event, 0)
    await world.env.settle()
    assert not await is_kept_after(world, MONTH)


async def test_an_invitation_back_starts_the_count_again(world, played):
    guild = world.env.backend.get_guild(world.server.id)
    for _ in range(2):
        del world.env.backend.guilds[guild.id]
        await announce(world, "GUILD_DELETE", {"id": str(guild.id)})
        assert await is_kept_after(world, MONTH - 1)
        world.env.backend.guilds[guild.id] = guild
        world.env.backend.advance_clock(DAY)
        guild.members[world.bot.user.id].joined_at = world.env.backend.now_iso()
        await announce(world, "GUILD_CREATE", guild_create_payload(world.env.backend, guild))


async def test_an_outage_deletes_nothing(world, played):
    del world.env.backend.guilds[world.server.id]
    await announce(world, "GUILD_DELETE", {"id": str(world.server.id), "unavailable": True})
    assert await is_kept_after(world, 2 * MONTH)


async def test_nor_does_a_server_that_the_gateway_left_out(world, played):
    await announce(world, "GUILD_DELETE", {"id": str(world.server.id)})
    assert await is_kept_after(world, 2 * MONTH)
    world.env.inject_error("GET", f"/guilds/{world.server.id}", status=503)
    assert await is_kept_after(world, 1)


@pytest.mark.parametrize("event", ["shard_connect", "shard_disconnect"])
async def test_nor_does_a_shard_that_is_not_ready(world, played, event):
    await remove(world)
    world.bot.dispatch(event, 0)
    await world.env.settle()
    assert await is_kept_after(world, 2 * MONTH)


async def test_nor_does_a_missing_shard(world, played, monkeypatch):
    await remove(world)
    monkeypatch.setattr(world.bot, "shard_count", 2)
    assert await is_kept_after(world, 2 * MONTH)


async def test_nor_does_another_applications_token(world, played):
    await remove(world)
    assert await is_kept_after(world, MONTH - 1)
    world.env.backend.application_id += 1
    await world.restart()
    assert world.bot.application_id == world.env.backend.application_id
    assert await is_kept_after(world, 2 * MONTH)


async def test_nor_does_play_through_a_user_install_alone(world, played):
    await world.db.write.all("DELETE FROM servers")  # as if the bot had never been a member
    await remove(world)
    await world.restart()
    assert await is_kept_after(world, 2 * MONTH)


async def test_nor_does_a_restore(world, played, tmp_path):
    await remove(world)
    assert await is_kept_after(world, MONTH - 1)
    files.backup(world.path, copy := tmp_path / "copy.db")
    await world.stop()
    files.restore(world.path, copy)
    await world.restart()
    assert await is_kept_after(world, MONTH - 1)


async def test_nor_does_a_wrong_clock(world, played):
    await remove(world)
    for leap in (2 * MONTH, 120 * MONTH):
        assert await is_kept_after(world, 600)
        world.now += leap
        await world.restart()
    assert await is_kept_after(world, 600)
