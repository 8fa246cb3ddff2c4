"""Erasing takes many transactions, and must look like one."""

import asyncio
import sqlite3

import pytest

from data import erasing, ladder, members, players, servers, standings
from engine.puzzles.skill import Skill
from engine.results.scoring import Span
from engine.rules.catalogue import MINI_WILDFLOWER
from play import eraser, profile
from play.server import membership
from plumbing.limiter import Busy
from stand_in.storage import query
from tests.cores import open_test_core
from tests.play.steps import careful

SERVER, APPLICATION, MONTH = 7, 1, membership.KEPT_FOR.total_seconds()


@pytest.fixture
async def rivals(club, monkeypatch):
    """The first has beaten the second on each of three days, and takes several steps to erase."""
    monkeypatch.setattr(players, "_GAMES_AT_ONCE", 1)
    monkeypatch.setattr(erasing, "ROWS", 2)
    monkeypatch.setattr(eraser, "PAUSE", 0)
    rivals = club.player("Zebedee"), club.player("Ben")
    for _ in range(3):
        club.now += 86400
        for undos, player in enumerate(rivals):
            await careful(player, MINI_WILDFLOWER, undos)
            await ladder.enter(club.core.db.write, SERVER, player.id, Skill(1500, 1))
    return rivals


async def seen_by(other, erased):
    sql, today = other.db.read, await other.core.calendar.today()
    return (
        await standings.for_day(sql, SERVER, MINI_WILDFLOWER.id, today),
        await standings.for_span(sql, SERVER, standings.ALL_GAMES, Span.WEEK.key(today), 0, other.id),
        await standings.wins_between(sql, SERVER, today.replace(day=1), today, 99),
        await standings.players_between(sql, SERVER, today, today),
        await standings.championships(sql, other.id, "????-W??", "9999"),
        await ladder.page(sql, SERVER, 0),
        any((await members.names(sql, SERVER, [erased.id])).values()),
    )


def holding(path, column, value):
    having = "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = ?"
    tables = [table for (table,) in query(path, having, column)]
    return [table for table in tables if query(path, f"SELECT 1 FROM {table} WHERE {column} = ?", value)]


async def test_others_see_a_player_go_at_once_and_a_failed_step_is_tried_again(rivals, monkeypatch, tmp_path):
    (gone, other), forget_some, sights = rivals, players.forget_some, []
    failures = [Busy(), sqlite3.OperationalError("disk is full")]

    async def watched(*arguments):
        sights.append(await seen_by(other, gone))
        has_more = await forget_some(*arguments)
        if failures:
            raise failures.pop()
        return has_more

    monkeypatch.setattr(players, "forget_some", watched)
    before = await seen_by(other, gone)
    assert await profile.forget(gone)
    after = await seen_by(other, gone)
    assert len(sights) > 6 and all(sight == after for sight in sights)
    assert all(was != now for was, now in zip(before, after, strict=True))
    assert not holding(tmp_path / "test.db", "player", gone.id)


async def test_a_start_finishes_an_erasure_that_a_crash_cut_short(club, rivals, tmp_path):
    gone, today = rivals[0], await club.core.calendar.today()
    async with club.core.db.transaction() as sql:
        await players.begin_forgetting(sql, gone.id, today)
        assert await players.forget_some(sql, gone.id, today)
    query(tmp_path / "test.db", "VACUUM INTO ?", str(path := tmp_path / "crashed.db"))
    async with open_test_core(path, clock=lambda: club.now):
        await next(task for task in asyncio.all_tasks() if task.get_name() == "Erasing a player")
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("crashed.db*"))
    assert b"Zebedee" not in stored and b"Ben" in stored  # the player's id is those letters too
    assert len(query(path, "SELECT * FROM spent_attempts")) == 1


@pytest.mark.parametrize("is_invited_back", [False, True])
async def test_a_servers_data_goes_in_steps_until_it_invites_the_bot_back(
    club, rivals, monkeypatch, tmp_path, is_invited_back
):
    erase_some, steps = servers.erase_some, []

    async def watched(sql, server):
        steps.append(server)
        if is_invited_back:
            await servers.record(sql, server, APPLICATION, joined_at=1)
        return await erase_some(sql, server)

    async def is_gone(_):
        return True

    monkeypatch.setattr(servers, "erase_some", watched)
    await servers.record(club.core.db.write, SERVER, APPLICATION, joined_at=0)
    await membership.call_the_roll(club.core, APPLICATION, [], MONTH, is_gone)
    left = holding(tmp_path / "test.db", "server", SERVER)
    assert (len(steps) == 1 and {"members", "servers"} <= set(left)) if is_invited_back else (steps[6:] and not left)
