"""The record: a small file beside the database, which holds what a restore must not undo.

Triggers copy a few tables into it, in the transaction that changes them. Both files count those changes. At a start,
a database that is behind the record is a backup, and catches up from it. A record that is behind, missing or damaged
is written afresh from the database.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from data import erasing, servers
from data.database import Database, Sql
from data.posts import EARLIER_POSTS

FORMAT = 1  # Raise it whenever _COPIED changes. A record of another format is written afresh.


class _Copied(NamedTuple):
    """A table that is copied into the record, where its name begins with `kept_`."""

    table: str
    key: str
    columns: str


class _State(NamedTuple):
    key: bytes  # It is the key of the hashes, which also tells one bot's data from another's.
    revision: int  # It is -1 if a release that keeps no record has just been using the database.


_COPIED = (
    _Copied("erasures", "mark", "mark, times"),
    _Copied("hidden", "server, player", "server, player"),
    _Copied("erased_hides", "mark", "mark, server"),
    _Copied("early_ends", "match", "match, ended_at, is_cancelled"),
    _Copied("bulletins", "match", "match, server, told, message"),
    _Copied("roles", "server", "server, awards, champion"),
    _Copied("crowned", "server, player, role", "server, player, role"),
    _Copied("sent_posts", "server, day", "server, day, channel, message, sends, posted_at, pictured, pings"),
    _Copied("posted_boards", "id", "id, server, channel, game, period, language, posted_at, message, kind, puzzle"),
    _Copied("posted_lines", "board, position", "board, position, player, place, figure, assisted, second_best, undos"),
)
_STATE = "SELECT key, revision FROM hash_key, record_revision"
# The revision keeps up with the clock, so that it is not used twice after a restore that had no record.
_COUNT_A_CHANGE = """UPDATE record_revision SET revision = max(revision + 1, strftime('%s') * 1000);
UPDATE kept_state SET revision = (SELECT revision FROM record_revision);"""
_RISKS = (
    "Players who erased their data may be back, hides may be as they were then, a champion may keep the role, "
    "and today's post may be sent again."
)


def file_of(database: Path) -> Path:
    return Path(f"{database.resolve()}.record")


async def attach(database: Database, path: Path) -> None:
    """Bring the database and its record level, and keep the record up to date from now on."""
    if not (kept := _read(file := file_of(path))):
        _make_empty(file)
    await database.write.all("ATTACH ? AS record", [str(file)])
    for pragma in ("journal_mode = WAL", "synchronous = FULL"):
        await database.write.all(f"PRAGMA record.{pragma}")
    async with database.transaction() as sql:
        state = _State(*(await sql.all(_STATE))[0])
        if kept and kept.revision > state.revision:
            await _carry_over(sql, kept, is_complete=kept.key == state.key and state.revision >= 0)
        if kept != state:
            await sql.all("UPDATE record_revision SET revision = max(revision, 0)")
            await _write_afresh(sql)
        for copied in _COPIED:
            await _follow(sql, copied)


def describe_carry_over(restored: Path) -> str:
    """Tell the host what the next start will carry over into a database that has just been restored."""
    file, kept, state = file_of(restored), None, None
    with suppress(sqlite3.Error), closing(sqlite3.connect(restored)) as connection:
        kept = _read(file)
        state = _State(*connection.execute(_STATE).fetchone())
    if not kept:
        return f"Nothing that happened since the backup is carried over, as {file} is missing or unreadable. {_RISKS}"
    if not state or state.key != kept.key:
        return f"{file} was begun after this backup, so only what has happened since then is carried over. {_RISKS}"
    return "Erasures, hides, champions' roles and sent posts since the backup are carried over when the bot starts."


def _read(file: Path) -> _State | None:
    """Return None for a record that is missing, damaged or of another format."""
    if not file.exists():
        return None
    try:
        with closing(sqlite3.connect(file)) as connection:
            if connection.execute("SELECT * FROM pragma_user_version, pragma_quick_check").fetchone() != (FORMAT, "ok"):
                return None
            return _State(*connection.execute("SELECT key, revision FROM kept_state").fetchone())
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return None
        raise


def _make_empty(file: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)
    file.touch(mode=0o600)


async def _carry_over(sql: Sql, kept: _State, *, is_complete: bool) -> None:
    """Apply the record to a backup. If the record has missed part of that database's history, it deletes no row."""
    unused = "NOT EXISTS (SELECT 1 FROM erasures) AND NOT EXISTS (SELECT 1 FROM erased_hides)"
    await sql.all(f"UPDATE hash_key SET key = ? WHERE {unused}", [kept.key])
    await _erase_again(sql, kept.key)
    newer_posts = await sql.all(
        f"""SELECT server, day FROM (SELECT * FROM kept_sent_posts EXCEPT SELECT * FROM sent_posts) AS new
        WHERE day >= (SELECT date(max(day), '-{EARLIER_POSTS} days') FROM kept_sent_posts WHERE server = new.server)"""
    )
    for table, key, columns in _COPIED:
        if is_complete:
            absent = f"SELECT {key} FROM {table} EXCEPT SELECT {key} FROM kept_{table}"
            await sql.all(f"DELETE FROM {table} WHERE ({key}) IN ({absent})")
        await sql.all(
            f"""INSERT INTO {table} ({columns}) SELECT * FROM kept_{table} WHERE true
            ON CONFLICT DO UPDATE SET ({columns}) = ({_of("excluded", columns)})"""
        )
    for post in newer_posts:
        await sql.all("DELETE FROM posts WHERE server = ? AND day = ?", tuple(post))
        await sql.all("INSERT INTO post_redraws VALUES (?, ?)", tuple(post))
    await sql.all("UPDATE roles SET checked = NULL")
    await sql.all("UPDATE record_revision SET revision = ?", [kept.revision + 1])


