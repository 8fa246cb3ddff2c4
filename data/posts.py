"""Where each server wants its daily post, and how far each of its posts has got."""

import sqlite3
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

import orjson

from data.database import Database, Sql

MOST_REFUSALS = 7  # The post stops after it is refused on this many days in a row.
EARLIER_POSTS = 7  # This many posts before a server's latest follow every change. Older ones only lose a name.
RETRY_AFTER = 15  # Seconds between two tries at sending.
NONCE_SECONDS = 150  # Discord surely drops a repeat for this long, so a send that a crash left in doubt can be retried.

# A post that a manager has sent before its hour pings nobody, so its pings are owed. At its hour they become due.
Pings = Literal["owed", "due", "sent"]

_WANTED = f"is_on AND refusals < {MOST_REFUSALS}"
# Whether a post must be sent or edited now. ?1 is today, and ?2 is the time.
_DUE = f"""abs(?2 - tried_at) >= pause AND CASE
    WHEN message IS NOT NULL THEN changes != drawn OR closed != (day != ?1) OR (pings = 'due' AND day = ?1)
    ELSE day = ?1 AND (claimed_at IS NULL OR ?2 - claimed_at <= {NONCE_SECONDS})
        AND EXISTS (SELECT 1 FROM post_settings WHERE server = posts.server AND {_WANTED})
    END"""


class Settings(NamedTuple):
    channel: int
    hour: int
    zone: str | None  # None means the bot's own zone.
    refusals: int


@dataclass(frozen=True)
class Post:
    """One server's post for one day. The migrations explain each field."""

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
    pings: Pings | None = None


async def zone_of(sql: Sql, server: int) -> str | None:
    """Returns the zone that the server chose for its post, even if the post is now off."""
    row = await sql.one("SELECT zone FROM post_settings WHERE server = ?", [server])
    return row["zone"] if row else None


async def settings(sql: Sql, server: int) -> Settings | None:
    """Return None while the server's post is off."""
    row = await sql.one("SELECT channel, hour, zone, refusals FROM post_settings WHERE server = ? AND is_on", [server])
    return Settings(*row) if row else None


async def turn_on(sql: Sql, server: int, channel: int, today: date) -> None:
    """Turn the post on from tomorrow. Today's gets a row, but sending it is left to the caller."""
    await sql.all(
        """INSERT INTO post_settings (server, channel) VALUES (?1, ?2)
        ON CONFLICT DO UPDATE SET channel = ?2, is_on = 1, refusals = 0""",
        [server, channel],
    )
    await sql.all("INSERT OR IGNORE INTO posts (server, day, channel) VALUES (?, ?, ?)", [server, today, channel])


async def turn_off(sql: Sql, server: int) -> None:
    await sql.all("UPDATE post_settings SET is_on = 0 WHERE server = ?", [server])


async def set_time(sql: Sql, server: int, hour: int | None, zone: str | None) -> Settings | None:
    """Change the hour, the zone or both. Return the new settings, or None if the post is off."""
    change = "UPDATE post_settings SET hour = coalesce(?, hour), zone = coalesce(?, zone) WHERE server = ? AND is_on"
    await sql.all(change, [hour, zone, server])
    return await settings(sql, server)


async def owe_pings(sql: Sql, server: int, day: date) -> None:
    await sql.all("UPDATE posts SET pings = 'owed' WHERE server = ? AND day = ? AND pings IS NOT 'sent'", [server, day])


async def add_refusals(sql: Sql, server: int, days: int) -> None:
    await sql.all("UPDATE post_settings SET refusals = refusals + ? WHERE server = ?", [days, server])


async def clear_refusals(sql: Sql, server: int) -> None:
    await sql.all("UPDATE post_settings SET refusals = 0 WHERE server = ? AND refusals", [server])


async def is_planned(sql: Sql, server: int, day: date) -> bool:
    return bool(await sql.one("SELECT 1 FROM posts WHERE server = ? AND day >= ?", [server, day]))


