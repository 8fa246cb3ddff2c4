import asyncio
import gzip
import json
import sqlite3
import threading
from contextlib import closing

import pytest

from data import files
from data.database import open_database
from engine.errors import Refusal
from tests.data.release import RELEASES, contents


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def path(tmp_path):
    files.prepare(path := tmp_path / "a folder #1" / "games.db")
    return path


async def test_commits_are_durable(path):
    async with open_database(path) as database:
        assert tuple(await database.write.one("SELECT * FROM pragma_journal_mode, pragma_synchronous")) == ("wal", 2)


def test_a_first_start_waits_for_another_process_that_is_creating_the_database(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "new.db", isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        (release := threading.Timer(0.2, other.rollback)).start()
        try:
            files.prepare(path)
        finally:
            release.join()
    assert query(path, "SELECT * FROM pragma_journal_mode, pragma_user_version") == [("wal", len(files.MIGRATIONS))]


async def test_a_failed_transaction_takes_nobody_elses_write_with_it(path):
    async def fail():
        async with database.transaction() as sql:
            await sql.all("INSERT INTO hidden VALUES (1, 1)")
            await asyncio.sleep(0.01)
            raise ZeroDivisionError

    async with open_database(path) as database:
        await asyncio.gather(fail(), database.write.all("INSERT INTO hidden VALUES (2, 2)"), return_exceptions=True)
    assert query(path, "SELECT * FROM hidden") == [(2, 2)]


@pytest.mark.parametrize(("change", "reason"), [("user_version = 999", "newer"), ("application_id = 1", "another")])
def test_a_newer_or_foreign_database_is_refused_untouched(path, change, reason):
    query(path, f"PRAGMA {change}")
    query(path, "PRAGMA journal_mode = DELETE")
    before = path.read_bytes()
    with pytest.raises(Refusal, match=reason):
        files.prepare(path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


@pytest.mark.parametrize("place", [".", "games.db/inside.db", "notes.txt"])
def test_an_unusable_place_says_what_to_set(path, place):
    (path.parent / "notes.txt").write_text("not a database " * 100)
    with pytest.raises(Refusal, match="SOLITAIRE_DATABASE"):
        files.prepare(path.parent / place)


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_is_all_or_nothing_and_a_copy_is_taken_first(path, tmp_path, monkeypatch, works):
    version = len(files.MIGRATIONS)
    query(path, "INSERT INTO hidden VALUES (1, 2)")
    (script := tmp_path / "9999.sql").write_text("DELETE FROM hidden;\n" + ("" if works else "NONSENSE;\n"))
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, script])
    if works:
        files.prepare(path)
    else:
        with pytest.raises(Refusal):
            files.prepare(path)
    assert query(path, "PRAGMA user_version") == [(version + works,)]
    assert query(path, "SELECT * FROM hidden") == ([] if works else [(1, 2)])
    (copy,) = path.parent.glob(f"games-v{version}-*.db")
    assert query(copy, "SELECT * FROM hidden") == [(1, 2)]


def test_every_format_version_has_a_fixture():
    assert len(list(RELEASES.glob("*.db.gz"))) == len(files.MIGRATIONS)


@pytest.mark.parametrize("release", sorted(RELEASES.glob("*.db.gz")), ids=lambda path: path.name)
async def test_a_released_database_opens_whole(release, tmp_path):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress(release.read_bytes()))
    expected = json.loads(release.with_name(release.name.replace(".db.gz", ".json")).read_text())
    async with open_database(path) as database:
        assert await contents(database) == expected
