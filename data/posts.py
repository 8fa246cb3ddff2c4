"""Which servers want the daily post, and the claims that let each be sent once."""

from datetime import date

from data.database import Sql

# A claim with no outcome may or may not have been sent. It is tried again once its sender has had time to finish,
# and only while Discord still remembers the nonce and so drops a repeat.
RETRY_AFTER, RETRY_UNTIL = 15, 150
_DUE = f"(day < ?1 OR day = ?1 AND ?2 - claimed_at BETWEEN {RETRY_AFTER} AND {RETRY_UNTIL})"


async def turn_on(sql: Sql, server: int, channel: int, today: date) -> None:
    """Posts begin tomorrow."""
    await sql.all("INSERT OR REPLACE INTO posts (server, channel, day) VALUES (?, ?, ?)", server, channel, today)


async def turn_off(sql: Sql, server: int, only_channel: int | None = None) -> None:
    await sql.all("DELETE FROM posts WHERE server = ? AND channel = coalesce(?, channel)", server, only_channel)


async def channel(sql: Sql, server: int) -> int | None:
    row = await sql.one("SELECT channel FROM posts WHERE server = ?", server)
    return row["channel"] if row else None


async def due(sql: Sql, day: date, now: float) -> list[int]:
    return [server for (server,) in await sql.all(f"SELECT server FROM posts WHERE {_DUE}", day, now)]


async def claim(sql: Sql, server: int, day: date, now: float) -> int | None:
    """The channel to post in, if the post is due and now falls to the caller."""
    row = await sql.one(
        f"""UPDATE posts SET claimed_at = iif(day = ?1, claimed_at, ?2), day = ?1 WHERE {_DUE} AND server = ?3
        RETURNING channel""",
        *(day, now, server),
    )
    return row["channel"] if row else None


async def settle(sql: Sql, server: int) -> None:
    await sql.all("UPDATE posts SET claimed_at = NULL WHERE server = ?", server)


async def release(sql: Sql, server: int) -> None:
    """Give up a claim whose post certainly did not go out."""
    await sql.all("UPDATE posts SET day = '', claimed_at = NULL WHERE server = ?", server)
