"""The role that a server's post mentions, its champion's role, and who has been given that."""

from datetime import date
from typing import NamedTuple

from data.database import Sql

QUIET_DAYS = 7  # A role is not mentioned once nobody has played in its server for this long.


class Roles(NamedTuple):
    mention: int | None = None
    awards: bool = False  # Whether the champion's role is switched on.
    champion: int | None = None  # The bot made this role. It is kept while the switch is off.


async def of_server(sql: Sql, server: int) -> Roles:
    row = await sql.one("SELECT mention, awards, champion FROM roles WHERE server = ?", [server])
    return Roles(row["mention"], bool(row["awards"]), row["champion"]) if row else Roles()


async def set_mention(sql: Sql, server: int, role: int | None, now: float) -> None:
    await sql.all(
        """INSERT INTO roles (server, mention, since) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET mention = ?2, since = ?3""",
        [server, role, now],
    )


async def mention_at(sql: Sql, server: int, moment: float) -> int | None:
    """Return the role that a post sent at that moment mentions. A newly chosen role gets a week, however quiet."""
    row = await sql.one(
        """SELECT mention FROM roles WHERE server = ?1 AND since <= ?2 AND (since > ?3 OR EXISTS (
            SELECT 1 FROM entries JOIN games ON id = game_id WHERE server = ?1 AND started_at BETWEEN ?3 AND ?2
            AND (entries.day IS NULL OR entries.day >= date(?3, 'unixepoch', '-1 day'))
        ))""",
        [server, moment, moment - QUIET_DAYS * 86400],
    )
    return row[0] if row else None


async def set_awards(sql: Sql, server: int, awards: bool) -> None:
    await sql.all(
        "INSERT INTO roles (server, awards) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET awards = ?2, checked = NULL",
        [server, awards],
    )


async def set_champion_role(sql: Sql, server: int, role: int) -> None:
    await sql.all("UPDATE roles SET champion = ? WHERE server = ?", [role, server])


async def note_deleted(sql: Sql, server: int, role: int) -> None:
    await sql.all("UPDATE roles SET checked = NULL WHERE server = ? AND champion = ?", [server, role])


async def due(sql: Sql, today: date, now: float) -> list[int]:
    """List the servers in which a champion's role may have to be made, given or taken back."""
    return await sql.column(
        """SELECT server FROM roles WHERE (checked IS NOT ? OR retry_at <= ?)
        AND (awards OR server IN (SELECT server FROM crowned))""",
        [today, now],
    )


async def set_checked(sql: Sql, server: int, today: date, retry_at: float) -> None:
    await sql.all("UPDATE roles SET checked = ?, retry_at = ? WHERE server = ?", [today, retry_at, server])


async def set_retry(sql: Sql, server: int, retry_at: float | None) -> None:
    await sql.all("UPDATE roles SET retry_at = ? WHERE server = ?", [retry_at, server])


async def crowned(sql: Sql, server: int) -> list[tuple[int, int]]:
    """List each player to whom the bot may have given a role, with that role."""
    rows = await sql.all("SELECT player, role FROM crowned WHERE server = ?", [server])
    return [(player, role) for player, role in rows]


async def crown(sql: Sql, server: int, player: int, role: int) -> None:
    await sql.all("INSERT OR IGNORE INTO crowned VALUES (?, ?, ?)", [server, player, role])


async def uncrown(sql: Sql, server: int, player: int, role: int) -> None:
    await sql.all("DELETE FROM crowned WHERE (server, player, role) = (?, ?, ?)", [server, player, role])