async def plan(
    database: Database, today: date, has_come: Callable[[int, str | None], bool], only: Collection[int] = ()
) -> None:
    """In each server whose hour has come, make today's post due, or else the pings that it owes.

    If `only` lists any servers, the others are left out.
    """
    listed = f"AND server IN ({', '.join(map(str, only))})" if only else ""
    waiting = f"""post_settings WHERE {_WANTED} {listed} AND NOT EXISTS (
        SELECT 1 FROM posts WHERE server = post_settings.server AND day >= ?1 AND pings IS NOT 'owed'
    )"""
    for hour, zone in await database.report.all(f"SELECT DISTINCT hour, zone FROM {waiting}", [today]):
        if has_come(hour, zone):
            await database.write.all(
                f"""INSERT INTO posts (server, day, channel, pause)
                SELECT server, ?1, channel, {RETRY_AFTER} FROM {waiting} AND hour = ?2 AND zone IS ?3
                ON CONFLICT DO UPDATE SET pings = 'due', pause = {RETRY_AFTER}""",
                [today, hour, zone],
            )


async def retire_old(sql: Sql, server: int) -> None:
    """Drop the server's older posts once they are redrawn, so that finding the due ones never gets slower."""
    await sql.all(
        f"""DELETE FROM posts WHERE server = ?1 AND (message IS NULL OR changes = drawn)
        AND day < (SELECT day FROM posts WHERE server = ?1 ORDER BY day DESC LIMIT 1 OFFSET {EARLIER_POSTS})""",
        [server],
    )


async def due(sql: Sql, today: date, now: float) -> list[tuple[int, date]]:
    """List each due post's server and day. Those in doubt come first, since they expire, then new ones, then edits."""
    order = "claimed_at IS NULL, message IS NOT NULL AND pings IS NOT 'due', day DESC, tried_at"
    rows = await sql.all(f"SELECT server, day FROM posts WHERE {_DUE} ORDER BY {order}", [today, now])
    return [(server, date.fromisoformat(day)) for server, day in rows]


async def find_if_due(sql: Sql, server: int, day: date, today: date, now: float) -> Post | None:
    row = await sql.one(f"SELECT * FROM posts WHERE {_DUE} AND server = ?3 AND day = ?4", [today, now, server, day])
    return _post(row) if row else None


async def latest(sql: Sql, server: int) -> Post | None:
    """Return the server's newest post that was sent, or that the bot has tried to send."""
    tried = "sends OR problem IS NOT NULL OR claimed_at IS NOT NULL"
    row = await sql.one(f"SELECT * FROM posts WHERE server = ? AND ({tried}) ORDER BY day DESC LIMIT 1", [server])
    return _post(row) if row else None


async def save(sql: Sql, post: Post) -> None:
    """Save all but `changes` and `pings`, which others may have changed meanwhile. A post at its hour has pinged."""
    fields = asdict(post)
    del fields["changes"], fields["pings"]
    columns = ", ".join(fields)
    places = ", ".join(f"?{number}" for number in range(1, len(fields) + 1))
    pings = "'sent'" if post.message and post.posted_at else "pings"
    change = f"UPDATE posts SET ({columns}) = ({places}), pings = {pings} WHERE server = ?1 AND day = ?2"
    await sql.all(change, list(fields.values()))


async def note_deleted(sql: Sql, post: Post, problem: str) -> None:
    await sql.all(
        "UPDATE posts SET message = NULL, pause = NULL, problem = ? WHERE (server, day, message) = (?, ?, ?)",
        [problem, post.server, post.day, post.message],
    )


async def note_names(sql: Sql, post: Post, players: Collection[int]) -> None:
    """Remember that the post shows these players, unless they have erased their data since it was drawn."""
    await sql.all(
        """INSERT OR IGNORE INTO post_names SELECT ?1, value, ?2 FROM json_each(?3) WHERE value NOT IN erasing AND (
            EXISTS (SELECT 1 FROM members WHERE (player, server) = (value, ?1))
            OR EXISTS (SELECT 1 FROM reminders WHERE (player, server) = (value, ?1))
        )""",
        [post.server, post.day, orjson.dumps(list(players)).decode()],
    )


def _post(row: sqlite3.Row) -> Post:
    fields: dict[str, Any] = dict(row)
    fields.update(day=date.fromisoformat(row["day"]), pictured=bool(row["pictured"]), closed=bool(row["closed"]))
    return Post(**fields)
