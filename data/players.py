"""A player's settings, record and right to be forgotten."""

import hmac
import sqlite3
from collections import Counter
from dataclasses import astuple, dataclass, fields
from datetime import date

from data import matches, members, shared
from data.database import Sql
from engine.days import DAY
from engine.scoring import Medal, Month

_ERASED = (
    "games",
    "players",
    "player_languages",
    "totals",
    "awarded_medals",
    "helped",
    "coaching",
    "latest_games",
    "links",
    "reminders",
    "puzzle_ratings",
    "ladder",
)


@dataclass(frozen=True)
class Preferences:
    four_colours: bool = False
    autoplay: bool = True
    text_board: bool = False
    coach: bool = False

    @classmethod
    def from_row(cls, row: sqlite3.Row | None) -> "Preferences":
        if row is None or row["autoplay"] is None:
            return cls()
        return cls(*(bool(row[name]) for name in PREFERENCES))


PREFERENCES = [field.name for field in fields(Preferences)]


@dataclass(frozen=True)
class Record:
    games: int
    wins: int
    against_par: Counter[int]


async def preferences(sql: Sql, player: int) -> Preferences:
    return Preferences.from_row(await sql.one("SELECT * FROM players WHERE player = ?", [player]))


async def set_preferences(sql: Sql, player: int, chosen: Preferences) -> None:
    await sql.all("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?)", [player, *astuple(chosen)])


async def record(sql: Sql, player: int, game: str | None) -> Record:
    """Without lessons and shared boards. Against par, a deal counts once: by its best unassisted win."""
    rows = await sql.all(
        """SELECT cost - par AS over, sum(games) AS games, sum(wins) AS wins, count(*) AS deals FROM (
            SELECT game, deal, count(*) AS games, count(*) FILTER (WHERE outcome != 'given-up') AS wins,
            min(cost) FILTER (WHERE outcome != 'given-up' AND NOT assisted) AS cost
            FROM games WHERE player = ? AND game = coalesce(?, game) AND coalesce(kind, 'match') = 'match'
            GROUP BY game, deal
        ) LEFT JOIN deals USING (game, deal) GROUP BY 1""",
        [player, game],
    )
    return Record(
        sum(row["games"] for row in rows),
        sum(row["wins"] for row in rows),
        Counter({row["over"]: row["deals"] for row in rows if row["over"] is not None}),
    )


async def dailies(sql: Sql, player: int, today: date, game: str | None = None) -> dict[date, bool]:
    """The days on which the player tried a daily, and whether they won one in time for a streak."""
    rows = await sql.all(
        """SELECT day, max(outcome IN ('won', 'late')) FROM games
        WHERE player = ? AND day <= ? AND game = coalesce(?, game) GROUP BY day""",
        [player, today, game],
    )
    return {date.fromisoformat(day): bool(won) for day, won in rows}


async def has_tried_a_daily(sql: Sql, player: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM games WHERE player = ? AND day IS NOT NULL LIMIT 1", [player]))


async def months(sql: Sql, player: int, today: date, game: str | None) -> dict[date, Month]:
    """By each one's first day. A day counts if a daily was won in time for a streak."""
    rows = await sql.all(
        """SELECT month, days, medal FROM (
            SELECT player, date(day, 'start of month') AS month, count(DISTINCT day) AS days FROM games
            WHERE player = ?1 AND day <= ?2 AND game = coalesce(?3, game) AND outcome IN ('won', 'late') GROUP BY 2
        ) LEFT JOIN (SELECT * FROM awarded_medals WHERE player = ?1 AND ?3 IS NULL) USING (player, month)""",
        [player, today, game],
    )
    return {date.fromisoformat(month): Month(days, medal and Medal(medal)) for month, days, medal in rows}


async def forget(sql: Sql, player: int, today: date) -> None:
    for deal in await sql.column("SELECT deal FROM games WHERE player = ? AND day = ?", [player, today]):
        await sql.all("INSERT OR IGNORE INTO spent_attempts VALUES (?, ?)", [_mark(player, deal), today])
    # A challenge lasts a day, and so into tomorrow.
    for deal in await sql.column(
        "SELECT deal FROM matches JOIN entrants ON match = id WHERE player = ? AND deal NOT NULL AND NOT closed",
        [player],
    ):
        await sql.all("INSERT OR REPLACE INTO spent_attempts VALUES (?, ?)", [_mark(player, deal), today + DAY])
    for match in await matches.entered_by(sql, player):
        await matches.leave(sql, match, player)
    await shared.erase(sql, player)
    for kind in _ERASED:
        await sql.all(f"DELETE FROM {kind} WHERE player = ?", [player])
    await sql.all("DELETE FROM puzzles WHERE owner = ?", [player])
    await members.erase(sql, player)


async def has_spent_attempt(sql: Sql, player: int, deal: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM spent_attempts WHERE mark = ?", [_mark(player, str(deal))]))


def _mark(player: int, deal: str) -> str:
    return hmac.digest(deal.encode(), str(player).encode(), "sha256").hex()
