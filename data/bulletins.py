"""How far each tournament has been announced in its channel.

Triggers set `due_at` to 0 when a tournament closes, and when one of its entrants is hidden or erased. No write here
undoes that, apart from `take_up`, so such a change is not lost if it comes while a message is being sent.
"""

from typing import NamedTuple

from data.database import Sql

RESULT = 100  # A stage is a round's number, or this.


class Bulletin(NamedTuple):
    match: int
    told: int  # This is the latest stage that needs no more announcing.
    message: int | None  # It announced the result.
    claimed: int | None  # This stage was being sent, and the outcome is not known.
    claimed_at: float


async def add(sql: Sql, match: int, server: int, due_at: float) -> None:
    await sql.all("INSERT INTO bulletins (match, server, due_at) VALUES (?, ?, ?)", [match, server, due_at])


async def due(sql: Sql, now: float, most: int) -> list[Bulletin]:
    rows = await sql.all(
        "SELECT match, told, message, claimed, claimed_at FROM bulletins WHERE due_at <= ? ORDER BY due_at LIMIT ?",
        [now, most],
    )
    return [Bulletin(*row) for row in rows]


async def take_up(sql: Sql, match: int, now: float) -> None:
    """Call this before reading what to announce. The bulletin stays due, behind the others."""
    await sql.all("UPDATE bulletins SET due_at = ? WHERE match = ?", [now, match])


async def claim(sql: Sql, match: int, stage: int, now: float) -> None:
    await sql.all("UPDATE bulletins SET claimed = ?, claimed_at = ? WHERE match = ?", [stage, now, match])


async def settle(sql: Sql, bulletin: Bulletin, next_at: float | None) -> None:
    await sql.all(
        "UPDATE bulletins SET told = ?, message = ?, claimed = NULL, due_at = iif(due_at, ?, 0) WHERE match = ?",
        [bulletin.told, bulletin.message, next_at, bulletin.match],
    )
