"""Reading a server's boards."""

import sqlite3
from dataclasses import dataclass
from datetime import date

from data.database import Sql

PAGE = 10
_VISIBLE = "server = ?1 AND player NOT IN (SELECT player FROM hidden WHERE server = ?1)"
_NAME = "(SELECT name FROM members WHERE members.player = listed.player AND server = ?1) AS name"


@dataclass(frozen=True)
class Standings:
    rows: list[sqlite3.Row]  # a page of them, each with its place, player and name
    own: sqlite3.Row | None
    page: int
    players: int


@dataclass(frozen=True)
class _Board:
    table: str
    period: str
    columns: str
    rank: str  # better comes first; equal shares a place
    ahead: str  # when `other` ranks above `listed`

    async def read(self, sql: Sql, server: int, game: str, period: object, page: int, player: int) -> Standings:
        # Places are counted for the few rows shown, which is far quicker than ranking everyone.
        on_board = f"{_VISIBLE} AND game = ?2 AND {self.period} = ?3"
        everyone = f"SELECT player, {self.columns} FROM {self.table} WHERE {on_board}"
        place = f"(SELECT 1 + count(*) FROM {self.table} AS other WHERE {on_board} AND {self.ahead}) AS place"

        async def rows(choice: str, value: int) -> list[sqlite3.Row]:
            return await sql.all(
                f"SELECT *, {place}, {_NAME} FROM ({everyone} {choice}) AS listed ORDER BY place, player",
                *(server, game, period, value),
            )

        ((players,),) = await sql.all(f"SELECT count(*) FROM ({everyone})", server, game, period)
        page = max(0, min(page, (players - 1) // PAGE))
        shown = await rows(f"ORDER BY {self.rank}, player LIMIT {PAGE} OFFSET ?4", page * PAGE)
        return Standings(shown, next(iter(await rows("AND player = ?4", player)), None), page, players)


_DAY = _Board(
    table="results",
    period="day",
    columns="assisted, cost, undos, seconds, game_id",
    rank="assisted, cost, undos, seconds",
    # Without the plus signs SQLite narrows its search by the first column only.
    ahead="(assisted, cost, undos, seconds) < (+listed.assisted, +listed.cost, +listed.undos, +listed.seconds)",
)
_SPAN = _Board(
    table="totals", period="period", columns="points, wins", rank="points DESC", ahead="points > listed.points"
)


async def for_day(sql: Sql, server: int, game: str, day: date, page: int = 0, player: int = 0) -> Standings:
    return await _DAY.read(sql, server, game, day, page, player)


async def for_span(sql: Sql, server: int, game: str, key: str, page: int, player: int) -> Standings:
    return await _SPAN.read(sql, server, game, key, page, player)


async def best_score(sql: Sql, server: int, game: str, deal: int) -> sqlite3.Row | None:
    return await sql.one(
        f"""SELECT cost, player, {_NAME} FROM scores AS listed WHERE {_VISIBLE} AND game = ?2 AND deal = ?3
        ORDER BY cost, game_id LIMIT 1""",
        *(server, game, str(deal)),
    )


async def server_streak(sql: Sql, server: int, day: date) -> int:
    """The number of days in a row, up to this one, on which someone on the server's boards won a daily."""
    ((streak,),) = await sql.all(
        f"""WITH RECURSIVE run(due) AS (
            SELECT ?2 UNION ALL
            SELECT date(due, '-1 day') FROM run WHERE EXISTS (SELECT 1 FROM results WHERE {_VISIBLE} AND day = due)
        ) SELECT count(*) - 1 FROM run""",
        *(server, day),
    )
    return int(streak)
