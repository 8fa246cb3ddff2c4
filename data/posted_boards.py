"""Leaderboards, puzzles and stats that players posted, and whom each names. The migrations explain the columns."""

from collections.abc import Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple

from data import members
from data.database import Sql
from data.standings import Listed


class PostKind(StrEnum):
    LEADERBOARD = "leaderboard"
    PUZZLE = "puzzle"
    STATS = "stats"


class Posting(NamedTuple):
    """What was posted, where and when."""

    server: int  # Outside a server, the channel's id stands in for one.
    channel: int
    game: str
    period: str
    language: str
    posted_at: float
    kind: str
    puzzle: str | None


class Outdated(NamedTuple):
    """A posted board whose message has to be edited."""

    id: int
    message: int
    changes: int
    posting: Posting


async def add(sql: Sql, posting: Posting, poster: int, lines: Sequence[Listed] = ()) -> int:
    """Store a board that is about to be sent, and return its id. Call it inside a transaction."""
    columns = ", ".join(Posting._fields)
    ((board,),) = await sql.all(
        f"INSERT INTO posted_boards ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id", posting
    )
    await sql.all("INSERT INTO posted_lines (board, position, player) VALUES (?, 0, ?)", [board, poster])
    await sql.for_each(
        "INSERT INTO posted_lines VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (board, position, line.player, line.place, line.figure, line.assisted, line.second_best, line.undos)
            for position, line in enumerate(lines, 1)
        ],
    )
    return int(board)


async def add_solver(sql: Sql, board: int, player: int) -> None:
    """Name a player on a shared puzzle, after those who solved it before. Call it inside a transaction."""
    added = await sql.one(
        """INSERT INTO posted_lines (board, position, player, place)
        SELECT id, (SELECT 1 + coalesce(max(position), 0) FROM posted_lines WHERE board = id), ?2, 1 FROM posted_boards
        WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM posted_lines WHERE board = id AND player = ?2 AND place)
        RETURNING 1""",
        [board, player],
    )
    if added:
        await sql.all("UPDATE posted_boards SET changes = changes + 1 WHERE id = ? AND message NOT NULL", [board])


async def find(sql: Sql, board: int) -> Posting | None:
    row = await sql.one(f"SELECT {', '.join(Posting._fields)} FROM posted_boards WHERE id = ?", [board])
    return Posting(*row) if row else None


async def was_posted(sql: Sql, posting: Posting, *, within: float = inf, by: int | None = None) -> bool:
    """Tells whether the same thing has been posted in the same channel. `within` is in seconds."""
    found = """SELECT 1 FROM posted_boards WHERE (server, channel, game, period, kind) = (?1, ?2, ?3, ?4, ?7)
        AND puzzle IS ?8 AND posted_at > ?6 - ?9 AND posted_at < ?6 + ?9
        AND (?10 IS NULL OR EXISTS (SELECT 1 FROM posted_lines WHERE (board, position, player) = (id, 0, ?10)))"""
    return bool(await sql.one(found, [*posting, within, by]))


async def note_message(sql: Sql, board: int, message: int) -> None:
    """A message that has just been sent or tapped can be edited, whatever Discord refused before."""
    await sql.all("UPDATE posted_boards SET message = ?, pause = 0 WHERE id = ?", [message, board])


async def delete(sql: Sql, board: int) -> None:
    await sql.all("DELETE FROM posted_boards WHERE id = ?", [board])


async def visible_lines(sql: Sql, board: int, server: int) -> tuple[str | None, list[Listed]]:
    """Returns the poster's name, or None if they are hidden or erased, and the lines of the players who are neither."""
    rows = await sql.all(
        """SELECT player, place, figure, assisted, second_best, undos FROM posted_lines
        WHERE board = ? ORDER BY position""",
        [board],
    )
    names = await members.names(sql, server, [row["player"] for row in rows])
    poster = next((names.get(row["player"]) for row in rows if not row["place"]), None)
    lines = [Listed(player, names[player], place, *rest) for player, place, *rest in rows if place and player in names]
    return poster, lines


async def outdated(sql: Sql, now: float, most: int, most_in_a_channel: int) -> list[Outdated]:
    """Returns some of the boards that are due for an edit, with the newest of each channel first."""
    rows = await sql.all(
        f"""SELECT id, message, changes, {", ".join(Posting._fields)} FROM (
            SELECT *, row_number() OVER (PARTITION BY channel ORDER BY tried_at, id DESC) AS turn FROM posted_boards
            INDEXED BY posted_boards_to_redraw WHERE changes AND message IS NOT NULL AND abs(?1 - tried_at) >= pause
        ) WHERE turn <= ?3 ORDER BY tried_at, turn LIMIT ?2""",
        [now, most, most_in_a_channel],
    )
    return [Outdated(board, message, changes, Posting(*posting)) for board, message, changes, *posting in rows]


async def note_redrawn(sql: Sql, board: Outdated) -> None:
    """Changes that came during the edit stay counted, so they bring about another."""
    await sql.all("UPDATE posted_boards SET changes = changes - ?, pause = 0 WHERE id = ?", [board.changes, board.id])


async def put_off(sql: Sql, board: int, now: float, pause: float) -> None:
    await sql.all("UPDATE posted_boards SET tried_at = ?, pause = ? WHERE id = ?", [now, pause, board])
