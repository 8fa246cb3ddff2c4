"""The roles that a server has named, and who has been given the champion's."""

from datetime import date
from typing import NamedTuple

from data.database import Sql


class Roles(NamedTuple):
    """The migration explains each field."""

    mention: int | None = None
    champion: int | None = None
    ceiling: int | None = None
    problem: str | None = None


async def named(sql: Sql, server: int) -> Roles:
    row = await sql.one("SELECT mention, champion, ceiling, problem FROM roles WHERE server = ?", [server])
    return Roles(*row) if row else Roles()


async def name_mention(sql: Sql, server: int, role: int | None, now: float) -> None:
    await sql.all(
        """INSERT INTO roles (server, mention, since) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET mention = ?2, since = ?3""",
        [server, role, now],
    )


async def mention_at(sql: Sql, server: int, moment: float) -> int | None:
    row = await sql.one("SELECT mention FROM roles WHERE server = ? AND since <= ?", [server, moment])
    return row[0] if row else None


async def name_champion(sql: Sql, server: int, role: int | None, ceiling: int | None) -> None:
    await sql.all(
        """INSERT INTO roles (server, champion, ceiling) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET champion = ?2, ceiling = ?3, checked = NULL, problem = NULL""",
        [server, role, ceiling],
    )


async def unchecked(sql: Sql, today: date) -> list[int]:
    return await sql.column(
        """SELECT server FROM roles WHERE checked IS NOT ?
        AND (champion IS NOT NULL OR server IN (SELECT server FROM crowned))""",
        [today],
    )


async def set_checked(sql: Sql, server: int, day: date | None) -> None:
    await sql.all("UPDATE roles SET checked = ?, problem = NULL WHERE server = ?", [day, server])


async def set_problem(sql: Sql, server: int, problem: str) -> None:
    await sql.all("UPDATE roles SET problem = ? WHERE server = ?", [problem, server])


async def crowned(sql: Sql, server: int) -> list[tuple[int, int]]:
    """Each player and role."""
    rows = await sql.all("SELECT player, role FROM crowned WHERE server = ?", [server])
    return [(player, role) for player, role in rows]


async def crown(sql: Sql, server: int, player: int, role: int) -> None:
    await sql.all("INSERT OR IGNORE INTO crowned VALUES (?, ?, ?)", [server, player, role])


async def uncrown(sql: Sql, server: int, player: int, role: int) -> None:
    await sql.all("DELETE FROM crowned WHERE (server, player, role) = (?, ?, ?)", [server, player, role])


async def drop_erased(sql: Sql, server: int) -> None:
    await sql.all(
        """DELETE FROM crowned WHERE server = ?1
        AND NOT EXISTS (SELECT 1 FROM members WHERE (player, server) = (crowned.player, ?1))""",
        [server],
    )
