"""Where each server wants its daily post, and how far each of its latest posts has got."""

import sqlite3
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, NamedTuple

from data.database import Database, Sql

MOST_REFUSALS = 7  # days in a row, after which the post stops
EARLIER_POSTS = 7  # kept beside a server's latest, so that they can be edited
RETRY_AFTER = 15  # seconds between two tries at sending
NONCE_SECONDS = 150  # for which Discord surely drops a repeat, so that a send left in doubt by a crash can be retried

_WANTED = f"is_on AND refusals < {MOST_REFUSALS}"
# Given today and the time.
_DUE = f"""abs(?2 - tried_at) >= pause AND CASE
    WHEN message IS NOT NULL THEN changes != drawn OR closed != (day != ?1)
    ELSE day = ?1 AND (claimed_at IS NULL OR ?2 - claimed_at <= {NONCE_SECONDS})
        AND EXISTS (SELECT 1 FROM post_settings WHERE server = posts.server AND {_WANTED})
    END"""


class Settings(NamedTuple):
    channel: int
    hour: int
    zone: str | None  # unless it is the bot's
    refusals: int


@dataclass(frozen=True)
class Post:
    """One server's, for one day. The migration explains each field."""

    server: int
    day: date
    channel: int
    message: int | None = None
    sends: int = 0
    posted_at: float = 0
    pictured: bool = True
    closed: bool = False
    shown: str | None = None
    changes: int = 0
    drawn: int = 0
    tried_at: float = 0
    pause: float | None = None
    claimed_at: float | None = None
    problem: str | None = None


async def settings(sql: Sql, server: int) -> Settings | None:
    """None while the post is off."""
    row = await sql.one("SELECT channel, hour, zone, refusals FROM post_settings WHERE server = ? AND is_on", [server])
    return Settings(*row) if row else None


async def turn_on(sql: Sql, server: int, channel: int, today: date) -> None:
    """The next post is tomorrow's."""
    await sql.all(
        """INSERT INTO post_settings (server, channel) VALUES (?1, ?2)
        ON CONFLICT DO UPDATE SET channel = ?2, is_on = 1, refusals = 0""",
        [server, channel],
    )
    await sql.all("INSERT OR IGNORE INTO posts (server, day, channel) VALUES (?, ?, ?)", [server, today, channel])


async def turn_off(sql: Sql, server: int) -> None:
    await sql.all("UPDATE post_settings SET is_on = 0 WHERE server = ?", [server])


async def set_time(sql: Sql, server: int, hour: int | None, zone: str | None) -> bool:
    """What is not given stays. Returns whether the post is on."""
    change = "UPDATE post_settings SET hour = coalesce(?, hour), zone = coalesce(?, zone)"
    return bool(await sql.one(f"{change} WHERE server = ? AND is_on RETURNING 1", [hour, zone, server]))


async def add_refusals(sql: Sql, server: int, days: int) -> None:
    await sql.all("UPDATE post_settings SET refusals = refusals + ? WHERE server = ?", [days, server])


async def clear_refusals(sql: Sql, server: int) -> None:
    await sql.all("UPDATE post_settings SET refusals = 0 WHERE server = ? AND refusals", [server])


async def is_planned(sql: Sql, server: int, day: date) -> bool:
    return bool(await sql.one("SELECT 1 FROM posts WHERE server = ? AND day >= ?", [server, day]))


async def plan(database: Database, today: date, has_come: Callable[[int, str | None], bool]) -> None:
    """Make today's post due in each server whose hour, in its zone, has come."""
    waiting = f"""post_settings WHERE {_WANTED}
        AND NOT EXISTS (SELECT 1 FROM posts WHERE server = post_settings.server AND day >= ?1)"""
    times = await database.report.all(f"SELECT DISTINCT hour, zone FROM {waiting}", [today])
    if not (come := [(hour, zone) for hour, zone in times if has_come(hour, zone)]):
        return
    async with database.transaction() as sql:
        for hour, zone in come:
            await sql.all(
                f"""INSERT INTO posts (server, day, channel, pause)
                SELECT server, ?1, channel, {RETRY_AFTER} FROM {waiting} AND hour = ?2 AND zone IS ?3""",
                [today, hour, zone],
            )
        await sql.all(
            f"""DELETE FROM posts WHERE day < (
                SELECT day FROM posts AS kept WHERE server = posts.server
                ORDER BY day DESC LIMIT 1 OFFSET {EARLIER_POSTS}
            )"""
        )


async def due(sql: Sql, today: date, now: float) -> list[tuple[int, date]]:
    """Each one's server and day. Those in doubt come first, since they expire, then new ones, then edits."""
    order = "claimed_at IS NULL, message IS NOT NULL, tried_at"
    rows = await sql.all(f"SELECT server, day FROM posts WHERE {_DUE} ORDER BY {order}", [today, now])
    return [(server, date.fromisoformat(day)) for server, day in rows]


async def find_if_due(sql: Sql, server: int, day: date, today: date, now: float) -> Post | None:
    row = await sql.one(f"SELECT * FROM posts WHERE {_DUE} AND server = ?3 AND day = ?4", [today, now, server, day])
    return _post(row) if row else None


async def latest(sql: Sql, server: int) -> Post | None:
    """Of those that were sent or have failed."""
    tried = "message IS NOT NULL OR problem IS NOT NULL OR claimed_at IS NOT NULL"
    row = await sql.one(f"SELECT * FROM posts WHERE server = ? AND ({tried}) ORDER BY day DESC LIMIT 1", [server])
    return _post(row) if row else None


async def save(sql: Sql, post: Post) -> None:
    fields = asdict(post)
    del fields["changes"]  # triggers may have counted more meanwhile
    columns = ", ".join(fields)
    places = ", ".join(f"?{number}" for number in range(1, len(fields) + 1))
    await sql.all(f"UPDATE posts SET ({columns}) = ({places}) WHERE server = ?1 AND day = ?2", list(fields.values()))


def _post(row: sqlite3.Row) -> Post:
    fields: dict[str, Any] = dict(row)
    fields.update(day=date.fromisoformat(row["day"]), pictured=bool(row["pictured"]), closed=bool(row["closed"]))
    return Post(**fields)
