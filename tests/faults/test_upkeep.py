"""The real process's backups and health."""

import os
import sqlite3
from contextlib import closing

import pytest

from app import health
from engine.errors import Refusal
from stand_in import guilds
from stand_in.faults import Hold
from stand_in.payloads import server_id
from stand_in.player import Player
from stand_in.process import TODAY, launch, until
from stand_in.storage import query

pytestmark = pytest.mark.slow
HURRIED = "tests.faults.hurried:main"


def is_healthy(database):
    try:
        health.check(database)
    except Refusal:
        return False
    return True


async def test_it_backs_itself_up(discord, database):
    async with launch(discord, database):
        await Player(discord).start()
    async with launch(discord, database, program=HURRIED) as bot:
        await until(lambda: "Backed up" in bot.log)
    assert query(f"{database}.backups/daily-00001-{TODAY}.db", "SELECT count(*) FROM games") == [(1,)]


async def test_health_follows_the_gateway_the_database_and_the_process(discord, database):
    assert not is_healthy(database)
    async with launch(discord, database, program=HURRIED) as bot:
        await until(lambda: is_healthy(database))

        discord.faults["gateway"].append(outage := Hold(applied=False))
        discord.gateway.drop()
        await until(lambda: "Unhealthy: Discord's gateway" in bot.log)
        assert not is_healthy(database)
        outage.released.set()
        await until(lambda: is_healthy(database))

        with closing(sqlite3.connect(database)) as other:
            other.execute("BEGIN IMMEDIATE")
            await until(lambda: "database is locked" in bot.log)
            assert not is_healthy(database)
        await until(lambda: is_healthy(database))
    os.utime(health.pulse_file(database), (0, 0))  # long after it was killed
    assert not is_healthy(database)


async def test_a_first_start_records_every_one_of_a_crowd_of_servers(discord, database):
    for server in map(server_id, range(1000)):
        discord.gateway.describe(guilds.guild(server, 0, [], [guilds.text_channel(server + 1, "general")]))
    async with launch(discord, database, commit_seconds=0.001) as bot:
        await until(lambda: query(database, "SELECT count(*) FROM servers") == [(1000,)] or "Traceback" in bot.log)
        assert "Traceback" not in bot.log
