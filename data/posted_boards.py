"""Leaderboards that were posted in a channel, each with its lines as they stood. The migration explains the columns."""

from collections.abc import Sequence
from typing import NamedTuple

from data import members
from data.database import Sql
from data.standings import Listed


class Posting(NamedTuple):
    """Which board was posted, where and when."""

    server: int
    channel: int
    game: str
    period: str
    language: str
    posted_at: float


class Outdated(NamedTuple):
    """A posted board whose message has to be edited."""

    id: int
    message: int
    changes: int
    posting: Posting


async def add(sql: Sql, posting: Posting, poster: int, lines: Sequence[Listed]) -> int:
    """Store a board that is about to be sent, and return its id. Call it inside a transaction."""
    columns = ", ".join(Posting._fields)
    ((board,),) = await sql.all(
        f"INSERT INTO posted_boards ({columns}) VALUES (?, ?, ?, ?, ?, ?) RETURNING id", posting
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


async def was_posted_within(sql: Sql, posting: Posting, seconds: float) -> bool:
    found = """SELECT 1 FROM posted_boards WHERE (server, channel, game, period) = (?1, ?2, ?3, ?4)
        AND posted_at > ?5 - ?6 AND posted_at < ?5 + ?6"""
    server, channel, game, period, _, now = posting
    return bool(await sql.one(found, [server, channel, game, period, now, seconds]))


async def note_message(sql: Sql, board: int, message: int) -> None:
    await sql.all("UPDATE posted_boards SET message = ? WHERE id = ?", [message, board])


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
