"""The servers that the bot has been a member of, and deleting what one leaves behind."""

from collections.abc import Collection

import orjson

from data.database import Sql
from data.erasing import ROWS, delete_some, note_erasure

# The tables are emptied in this order, so that a deletion that is cut short leaves no result without its name, and
# nobody unhidden.
_OWN_TABLES = (
    "entries",
    "results",
    "timed_results",
    "totals",
    "streak_days",
    "bulletins",
    "plans",
    "posted_boards",
    "scores",
    "ladder",
    "reminders",
    "members",
    "hidden",
    "erased_hides",
    "links",
    "board_messages",
    "crowned",
    "roles",
    "sent_posts",
    "post_names",
    "posts",
    "post_settings",
    "server_languages",
    "public_channels",
)


async def is_recorded(sql: Sql, server: int, application: int, joined_at: float) -> bool:
    same = "SELECT 1 FROM servers WHERE (server, application, joined_at) = (?, ?, ?)"
    return bool(await sql.one(same, [server, application, joined_at]))


async def record(sql: Sql, server: int, application: int, joined_at: float) -> bool:
    """Note that the bot joined the server at that time, and return whether this was not known yet."""
    return bool(
        await sql.one(
            """INSERT INTO servers VALUES (?1, ?2, ?3, 0) ON CONFLICT DO UPDATE
            SET application = ?2, joined_at = ?3, absent = 0 WHERE (application, joined_at) != (?2, ?3) RETURNING 1""",
            [server, application, joined_at],
        )
    )


async def welcoming_since(sql: Sql) -> float:
    ((since,),) = await sql.all("SELECT since FROM welcoming")
    return float(since)


async def count_absence(sql: Sql, application: int, present: Collection[int], seconds: float) -> None:
    values = [application, orjson.dumps(list(present)).decode(), seconds]
    await sql.all(
        """WITH present AS (SELECT value FROM json_each(?2))
        UPDATE servers SET absent = iif(server IN present, 0, absent + ?3)
        WHERE application = ?1 AND (absent OR server NOT IN present)""",
        values,
    )


async def absent_for(sql: Sql, application: int, seconds: float) -> list[int]:
    return await sql.column("SELECT server FROM servers WHERE application = ? AND absent >= ?", [application, seconds])


async def erase_some(sql: Sql, server: int) -> bool:
    """Delete some of the server's rows, and return whether any may be left. Players keep their games and matches."""
    await sql.all("UPDATE matches SET closed = 1 WHERE server = ? AND kind = 'tournament' AND NOT closed", [server])
    for table in _OWN_TABLES:
        if await delete_some(sql, table, "server", server):
            return True
    some = f"SELECT id FROM matches WHERE server = ? AND closed LIMIT {ROWS}"
    if await sql.all(f"UPDATE matches SET server = NULL, message = NULL WHERE id IN ({some}) RETURNING 1", [server]):
        return True
    await sql.all("DELETE FROM servers WHERE server = ?", [server])
    await note_erasure(sql, "server", server)
    return False
