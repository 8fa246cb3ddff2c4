"""Putting a player's games on a server's boards, and in its channels."""

from datetime import date

from data.database import Sql
from data.games import SavedGame
from data.standings import ALL_GAMES
from engine.scoring import Span, points


async def enter(sql: Sql, saved: SavedGame, server: int) -> None:
    """Let a game count in a server."""
    await sql.all("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", [saved.id, server, saved.day, saved.player])


async def is_entered(sql: Sql, game_id: int, server: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM entries WHERE game_id = ? AND server = ?", [game_id, server]))


async def add_score(sql: Sql, saved: SavedGame) -> None:
    """Offer a win as its deal's best in every server that it is entered in. Doing so again changes nothing."""
    await sql.all(
        "INSERT OR IGNORE INTO scores SELECT game_id, server, ?, ?, ?, ? FROM entries WHERE game_id = ?",
        [saved.game.rules.id, str(saved.game.deal), saved.game.cost, saved.player, saved.id],
    )


async def rank(sql: Sql, saved: SavedGame, day: date, par: int) -> None:
    """Put a win on that day's board in every server that it is entered in. Doing so again changes nothing."""
    game, cost = saved.game.rules.id, saved.game.cost
    earned = points(cost, par, assisted=saved.assisted, undos=saved.game.undos)
    boards = [(str(day), ALL_GAMES), *((span.key(day), board) for span in Span for board in (game, ALL_GAMES))]
    for (server,) in await sql.all(
        """INSERT OR IGNORE INTO results SELECT server, ?, ?, ?, ?, ?, 0, ?, game_id FROM entries WHERE game_id = ?
        RETURNING server""",
        [day, game, saved.assisted, cost, saved.game.undos, saved.player, saved.id],
    ):
        for period, board in boards:
            await sql.all(
                """INSERT INTO totals VALUES (?, ?, ?, ?, ?, 1)
                ON CONFLICT DO UPDATE SET points = points + excluded.points, wins = wins + 1""",
                [saved.player, server, period, board, earned],
            )


async def claim_announcement(sql: Sql, game_id: int, channel: int) -> bool:
    """Whether this is the game's first in that channel."""
    return bool(await sql.one("INSERT OR IGNORE INTO announcements VALUES (?, ?) RETURNING 1", [game_id, channel]))


async def release_announcement(sql: Sql, game_id: int, channel: int) -> None:
    await sql.all("DELETE FROM announcements WHERE game_id = ? AND channel = ?", [game_id, channel])
