"""A database that is full, locked or too slow."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from stand_in.player import Player, is_busy
from stand_in.process import launch, until
from stand_in.storage import verify

pytestmark = pytest.mark.slow


async def playing(discord, count):
    players = [Player(discord) for _ in range(count)]
    for player in players:
        await player.start()
    return players


async def refused_by_all(bot, players):
    taps = await asyncio.gather(*(player.move() for player in players), players[0].command("daily"))
    assert all("not saved" in tap.text and tap.message.private for tap in taps)
    assert "Your settings" in (await players[0].command("settings")).text


async def resumed_by_all(bot, players):
    assert await verify(bot.database, players) == 0
    for player in players:
        assert player.revision == 0
        await player.move()
        assert player.revision == 1
    assert (await players[0].command("daily")).message.controls


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
async def test_a_full_disk(bot, discord):
    players = await playing(discord, 8)
    limits = bot.process.rlimit(psutil.RLIMIT_FSIZE)
    bot.process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))  # every write to a file now fails
    await refused_by_all(bot, players)
    bot.process.rlimit(psutil.RLIMIT_FSIZE, limits)
    await resumed_by_all(bot, players)


async def test_a_locked_database(bot, discord):
    players = await playing(discord, 8)
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await refused_by_all(bot, players)
    await resumed_by_all(bot, players)


async def test_those_who_would_wait_too_long_are_told_in_time(discord, database, tmp_path):
    stall = tmp_path / "stall"
    async with launch(
        discord, database, program="tests.faults.stalling:main", environment={"STALL": str(stall)}
    ) as bot:
        first, *others = players = await playing(discord, 400)
        stall.touch()
        stalled = asyncio.create_task(first.move())
        await until(stall.with_suffix(".reached").exists)
        answers = await asyncio.gather(*(player.move() for player in others))
        assert all(is_busy(answer) and answer.message.private for answer in answers)
        assert not any(player.revision for player in others)
        stall.unlink()
        assert (await stalled).acknowledged.is_set()
        await others[-1].move()
        assert others[-1].revision == 1
    assert bot.log.count("More taps arrive") == 1
    assert await verify(database, players) == 0


async def test_beyond_its_capacity_the_bot_says_that_it_is_busy_and_recovers(discord, database):
    async with launch(discord, database, commit_seconds=0.4):
        players = [Player(discord) for _ in range(300)]
        answers = await asyncio.gather(*(player.start() for player in players))
        assert all(answer.message.controls or is_busy(answer) for answer in answers)
        assert any(player.in_play for player in players)
        turned_away = next(player for player in players if not player.in_play)
        await turned_away.start()
        await turned_away.move()
        assert turned_away.revision == 1
    assert await verify(database, players) == 0
