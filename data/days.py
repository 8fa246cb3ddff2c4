"""The days that have begun."""

from datetime import date

from data.database import Database, Sql


async def latest(sql: Sql, limit: date) -> date:
    row = await sql.one("SELECT day FROM days WHERE day <= ? ORDER BY day DESC LIMIT 1", limit)
    return date.fromisoformat(row["day"]) if row else date.min


async def begin(database: Database, day: date) -> None:
    async with database.transaction() as sql:
        await sql.all("INSERT OR IGNORE INTO days VALUES (?)", day)
        await sql.all("DELETE FROM spent_attempts WHERE day < ?", day)
