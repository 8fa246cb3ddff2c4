"""What organisers have chosen for their tournaments. A plan is only a preview until it has a match."""

import sqlite3
from enum import StrEnum
from typing import Any, NamedTuple

from data.database import Sql
from engine.results.findings import Difficulty
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES, MINI_WILDFLOWER


class Pace(StrEnum):
    DAILY = "daily"
    ALL_AT_ONCE = "all-at-once"


class Plan(NamedTuple):
    name: str = ""
    rules: Rules | None = MINI_WILDFLOWER  # It is None for a mix of the main games.
    rounds: int = 3
    pace: Pace = Pace.DAILY
    start: float | None = None  # It is None for the moment at which it is opened.
    difficulty: Difficulty = Difficulty.MEDIUM
    role: int | None = None  # The announcements ping it.
    may_ping_any: bool = False  # Its organiser may mention any role.
    follows: int | None = None  # It repeats this match.
    match: int | None = None
    id: int | None = None


def _plan(row: sqlite3.Row) -> Plan:
    fields: dict[str, Any] = {name: row[name] for name in Plan._fields if name != "rules"}
    fields.update(
        pace=Pace(row["pace"]), difficulty=Difficulty(row["difficulty"]), may_ping_any=bool(row["may_ping_any"])
    )
    return Plan(rules=GAMES.get(row["game"]), **fields)


async def save(sql: Sql, plan: Plan, player: int, server: int, now: float) -> Plan:
    """Stores the plan, and gives it an id if it has none."""
    (row,) = await sql.all(
        """INSERT OR REPLACE INTO plans
        (player, server, made_at, name, game, rounds, pace, start, difficulty, role, may_ping_any, follows, match, id)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""",
        [player, server, now, plan.name, plan.rules and plan.rules.id, *plan[2:]],
    )
    return _plan(row)


async def find(sql: Sql, plan: int, player: int, server: int) -> Plan | None:
    row = await sql.one("SELECT * FROM plans WHERE (id, player, server) = (?, ?, ?)", [plan, player, server])
    return _plan(row) if row else None


async def of_match(sql: Sql, match: int) -> Plan | None:
    row = await sql.one("SELECT * FROM plans WHERE match = ?", [match])
    return _plan(row) if row else None


async def is_repeated(sql: Sql, match: int) -> bool:
    """Tells whether a tournament that repeats this one is open."""
    repeats = "SELECT 1 FROM plans JOIN matches ON matches.id = match WHERE follows = ? AND NOT closed"
    return bool(await sql.one(repeats, [match]))


async def delete_previews(sql: Sql, made_before: float) -> None:
    await sql.all("DELETE FROM plans WHERE match IS NULL AND made_at < ?", [made_before])


async def disown(sql: Sql, player: int) -> None:
    """Deletes the player's previews. Their tournaments belong to their servers, and go on without an organiser."""
    await sql.all("DELETE FROM plans WHERE player = ? AND match IS NULL", [player])
    await sql.all("UPDATE plans SET player = NULL WHERE player = ?", [player])
    await sql.all("UPDATE matches SET host = NULL WHERE host = ?", [player])
