"""Reading a server's boards."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from data import members
from data.database import Sql
from data.members import VISIBLE
from engine.results.scoring import Tally
from engine.rules.moves import Line, parse_line

PAGE = 10
ALL_GAMES = "*"  # in place of a game, for the totals over all the dailies


class Result(NamedTuple):
    """A line of a day's board."""

    player: int
    assisted: int
    cost: int
    undos: int
    tiebreak: int
    game_id: int
    place: int
    name: str


class Total(NamedTuple):
    """A line of a longer period's board."""

    player: int
    points: int
    wins: int
    undos: int
    place: int
    name: str


class Best(NamedTuple):
    cost: int
    player: int
    name: str
    game_id: int


class Planted(NamedTuple):
    """A daily won, with nothing that tells who won it."""

    day: date
    cost: int
    par: int | None  # withheld from an assisted win, which is not graded
    game_id: int


class Pitfall(NamedTuple):
    """A decision that cost a daily's winners, and one game in which it was made."""

    players: int
    cost: int  # to them all, at least
    decision: Line
    game_id: int
    turns: int  # played before it


Row = TypeVar("Row", Result, Total)


@dataclass(frozen=True)
class Standings(Generic[Row]):
    rows: list[Row]  # a page of them
    own: Row | None
    page: int
    players: int

    @property
    def last_page(self) -> int:
        return max(0, (self.players - 1) // PAGE)


@dataclass(frozen=True)
class _Board(Generic[Row]):
    row: Callable[..., Row]
    source: str
    period: str
    columns: str
    rank: str  # better comes first; equal shares a place
    ahead: tuple[str, ...]  # the ways in which `other` ranks above `listed`, each one stretch of an index

    async def read(self, sql: Sql, server: int, game: str, period: object, page: int, player: int) -> Standings[Row]:
        which = server, game, period
        players = await self._count(sql, which)
        page = max(0, min(page, (players - 1) // PAGE))
        shown = await self._rows(sql, which, f"ORDER BY {self.rank}, player LIMIT {PAGE} OFFSET ?4", page * PAGE)
        return Standings(
            shown, next(iter(await self._rows(sql, which, "AND player = ?4", player)), None), page, players
        )

    async def best(self, sql: Sql, server: int, game: str, period: object, most: int) -> tuple[list[Row], int]:
        """The first few, and how many there are."""
        which = server, game, period
        rows = await self._rows(sql, which, f"ORDER BY {self.rank}, player LIMIT ?4", most)
        return rows, len(rows) if len(rows) < most else await self._count(sql, which)

    @property
    def _on_board(self) -> str:
        return f"{VISIBLE} AND game = ?2 AND {self.period} = ?3"

    async def _count(self, sql: Sql, which: tuple[int, str, object]) -> int:
        ((players,),) = await sql.all(f"SELECT count(*) FROM {self.source} WHERE {self._on_board}", which)
        return int(players)

    async def _rows(self, sql: Sql, which: tuple[int, str, object], choice: str, value: int) -> list[Row]:
        # Places are counted for the few rows shown, which is far quicker than ranking everyone.
        chosen = f"SELECT player, {self.columns} FROM {self.source} WHERE {self._on_board} {choice}"
        others = f"SELECT count(*) FROM {self.source} AS other WHERE {self._on_board}"
        ahead = " + ".join(f"({others} AND {way})" for way in self.ahead)
        placed = f"SELECT *, 1 + {ahead} AS place FROM ({chosen}) AS listed ORDER BY place, player"
        found = await sql.all(placed, [*which, value])
        names = await members.names(sql, which[0], [row["player"] for row in found])
        return [self.row(*row, names.get(row["player"], "")) for row in found]


_DAY = _Board(
    Result,
    source="results",
    period="day",
    columns="assisted, cost, undos, tiebreak, game_id",
    rank="assisted, cost, undos, tiebreak",
    # Without the plus signs SQLite narrows its search by the first column only.
    ahead=("(assisted, cost, undos, tiebreak) < (+listed.assisted, +listed.cost, +listed.undos, +listed.tiebreak)",),
)
_SPAN = _Board(
    Total,
    source="totals",
    period="period",
    columns="points, wins, undos",
    rank="points DESC, undos",
    ahead=("points > listed.points", "points = listed.points AND undos < listed.undos"),
)


async def for_day(sql: Sql, server: int, game: str, day: date, page: int = 0, player: int = 0) -> Standings[Result]:
    return await _DAY.read(sql, server, game, day, page, player)


async def for_span(sql: Sql, server: int, game: str, key: str, page: int, player: int) -> Standings[Total]:
    return await _SPAN.read(sql, server, game, key, page, player)


async def best_of_day(sql: Sql, server: int, game: str, day: date, most: int) -> tuple[list[Result], int]:
    return await _DAY.best(sql, server, game, day, most)


async def best_of_span(sql: Sql, server: int, game: str, key: str, most: int) -> tuple[list[Total], int]:
    return await _SPAN.best(sql, server, game, key, most)


async def count_level_with(sql: Sql, server: int, key: str, total: Total) -> int:
    """How many share that place over all the dailies."""
    ((players,),) = await sql.all(
        f"SELECT count(*) FROM totals WHERE {VISIBLE} AND (period, game, points, undos) = (?2, ?3, ?4, ?5)",
        [server, key, ALL_GAMES, total.points, total.undos],
    )
    return int(players)


async def days_around(sql: Sql, server: int, player: int, day: date) -> dict[date, Tally]:
    """What each day counts for the player, throughout that day's week and month."""
    rows = await sql.all(
        """SELECT period, points, undos FROM totals WHERE player = ?1 AND server = ?2 AND game = ?3
        AND period BETWEEN date(?4, '-30 days') AND date(?4, '+30 days') AND period GLOB '????-??-??'""",
        [player, server, ALL_GAMES, day],
    )
    return {date.fromisoformat(period): Tally(points, undos) for period, points, undos in rows}


async def championships(sql: Sql, player: int, like: str, before: str) -> int:
    """In how many periods, whose keys match the pattern, nobody in a server ranked above the player."""
    ((won,),) = await sql.all(
        """SELECT count(*) FROM totals AS own WHERE player = ?1 AND game = ?2 AND period GLOB ?3 AND period < ?4
        AND (server, player) NOT IN hidden AND NOT EXISTS (
            SELECT 1 FROM totals WHERE (server, period, game) = (own.server, own.period, ?2) AND points >= own.points
            AND (points > own.points OR undos < own.undos) AND (server, player) NOT IN hidden AND player NOT IN erasing
        )""",
        [player, ALL_GAMES, like, before],
    )
    return int(won)


async def wins_between(sql: Sql, server: int, first: date, last: date, most: int) -> tuple[list[Planted], int]:
    """The earliest few, and how many there are."""
    chosen = f"results WHERE {VISIBLE} AND day BETWEEN ?2 AND ?3"
    rows = await sql.all(
        f"""SELECT day, cost, iif(assisted, NULL, par), game_id
        FROM (SELECT * FROM {chosen} ORDER BY day, game_id LIMIT ?4)
        JOIN deals USING (day, game) ORDER BY day, game_id""",
        [server, first, last, most],
    )
    planted = [Planted(date.fromisoformat(day), *rest) for day, *rest in rows]
    if len(planted) < most:
        return planted, len(planted)
    ((wins,),) = await sql.all(f"SELECT count(*) FROM {chosen}", [server, first, last])
    return planted, wins


async def against_par(sql: Sql, server: int, day: date) -> dict[int, int]:
    """A day's unassisted wins, by score less par."""
    rows = await sql.all(
        f"""SELECT cost - par, count(*) FROM results JOIN deals USING (day, game)
        WHERE {VISIBLE} AND day = ?2 AND NOT assisted GROUP BY 1""",
        [server, day],
    )
    return {row[0]: row[1] for row in rows}


async def worst_pitfall(sql: Sql, server: int, day: date) -> Pitfall | None:
    """The one that cost the most of a day's unassisted winners, and of those the one that cost them most."""
    row = await sql.one(
        f"""SELECT count(DISTINCT player), sum(costly_turns.cost), decision, min(game_id), turns
        FROM results JOIN costly_turns USING (game_id) WHERE {VISIBLE} AND day = ?2 AND NOT assisted
        GROUP BY game, decision ORDER BY 1 DESC, 2 DESC, 4, 5 LIMIT 1""",
        [server, day],
    )
    if not row:
        return None
    players, cost, decision, game_id, turns = row
    return Pitfall(players, cost, parse_line(decision), game_id, turns)


async def players_between(sql: Sql, server: int, first: date, last: date) -> int:
    ((players,),) = await sql.all(
        "SELECT count(DISTINCT player) FROM entries WHERE server = ? AND day BETWEEN ? AND ? AND player NOT IN erasing",
        [server, first, last],
    )
    return int(players)


async def yet_to_win(sql: Sql, server: int, day: date) -> int:
    """How many have begun one of that day's dailies here, and won none."""
    ((players,),) = await sql.all(
        f"""SELECT count(DISTINCT player) FROM entries WHERE {VISIBLE} AND day = ?2
        AND NOT EXISTS (SELECT 1 FROM totals WHERE (player, server, period) = (entries.player, ?1, ?2))""",
        [server, day],
    )
    return int(players)


async def best_score(sql: Sql, server: int, game: str, deal: int) -> Best | None:
    """The lowest unassisted score on a deal. Of equals, the one that its day's board puts first, else the oldest."""
    row = await sql.one(
        f"""SELECT cost, player, game_id FROM scores AS listed WHERE {VISIBLE} AND game = ?2 AND deal = ?3
        ORDER BY cost, (
            SELECT (undos << 32) + tiebreak FROM results WHERE results.game_id = listed.game_id AND results.server = ?1
        ) NULLS LAST, game_id LIMIT 1""",
        [server, game, str(deal)],
    )
    if not row:
        return None
    cost, player, game_id = row
    return Best(cost, player, (await members.names(sql, server, [player])).get(player, ""), game_id)


async def best_attempt(sql: Sql, server: int, game: str, day: date) -> Result | None:
    """The first on a day's board, unless that win was assisted."""
    rows, _ = await _DAY.best(sql, server, game, day, 1)
    return rows[0] if rows and not rows[0].assisted else None


async def server_streak(sql: Sql, server: int, day: date) -> int:
    """The number of days in a row, up to this one, on which someone on the server's boards won a daily."""
    ((streak,),) = await sql.all(
        f"""WITH RECURSIVE run(due) AS (
            SELECT ?2 UNION ALL
            SELECT date(due, '-1 day') FROM run WHERE EXISTS (SELECT 1 FROM results WHERE {VISIBLE} AND day = due)
        ) SELECT count(*) - 1 FROM run""",
        [server, day],
    )
    return int(streak)
