import shutil
import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from app.backups import ROOM_FOR_MOVES, Backups
from data import files
from engine.days import DAY
from engine.errors import Refusal
from stand_in.storage import query

MONDAY = date(2027, 3, 1)


@pytest.fixture
def database(tmp_path):
    files.prepare(path := tmp_path / "bot.db")
    query(path, "CREATE TABLE notes (note)")
    return path


def kept(backups):
    return set(backups.folder.iterdir())


def test_one_copy_a_day_and_only_its_own_oldest_go(database):
    backups = Backups(database, 7)
    backups.folder.mkdir()
    others = {backups.folder / name for name in ("mine.db", "daily-00001-2020-01-01.db.keep", "daily-2020-01-01.db")}
    for other in others:
        other.touch()
    copies = [backups.make(MONDAY + days * DAY) for days in range(9)]
    assert Backups(database, 7).make(MONDAY + 8 * DAY) is None
    assert kept(backups) == {*others, *copies[2:]}


@pytest.mark.parametrize("wrong", [date(1970, 1, 1), date(2099, 1, 1)])
def test_a_wrong_date_counts_as_one_more_day(wrong, database):
    backups = Backups(database, 3)
    monday, tuesday, odd = (backups.make(day) for day in (MONDAY, MONDAY + DAY, wrong))
    assert not any(backups.make(day) for day in (MONDAY + DAY, wrong))
    assert kept(backups) == {monday, tuesday, odd}
    later = [backups.make(MONDAY + days * DAY) for days in (2, 3, 4)]
    assert kept(backups) == set(later)


@pytest.mark.parametrize("free", [[ROOM_FOR_MOVES], [10**12, ROOM_FOR_MOVES - 1]], ids=["before", "meanwhile"])
def test_a_filling_disk_costs_the_new_copy_alone(free, database, monkeypatch):
    backups, readings = Backups(database, 1), iter(free)
    good = backups.make(MONDAY)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(readings)))
    with pytest.raises(Refusal, match="room for moves"):
        backups.make(MONDAY + DAY)
    assert kept(backups) == {good}


def test_a_damaged_database_replaces_no_copy(database):
    backups = Backups(database, 1)
    good = backups.make(MONDAY)
    with database.open("r+b") as file:
        file.seek(-4096, 2)
        file.write(b"\xff" * 4096)
    with pytest.raises(Refusal):
        backups.make(MONDAY + DAY)
    assert kept(backups) == {good}


def test_what_a_crash_left_is_cleared(database):
    backups = Backups(database, 7)
    (backups.folder / "daily-unfinished" / "part").mkdir(parents=True)
    assert {backups.make(MONDAY)} == kept(backups)


def test_writes_go_on_during_a_copy_and_the_log_can_be_emptied_during_its_check(database, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PAGES_AT_A_TIME", 10)
    monkeypatch.setattr(files, "CHECK_STEPS_AT_A_TIME", 200)
    blocked = []
    with closing(sqlite3.connect(database, isolation_level=None, timeout=0)) as bot:

        def write():
            bot.execute("INSERT INTO notes VALUES (1)")
            blocked.append(bot.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])

        files.backup(database, tmp_path / "copy.db", write)
    assert (blocked[0], blocked[-1]) == (1, 0)
    assert query(tmp_path / "copy.db", "SELECT * FROM notes") == []
