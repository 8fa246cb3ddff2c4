"""Writes that share a commit must not share their fates, unless SQLite itself fails."""

import asyncio
import sqlite3
from random import Random

import pytest

from data.database import open_database
from engine.errors import Refusal
from stand_in.storage import query

ADD = "INSERT INTO hidden VALUES (1, ?) RETURNING player"


def stored(path):
    return {player for (player,) in query(path, "SELECT player FROM hidden")}


@pytest.mark.parametrize("seed", range(10))
async def test_exactly_the_writes_that_returned_are_stored(tmp_path, seed):
    path, rng, kept = tmp_path / "bot.db", Random(seed), set()

    async def write(number, kind):
        await asyncio.sleep(rng.random() / 100)
        if kind == "statement":
            assert (await database.write.one(ADD, [number]))["player"] == number
        elif kind == "checkpoint":
            await database.write.all("PRAGMA wal_checkpoint(PASSIVE)")
            return
        else:
            async with database.transaction() as sql:
                await sql.all(ADD, [number])
                if kind == "refused":
                    raise Refusal("no")
                if kind == "cancelled":
                    asyncio.current_task().cancel()
                    await sql.all(ADD, [-number])
        assert number in stored(path), "another connection must see it at once"
        kept.add(number)

    async with open_database(path) as database:
        kinds = rng.choices(["statement", "transaction", "refused", "cancelled", "checkpoint"], [8, 4, 2, 2, 1], k=40)
        outcomes = await asyncio.gather(*map(write, range(1, 41), kinds), return_exceptions=True)
    assert all(outcome is None or isinstance(outcome, Refusal | asyncio.CancelledError) for outcome in outcomes)
    assert kept and stored(path) == kept


async def test_a_write_that_sqlite_undoes_is_never_reported_as_saved(tmp_path):
    async with open_database(path := tmp_path / "bot.db") as database:
        await database.write.all(ADD, [0])
        writes = [database.write.all(ADD, [number]) for number in range(1, 5)]
        writes.append(database.write.all("INSERT OR ROLLBACK INTO hidden VALUES (1, 0)"))  # as a failing disk may
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
        saved = {outcome[0]["player"] for outcome in outcomes if not isinstance(outcome, sqlite3.Error)}
        await database.write.all(ADD, [9])
    assert len(saved) < 4 and stored(path) == {0, 9} | saved
