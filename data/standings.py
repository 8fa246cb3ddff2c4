"""Reading a server's boards. Hidden players, and those who are being erased, are left out of all of them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from data import members
from data.database import Sql
from data.members import VISIBLE
from data.totals import ALL_GAMES as ALL_GAMES
from engine.results.scoring import Tally
from engine.rules.moves import Line, parse_line

PAGE = 10


class Listed(NamedTuple):
    """What a board shows of one player. A tie-break is None unless it decides their place."""

    player: int
    name: str
    place: int
    figure: int  # moves or points, whichever the board ranks by
    assisted: bool = False
    second_best: int | None = None
    undos: int | None = None


class Result(NamedTuple):
    """A line of one daily's board, which ranks by moves."""

    player: int
    assisted: int
    cost: int
    undos: int
    tiebreak: int  # 0, except on days that closed while the time taken still broke ties
    game_id: int
    undos_decide: bool
    place: int
    name: str

    @property
    def listed(self) -> Listed:
        undos = self.undos if self.undos_decide else None
        return Listed(self.player, self.name, self.place, self.cost, bool(self.assisted), undos=undos)


class Total(NamedTuple):
    """A line of a board that ranks by points."""

    player: int
    wins: int
    points: int
    second_best: int
    undos: int
    second_best_decides: bool
    undos_decide: bool
    place: int
    name: str

    @property
    def tally(self) -> Tally:
        return Tally(self.points, self.second_best, self.undos)

    @property
    def listed(self) -> Listed:
        second_best = self.second_best if self.second_best_decides else None
        undos = self.undos if self.undos_decide else None
        return Listed(self.player, self.name, self.place, self.points, second_best=second_best, undos=undos)


class Best(NamedTuple):
    cost: int
    player: int
    name: str
    game_id: int


class Planted(NamedTuple):
    """A win as the server's garden shows it, with nothing that tells whose it is."""

    day: date
    cost: int
    par: int | None  # None for an assisted win, which is not graded
    game_id: int


class Pitfall(NamedTuple):
    """A decision that put a daily's winners over par, and one game in which it was made."""

    players: int
    decision: Line
    game_id: int
    turns: int  # how many were played in that game before the decision


Row = TypeVar("Row", Result, Total)
_BoardKey = tuple[int, str, object]  # the server, the game and the period


