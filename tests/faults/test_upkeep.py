"""The real process's backups and health."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app import health, pacing, portal, vitals
from app.version import VERSION
from app.vitals import Vitals
from engine.errors import Refusal
from plumbing.traffic import last_day
from stand_in import guilds
from stand_in.faults import Hold, refuse
from stand_in.payloads import server_id
from stand_in.player import Player
from stand_in.process import NOON, TODAY, launch, until
from stand_in.storage import query

pytestmark = pytest.mark.slow
HURRIED = "tests.faults.hurried:main"


def complaint(database):
    try:
        health.check(database)
    except Refusal as refusal:
        return str(refusal)
    return ""


def is_healthy(database):
    return not complaint(database)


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


async def test_health_fails_while_discord_refuses_the_answers_and_a_restart_keeps_the_count(discord, database):
    async with launch(discord, database, program=HURRIED) as bot:
        await until(lambda: is_healthy(database))
        assert VERSION in bot.log.splitlines()[0]
        discord.deadline = 0.1
        discord.faults["answer"].extend([refuse(404, 10062)] * 100)
        for _ in range(4):
            await Player(discord).command("settings")
        await until(lambda: "answers failed, because Discord refused them (error 10062)" in complaint(database))
        await until(lambda: last_day(vitals.load(database).hours, NOON + 3600).missed == 4)
        refused, discord.deadline = 100 - len(discord.faults.pop("answer")), 120
        for _ in range(4):
            await Player(discord).command("settings")
        await until(lambda: is_healthy(database))
    async with launch(discord, database, program=HURRIED):
        await until(lambda: is_healthy(database))
        await Player(discord).command("settings")
        await until(lambda: last_day(vitals.load(database).hours, NOON + 3600).taps == 9)
    day = last_day(vitals.load(database).hours, NOON + 3600)
    assert (day.failed, day.missed, day.milliseconds.total(), day.refusals) == (4, 4, 5, {"10062": refused})


async def test_a_start_heeds_the_portal_old_failures_of_backups_and_the_logins_that_are_left(discord, database):
    discord.application.info |= {"interactions_endpoint_url": "https://example.org", "bot_require_code_grant": True}
    (in_the_way := Path(f"{database}.backups")).touch()
    vitals.save(database, Vitals(backups_failing_since=NOON - 2 * 86400).to_json())
    discord.gateway.logins |= {"remaining": 100, "reset_after": 1}
    async with launch(discord, database, program=HURRIED, wait=False) as bot:
        await until(lambda: bot.log.count("logged in 900 times") > 1)
        assert discord.gateway.logins["remaining"] == 100
        discord.gateway.logins["remaining"] = 1000
        await until(lambda: portal.HAS_ENDPOINT in complaint(database) and "two days" in complaint(database))
        assert portal.NEEDS_CODE_GRANT in bot.log
        discord.application.info["interactions_endpoint_url"] = None
        in_the_way.unlink()  # noqa: ASYNC240
        await until(lambda: is_healthy(database))


async def test_the_owner_is_told_once_and_again_when_it_is_over(discord, database):
    def told():
        return [message.text for message in discord.channels[1].messages.values()]

    discord.application.info["interactions_endpoint_url"] = "https://example.org"
    (in_the_way := Path(f"{database}.backups")).touch()
    async with launch(discord, database, program=HURRIED, environment={"SOLITAIRE_ALERTS": "Off"}):
        await until(lambda: (vitals.load(database).uptime or 0) > 3 and complaint(database).startswith("Unhealthy"))
    assert not told()
    async with launch(discord, database, program=HURRIED):
        await until(lambda: len(vitals.load(database).told) == 2)
    async with launch(discord, database, program=HURRIED) as bot:
        await until(lambda: "Unhealthy" in bot.log and bot.log.count("backup failed") > 4)
        assert sorted("Endpoint" in text for text in told()) == [False, True]
        assert any("It must be a folder" in text for text in told())
        discord.application.info["interactions_endpoint_url"] = None
        in_the_way.unlink()  # noqa: ASYNC240
        await until(lambda: not vitals.load(database).told)
    assert [text[0] for text in told()] == list("⚠⚠✅✅")


async def test_lost_sessions_do_not_use_up_the_logins_or_keep_the_bot_from_stopping(discord, database):
    discord.gateway.keeps_sessions = False
    async with launch(discord, database, program=HURRIED) as bot:
        await until(lambda: "Waiting" in bot.log)
        assert discord.gateway.logins["remaining"] == 1000 - pacing.FREE_LOGINS
        bot.child.terminate()
        assert await bot.ended() == 0 and "Traceback" not in bot.log, bot.log[-3000:]


async def test_the_log_says_how_much_was_played_and_names_nobody(discord, database):
    async with launch(discord, database) as bot:
        for player in (players := [Player(discord), Player(discord)]):
            await player.start("mini-wildflower")
            await player.win()
        bot.child.terminate()
        await bot.ended()
    taps = sum(len(player.history) for player in players)
    assert f"games won 2, taps in chat {taps}," in bot.log and "Playing for anyone" in bot.log
    assert not any(str(player.id) in bot.log for player in players)