async def _erase_again(sql: Sql, key: bytes) -> None:
    """Repeat the erasures that the backup has not seen. So a player who came back before the backup is left alone."""
    marks = set(await sql.column("SELECT mark FROM (SELECT * FROM kept_erasures EXCEPT SELECT * FROM erasures)"))
    if not marks:
        return
    for server in await _every(sql, "server"):
        while erasing.mark(key, "server", server) in marks and await servers.erase_some(sql, server):
            pass
    for player in await _every(sql, "player"):
        if erasing.mark(key, "player", player) in marks:
            await sql.all("INSERT OR IGNORE INTO erasing VALUES (?)", [player])  # The eraser does the rest.


async def _every(sql: Sql, column: str) -> list[int]:
    """List every id that any table holds in a column of that name."""
    tables = await sql.column(
        """SELECT listed.name FROM sqlite_schema AS listed, pragma_table_info(listed.name) AS part
        WHERE listed.type = 'table' AND part.name = ?""",
        [column],
    )
    return await sql.column(" UNION ".join(f"SELECT DISTINCT {column} FROM {table}" for table in tables))


async def _write_afresh(sql: Sql) -> None:
    await sql.all("DROP TABLE IF EXISTS record.kept_state")
    await sql.all(f"CREATE TABLE record.kept_state AS {_STATE}")
    for table, key, columns in _COPIED:
        await sql.all(f"DROP TABLE IF EXISTS record.kept_{table}")
        await sql.all(f"CREATE TABLE record.kept_{table} ({columns}, PRIMARY KEY ({key})) WITHOUT ROWID")
        await sql.all(f"INSERT INTO kept_{table} SELECT {columns} FROM {table}")
    await sql.all(f"PRAGMA record.user_version = {FORMAT}")


async def _follow(sql: Sql, copied: _Copied) -> None:
    """Add the triggers that copy a table's changes. Only a temporary trigger may write to another file."""
    table, key, columns = copied
    delete_old, delete_new = (f"DELETE FROM kept_{table} WHERE ({key}) = ({_of(row, key)});" for row in ("old", "new"))
    replace = f"{delete_new} INSERT INTO kept_{table} VALUES ({_of('new', columns)});"
    for name, event, change in (
        ("insert", "INSERT", replace),
        ("update", f"UPDATE OF {columns}", replace),
        ("delete", "DELETE", delete_old),
    ):
        await sql.all(
            f"CREATE TEMP TRIGGER {table}_{name} AFTER {event} ON main.{table} BEGIN {change} {_COUNT_A_CHANGE} END"
        )


def _of(row: str, columns: str) -> str:
    """Put the row's name before each column, as in `new.server, new.day`."""
    return ", ".join(f"{row}.{column}" for column in columns.split(", "))