@dataclass(frozen=True)
class Standings(Generic[Row]):
    rows: list[Row]  # one page of the board
    own: Row | None  # the line of the player who asked, on whatever page it is
    page: int
    players: int

    @property
    def last_page(self) -> int:
        return max(0, (self.players - 1) // PAGE)


@dataclass(frozen=True)
class _Board(Generic[Row]):
    """How one kind of board is read from its table.

    `ahead` and `ties` hold conditions that compare another player's row with the one that is `listed`. Each covers one
    stretch of an index, which is why they are not joined with OR.
    """

    row: Callable[..., Row]
    table: str
    period: str  # the column that names the period
    columns: str
    order: str  # puts the better row first. Equal rows share a place
    ahead: tuple[str, ...]  # the ways in which another row ranks above the listed one
    ties: tuple[tuple[str, str], ...]  # for each tie-break: the rows that are level before it, and its column

    async def page(self, sql: Sql, key: _BoardKey, page: int, player: int) -> Standings[Row]:
        players = await self._count(sql, key)
        page = max(0, min(page, (players - 1) // PAGE))
        shown = await self._rows(sql, key, f"ORDER BY {self.order}, player LIMIT {PAGE} OFFSET ?4", page * PAGE)
        return Standings(shown, next(iter(await self._rows(sql, key, "AND player = ?4", player)), None), page, players)

    async def best(self, sql: Sql, key: _BoardKey, most: int) -> tuple[list[Row], int]:
        """Returns the board's first rows, and how many rows it has in all."""
        rows = await self._rows(sql, key, f"ORDER BY {self.order}, player LIMIT ?4", most)
        return rows, len(rows) if len(rows) < most else await self._count(sql, key)

    @property
    def _on_board(self) -> str:
        return f"FROM {self.table} WHERE {VISIBLE} AND game = ?2 AND {self.period} = ?3"

    async def _count(self, sql: Sql, key: _BoardKey) -> int:
        ((players,),) = await sql.all(f"SELECT count(*) {self._on_board}", key)
        return int(players)

    async def _rows(self, sql: Sql, key: _BoardKey, choice: str, value: int) -> list[Row]:
        # Places are counted for the few rows shown, which is far quicker than ranking everyone.
        chosen = f"SELECT player, {self.columns} {self._on_board} {choice}"
        ahead = " + ".join(f"(SELECT count(*) {self._on_board} AND {way})" for way in self.ahead)
        decides = "".join(f"{self._has_rival(level, column)}, " for level, column in self.ties)
        placed = f"SELECT *, {decides}1 + {ahead} AS place FROM ({chosen}) AS listed ORDER BY place, player"
        found = await sql.all(placed, [*key, value])
        names = await members.names(sql, key[0], [row["player"] for row in found])
        return [self.row(*row, names.get(row["player"], "")) for row in found]

    def _has_rival(self, level: str, column: str) -> str:
        """Writes the condition that some row is level with the listed one, but differs from it in this column."""
        rivals = (
            f"EXISTS (SELECT 1 {self._on_board} AND {level} AND {column} {side} listed.{column})" for side in "<>"
        )
        return " OR ".join(rivals)


_DAY = _Board(
    Result,
    table="results",
    period="day",
    columns="assisted, cost, undos, tiebreak, game_id",
    order="assisted, cost, undos, tiebreak",
    # Without the plus signs SQLite narrows its search by the first column only.
    ahead=("(assisted, cost, undos, tiebreak) < (+listed.assisted, +listed.cost, +listed.undos, +listed.tiebreak)",),
    ties=(("assisted = listed.assisted AND cost = listed.cost", "undos"),),
)
_SAME_POINTS = "points = listed.points"
_SAME_SECOND_BEST = f"{_SAME_POINTS} AND second_best = listed.second_best"
_SPAN = _Board(
    Total,
    table="totals",
    period="period",
    columns="wins, points, second_best, undos",
    order="points DESC, second_best DESC, undos",
    ahead=(
        "points > listed.points",
        f"{_SAME_POINTS} AND second_best > listed.second_best",
        f"{_SAME_SECOND_BEST} AND undos < listed.undos",
    ),
    ties=((_SAME_POINTS, "second_best"), (_SAME_SECOND_BEST, "undos")),
)


async def for_day(sql: Sql, server: int, game: str, day: date, page: int = 0, player: int = 0) -> Standings[Result]:
    return await _DAY.page(sql, (server, game, day), page, player)


async def for_span(sql: Sql, server: int, game: str, key: str, page: int, player: int) -> Standings[Total]:
    return await _SPAN.page(sql, (server, game, key), page, player)


async def best_of_day(sql: Sql, server: int, game: str, day: date, most: int) -> tuple[list[Result], int]:
    return await _DAY.best(sql, (server, game, day), most)


async def best_of_span(sql: Sql, server: int, game: str, key: str, most: int) -> tuple[list[Total], int]:
    return await _SPAN.best(sql, (server, game, key), most)


async def count_level_with(sql: Sql, server: int, key: str, total: Total) -> int:
    """Counts the players who share this line's place on the board over all the dailies, its own included."""
    ((players,),) = await sql.all(
        f"""SELECT count(*) FROM totals WHERE {VISIBLE}
        AND (period, game, points, second_best, undos) = (?2, ?3, ?4, ?5, ?6)""",
        [server, key, ALL_GAMES, *total.tally],
    )
    return int(players)


async def championships(sql: Sql, player: int, pattern: str, before: str) -> int:
    """Counts the boards that the player headed, among the periods whose keys match the GLOB pattern."""
    ((won,),) = await sql.all(
        """SELECT count(*) FROM totals AS own WHERE player = ?1 AND game = ?2 AND period GLOB ?3 AND period < ?4
        AND (server, player) NOT IN hidden AND NOT EXISTS (
            SELECT 1 FROM totals WHERE (server, period, game) = (own.server, own.period, ?2) AND points >= own.points
            AND (points, second_best, -undos) > (own.points, own.second_best, -own.undos)
            AND (server, player) NOT IN hidden AND player NOT IN erasing
        )""",
        [player, ALL_GAMES, pattern, before],
    )
    return int(won)


async def wins_between(sql: Sql, server: int, first: date, last: date, most: int) -> tuple[list[Planted], int]:
    """Returns the earliest wins from the first day to the last, and how many wins those days have in all."""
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
    """Counts a day's unassisted wins by how many moves over par they were."""
    rows = await sql.all(
        f"""SELECT cost - par, count(*) FROM results JOIN deals USING (day, game)
        WHERE {VISIBLE} AND day = ?2 AND NOT assisted GROUP BY 1""",
        [server, day],
    )
    return {row[0]: row[1] for row in rows}


async def worst_pitfall(sql: Sql, server: int, day: date, fewest_winners: int) -> Pitfall | None:
    """Returns the mistake made by the most unassisted winners, in a game that at least `fewest_winners` won unassisted.

    Of two that were made equally often, it is the one that added more moves.
    """
    unassisted = f"{VISIBLE} AND day = ?2 AND NOT assisted"
    row = await sql.one(
        f"""SELECT count(DISTINCT player), decision, min(game_id), turns
        FROM results JOIN costly_turns USING (game_id) WHERE {unassisted}
        AND game IN (SELECT game FROM results WHERE {unassisted} GROUP BY game HAVING count(*) >= ?3)
        GROUP BY game, decision ORDER BY 1 DESC, sum(costly_turns.cost) DESC, 3, 4 LIMIT 1""",
        [server, day, fewest_winners],
    )
    if not row:
        return None
    players, decision, game_id, turns = row
    return Pitfall(players, parse_line(decision), game_id, turns)


async def players_between(sql: Sql, server: int, first: date, last: date) -> int:
    ((players,),) = await sql.all(
        "SELECT count(DISTINCT player) FROM entries WHERE server = ? AND day BETWEEN ? AND ? AND player NOT IN erasing",
        [server, first, last],
    )
    return int(players)


async def yet_to_win(sql: Sql, server: int, day: date) -> int:
    """Counts the players who have begun one of that day's dailies in the server, and won none."""
    ((players,),) = await sql.all(
        f"""SELECT count(DISTINCT player) FROM entries WHERE {VISIBLE} AND day = ?2
        AND NOT EXISTS (SELECT 1 FROM totals WHERE (player, server, period) = (entries.player, ?1, ?2))""",
        [server, day],
    )
    return int(players)


async def best_score(sql: Sql, server: int, game: str, deal: int, *, apart_from: int = 0) -> Best | None:
    """Returns a deal's shortest unassisted win. A tie goes to the higher on its day's board, then to the older."""
    row = await sql.one(
        f"""SELECT cost, player, game_id FROM scores AS listed
        WHERE {VISIBLE} AND game = ?2 AND deal = ?3 AND player != ?4
        ORDER BY cost, (
            SELECT (undos << 32) + tiebreak FROM results WHERE results.game_id = listed.game_id AND results.server = ?1
        ) NULLS LAST, game_id LIMIT 1""",
        [server, game, str(deal), apart_from],
    )
    if not row:
        return None
    cost, player, game_id = row
    return Best(cost, player, (await members.names(sql, server, [player])).get(player, ""), game_id)


async def best_attempt(sql: Sql, server: int, game: str, day: date) -> Result | None:
    """Returns the first line of a daily's board, unless that win was assisted."""
    rows, _ = await _DAY.best(sql, (server, game, day), 1)
    return rows[0] if rows and not rows[0].assisted else None


async def server_streak(sql: Sql, server: int, day: date) -> int:
    """Counts the days in a row, up to this one, on which someone won a daily in the server."""
    ((streak,),) = await sql.all(
        """WITH RECURSIVE run(due) AS (
            SELECT ?2 UNION ALL SELECT date(due, '-1 day') FROM run JOIN streak_days ON server = ?1 AND day = due
        ) SELECT count(*) - 1 FROM run""",
        [server, day],
    )
    return int(streak)
