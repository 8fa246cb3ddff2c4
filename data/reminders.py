"""Who has asked to be mentioned in a server's daily post."""

from data.database import Sql
from data.members import VISIBLE
from data.posts import EARLIER_POSTS


async def add(sql: Sql, server: int, player: int, now: float) -> None:
    await sql.all("INSERT OR IGNORE INTO reminders VALUES (?, ?, ?)", [server, player, now])


async def remove(sql: Sql, server: int, player: int) -> None:
    await sql.all("DELETE FROM reminders WHERE server = ? AND player = ?", [server, player])


async def players(sql: Sql, server: int) -> list[int]:
    return await sql.column("SELECT player FROM reminders WHERE server = ?", [server])


async def asked_before(sql: Sql, server: int, moment: float) -> list[int]:
    return await sql.column(f"SELECT player FROM reminders WHERE {VISIBLE} AND since <= ?2", [server, moment])


async def idle(sql: Sql, server: int) -> list[int]:
    """List who has not asked or moved during the last posts. Counting posts, not days, allows for a wrong clock."""
    return await sql.column(
        f"""SELECT player FROM reminders, (
            SELECT posted_at FROM posts WHERE server = ?1 ORDER BY day DESC LIMIT 1 OFFSET {EARLIER_POSTS}
        ) WHERE server = ?1 AND since < posted_at AND posted_at > (
            SELECT coalesce(max(touched_at), 0) FROM (
                SELECT touched_at FROM games WHERE games.player = reminders.player
                ORDER BY recency DESC, id DESC LIMIT 5
            )
        )""",
        [server],
    )
