"""The days that have begun."""

from datetime import date

from data.database import Database
from engine.days import DAY


async def begin(database: Database, local: date) -> tuple[date, date]:
    """Return the day that is open when the clock says `local`, and the furthest day that had ever begun.

    A day is over once either of the next two has begun, so neither a zone further west nor a slow clock reopens it.
    After a longer gap, the clock may have been wrong before and be right now, so the days go back with it.
    """
    async with database.transaction() as sql:
        begun = {date.fromisoformat(day) for day in await sql.column("SELECT day FROM days")}
        today = local
        while later := begun & {today + DAY, today + 2 * DAY}:
            today = max(later)
        await sql.all("INSERT OR IGNORE INTO days VALUES (?)", [today])
        # If a wrong clock let players begin a later daily, the earlier dailies are given away, and rank nobody else.
        await sql.all(
            """UPDATE deals SET revealed = 1 WHERE seen AND day >= ?1
            AND day < (SELECT max(day) FROM deals WHERE seen AND day >= ?1)""",
            [today],
        )
        if not (earlier := [day for day in begun if day <= today]):
            return today, max(begun, default=today)  # This is before every day on record, so the clock may be wrong.
        # The last day on record keeps its spent attempts unless today follows it, since the clock may go back to it.
        await sql.all("DELETE FROM spent_attempts WHERE day < ? OR day = ?", [max(earlier), today - DAY])
        for table in ("days", "posts", "sent_posts"):
            await sql.all(f"DELETE FROM {table} WHERE day > ?", [today])
        return today, max(begun)
