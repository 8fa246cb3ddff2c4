"""A player's settings, record and right to be forgotten."""

import hmac
import sqlite3
from collections import Counter
from dataclasses import astuple, dataclass, fields
from datetime import date
from math import ceil

from data import matches, members, plans, shared
from data.database import Sql
from data.erasing import delete_some, note_erasure
from engine.days import DAY
from engine.results.scoring import Medal, Month

_GAMES_AT_ONCE = 10  # Each game has rows in many tables.
_ERASED = (
    "players",
    "player_languages",
    "totals",
    "posted_lines",
    "awarded_medals",
    "helped",
    "coaching",
    "latest_games",
    "links",
    "movers",
    "reminders",
    "post_names",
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
    """Count the player's games, but not lessons or shared boards. Against par, each deal's best win counts once."""
    rows = await sql.all(
        """SELECT cost - par AS over, sum(games) AS games, sum(wins) AS wins, count(*) AS deals FROM (
            SELECT game, deal, count(*) AS games, count(*) FILTER (WHERE outcome != 'given-up') AS wins,
            min(cost) FILTER (WHERE outcome != 'given-up' AND NOT assisted) AS cost
            FROM games WHERE player = ? AND game = coalesce(?, game)
            AND coalesce(kind, 'match') IN ('match', 'tournament')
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
    """Map each day on which the player tried a daily to whether they won one in time for a streak."""
    rows = await sql.all(
        """SELECT day, max(outcome IN ('won', 'late')) FROM games
        WHERE player = ? AND day <= ? AND game = coalesce(?, game) GROUP BY day""",
        [player, today, game],
    )
    return {date.fromisoformat(day): bool(won) for day, won in rows}


async def has_tried_a_daily(sql: Sql, player: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM games WHERE player = ? AND day IS NOT NULL LIMIT 1", [player]))


async def months(sql: Sql, player: int, today: date, game: str | None) -> dict[date, Month]:
    """Map each month's first day to the player's month. A day counts if they won a daily in time for a streak."""
    rows = await sql.all(
        """SELECT month, days, medal FROM (
            SELECT player, date(day, 'start of month') AS month, count(DISTINCT day) AS days FROM games
            WHERE player = ?1 AND day <= ?2 AND game = coalesce(?3, game) AND outcome IN ('won', 'late') GROUP BY 2
        ) LEFT JOIN (SELECT * FROM awarded_medals WHERE player = ?1 AND ?3 IS NULL) USING (player, month)""",
        [player, today, game],
    )
    return {date.fromisoformat(month): Month(days, medal and Medal(medal)) for month, days, medal in rows}


async def is_known(sql: Sql, player: int) -> bool:
    """Say whether there is anything of the player's to erase."""
    tables = "games", "members", "entrants", "plans", *_ERASED
    anywhere = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE player = ?1)" for table in tables)
    return bool(await sql.one(f"SELECT 1 WHERE {anywhere}", [player]))


async def begin_forgetting(sql: Sql, player: int, today: date) -> None:
    """Hide the player everywhere at once. `forget_some` then deletes their rows."""
    await sql.all("INSERT OR IGNORE INTO erasing VALUES (?)", [player])
    await note_erasure(sql, "player", player)
    await sql.all("DELETE FROM links WHERE player = ?", [player])
    await _spend_attempts(sql, player, today)


async def being_forgotten(sql: Sql) -> list[int]:
    return await sql.column("SELECT player FROM erasing")


async def forget_some(sql: Sql, player: int, today: date) -> bool:
    """Delete some of the player's rows, and return whether any may be left."""
    await _spend_attempts(sql, player, today)  # A daily may have been dealt to them as the erasure began.
    entered = await matches.entered_by(sql, player, _GAMES_AT_ONCE)
    for match in entered:
        await matches.leave(sql, match, player)
    if len(entered) == _GAMES_AT_ONCE or await _delete_some_games(sql, player):
        return True
    for table, column in (*((table, "player") for table in _ERASED), ("puzzles", "owner")):
        if await delete_some(sql, table, column, player):
            return True
    await plans.disown(sql, player)
    await members.erase(sql, player)
    await sql.all("DELETE FROM erasing WHERE player = ?", [player])
    return False


async def _delete_some_games(sql: Sql, player: int) -> bool:
    some = await sql.all("SELECT id, kind FROM games WHERE player = ? ORDER BY id LIMIT ?", [player, _GAMES_AT_ONCE])
    for game_id, kind in some:
        if kind == "shared":
            await shared.pass_on(sql, game_id)
    if some:
        await sql.all("DELETE FROM games WHERE player = ? AND id <= ?", [player, some[-1]["id"]])
    return len(some) == _GAMES_AT_ONCE


async def _spend_attempts(sql: Sql, player: int, today: date) -> None:
    for deal in await sql.column("SELECT deal FROM games WHERE player = ? AND day = ?", [player, today]):
        await sql.all("INSERT OR IGNORE INTO spent_attempts VALUES (?, ?)", [_mark(player, deal), today])
    # An attempt in a match must stay spent for as many days as its round lasts.
    for deal, seconds in await sql.all(
        """SELECT deal, coalesce(rounds.ends_at, matches.ends_at) - opens_at
        FROM entrants JOIN matches ON id = entrants.match JOIN attempts USING (match, player)
        JOIN rounds ON (rounds.match, number) = (id, round)
        WHERE player = ? AND NOT matches.closed AND NOT rounds.closed""",
        [player],
    ):
        last_day = today + ceil(round(seconds) / DAY.total_seconds()) * DAY
        await sql.all("INSERT OR REPLACE INTO spent_attempts VALUES (?, ?)", [_mark(player, deal), last_day])


async def has_spent_attempt(sql: Sql, player: int, deal: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM spent_attempts WHERE mark = ?", [_mark(player, str(deal))]))


def _mark(player: int, deal: str) -> str:
    return hmac.digest(deal.encode(), str(player).encode(), "sha256").hex()
