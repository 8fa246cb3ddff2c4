"""A bot that its host keeps to some servers."""

import sqlite3
from contextlib import closing

import pytest

from engine.errors import Refusal
from play.admission import PRIVATE
from play.game import links
from tests.bot.test_leaderboard import DAY, no_pause  # noqa: F401
from tests.bot.test_table_link import link_from


async def keep_to(world, *servers):
    world.only_servers = frozenset(server.id for server in servers)
    await world.restart()


def contents(world):
    """Every row, apart from the counters of ids, which each start moves on."""
    with closing(sqlite3.connect(world.path)) as db:
        return {line for line in db.iterdump() if "sqlite_sequence" not in line}


async def test_elsewhere_it_says_that_it_is_private_and_stores_nothing(world, alice):
    await keep_to(world, world.server)
    board, _ = await alice.start()
    assert board.plays
    before, stranger = contents(world), world.join("Eve", world.add_server("Elsewhere"), manage_guild=True)
    await world.env.settle()
    for player in (stranger, stranger.in_dm()):
        answers = [await player.command(name) for name in ("learn", "daily", "race", "setup", "forget")]
        assert {(answer.text, answer.private) for answer in answers} == {(PRIVATE(), True)}
    assert not await stranger.suggestions("daily-post", "zone", "Lon")
    assert contents(world) == before and not stranger.posts()


async def test_a_server_that_is_left_off_loses_nothing_and_its_players_can_still_erase(world, admin, alice, bob):
    world.table_url, other = "https://example.org/", world.add_server("Other")
    await keep_to(world, world.server)
    await world.set_dailies()
    await admin.command("daily-post", channel=admin.channel)
    (board, _), (bobs, _) = await alice.start(index=9), await bob.start(index=9)
    secret = (await link_from(bobs)).partition("#")[2]
    before = contents(world)

    await keep_to(world, other)
    assert (await board.tap_first_move()).text == PRIVATE()
    with pytest.raises(Refusal, match="private"):
        await links.admit(world.core, secret)
    await world.bot.servers.call_the_roll(40 * DAY)
    assert contents(world) >= before
    world.now += DAY
    await world.bot.keep_posts_up()
    assert len(admin.posts()) == 1
    await (await bob.command("forget")).tap("Delete everything")
    assert not await world.db.read.all("SELECT 1 FROM games WHERE player = ?", [bob.id])

    await keep_to(world)
    await world.bot.keep_posts_up()
    assert len(admin.posts()) == 2
    assert (await (await board.tap_first_move()).saved()).game.turns == 1


async def test_the_log_gives_the_ids_of_servers_that_are_left_off(world, caplog):
    caplog.set_level("INFO", "bot.client")
    await keep_to(world, world.server)
    other = world.add_server("Other")
    await world.env.settle()
    await world.bot.on_guild_join(world.bot.get_guild(other.id))  # simcord announces a new server as an old one.
    assert f"Server {other.id} added the bot, but" in caplog.text
    await world.restart()
    assert f"leaves them out: {other.id}." in caplog.text
