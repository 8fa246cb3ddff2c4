"""A player's games taken together, and the deals with which they have had help."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

import orjson

from data.database import Sql
from data.games import Kind
from data.matches import MatchKind
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES

_WON = "player = ? AND game = ? AND outcome != 'given-up' AND kind IS NULL"


class Unfinished(NamedTuple):
    id: int
    rules: Rules
    deal: int | None  # None in a daily, a match or a puzzle, where it is secret
    day: date | None
    kind: Kind | None
    cost: int
    match: MatchKind | None = None
    round: int | None = None
    given_name: str | None = None  # A tournament has its name only in its own server.


async def latest(sql: Sql, player: int) -> int | None:
    """Returns the game that the player touched last, even if it is now finished."""
    row = await sql.one("SELECT game_id FROM latest_games WHERE player = ?", [player])
    return row["game_id"] if row else None


async def unfinished(
    sql: Sql,
    player: int,
    channel: int | None,
    most: int,
    *,
    among: Collection[str] = GAMES,
    deal: str | None = None,
    day: date | None = None,
    dailies: bool = False,
    kind: Kind | None = None,
    server: int | None = None,
) -> list[Unfinished]:
    """Lists the player's open games and the channel's shared boards that they have moved on, the latest touched first.

    `server` is where the list is shown, and the other named arguments narrow it. `deal` is a GLOB pattern, which never
    matches a deal whose number is secret.
    """
    columns = """id, game, iif(day IS NULL AND coalesce(kind, '') NOT IN ('match', 'tournament', 'puzzle'), deal, NULL)
        AS number, day, kind, cost"""
    fits = """outcome IS NULL AND game IN (SELECT value FROM json_each(?2)) AND (channel IS NULL OR channel = ?8)
        AND (?3 IS NULL OR number GLOB ?3) AND (?4 IS NULL OR day = ?4) AND (NOT ?5 OR day IS NOT NULL)
        AND (?6 IS NULL OR kind = ?6)"""
    rows = await sql.all(
        f"""SELECT listed.*, matches.kind, round, plans.name FROM (
            SELECT {columns}, recency FROM games INDEXED BY games_by_recency WHERE player = ?1 AND {fits}
            UNION ALL SELECT {columns}, iif((?1, id) IN latest_games, 1 << 62, 0) FROM movers JOIN games ON id = game_id
            WHERE movers.player = ?1 AND games.player != ?1 AND {fits} ORDER BY recency DESC LIMIT ?7
        ) AS listed LEFT JOIN attempts ON game_id = listed.id LEFT JOIN matches ON matches.id = attempts.match
        LEFT JOIN plans ON plans.match = matches.id AND plans.server = ?9 ORDER BY recency DESC""",
        [player, orjson.dumps(list(among)).decode(), deal, day, dailies, kind, most, channel, server],
    )
    return [
        Unfinished(
            game_id,
            GAMES[game],
            deal and int(deal),
            day and date.fromisoformat(day),
            kind and Kind(kind),
            cost,
            match and MatchKind(match),
            round,
            name,
        )
        for game_id, game, deal, day, kind, cost, _, match, round, name in rows
    ]


async def has_won(sql: Sql, player: int, game: str) -> bool:
    return bool(await sql.one(f"SELECT 1 FROM games WHERE {_WON} LIMIT 1", [player, game]))


async def best_against_par(sql: Sql, player: int, game: str, apart_from: int) -> int | None:
    """Returns the fewest moves over par among the player's unassisted wins, leaving out the game `apart_from`."""
    ((over,),) = await sql.all(
        f"""SELECT min(cost - par) FROM games INDEXED BY games_won JOIN deals USING (game, deal)
        WHERE {_WON} AND assisted = 0 AND id != ?""",
        [player, game, apart_from],
    )
    return None if over is None else int(over)


async def newest(sql: Sql, player: int, most: int) -> dict[int, float]:
    """Returns the ids of the player's newest games, each with the time at which it was started."""
    rows = await sql.all("SELECT id, started_at FROM games WHERE player = ? ORDER BY id DESC LIMIT ?", [player, most])
    return {row["id"]: row["started_at"] for row in rows}


async def dailies_before(sql: Sql, player: int, game_id: int, most: int) -> int:
    """Counts the dailies that the player began before that game, up to `most`."""
    earlier = "SELECT 1 FROM games INDEXED BY one_attempt_per_daily WHERE player = ? AND day IS NOT NULL AND id < ?"
    return len(await sql.all(f"{earlier} LIMIT ?", [player, game_id, most]))


async def puzzles_since_lesson(sql: Sql, player: int) -> int | None:
    """Counts the puzzles that the player has solved or missed since they last won a lesson, if they ever have."""
    row = await sql.one(
        """SELECT (SELECT count(solved) FROM puzzle_attempts WHERE player = ?1 AND game_id > games.id)
        FROM games WHERE player = ?1 AND kind = 'lesson' AND outcome = 'won' ORDER BY id DESC LIMIT 1""",
        [player],
    )
    return int(row[0]) if row else None


async def note_help(sql: Sql, player: int, game: str, deal: int, *, hinted: bool) -> None:
    """Note that the player had help with a deal. Their open and future games of it then count as assisted."""
    key = player, game, str(deal)
    await sql.all(
        "INSERT INTO helped VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET hinted = hinted OR excluded.hinted",
        [*key, hinted],
    )
    await sql.all(
        """UPDATE games SET assisted = 1
        WHERE player = ? AND game = ? AND deal = ? AND outcome IS NULL
        AND coalesce(kind, '') NOT IN ('lesson', 'puzzle')""",
        key,
    )


async def has_had_hint(sql: Sql, player: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM helped WHERE player = ? AND hinted LIMIT 1", [player]))
