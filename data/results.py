"""Putting a player's games on a server's boards, and noting the channels in which each was announced."""

from datetime import date

from data import totals
from data.database import Sql
from data.games import SavedGame
from data.members import VISIBLE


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


async def rank(sql: Sql, saved: SavedGame, day: date) -> None:
    """Put a win on that day's board in every server that it is entered in. Doing so again changes nothing."""
    game = saved.game
    for server in await sql.column(
        """INSERT OR IGNORE INTO results SELECT server, ?, ?, ?, ?, ?, 0, ?, game_id FROM entries WHERE game_id = ?
        RETURNING server""",
        [day, game.rules.id, saved.assisted, game.cost, game.undos, saved.player, saved.id],
    ):
        await totals.count_win(sql, saved.player, server, day, game.rules.id)
        await extend_streak(sql, server, day)


async def extend_streak(sql: Sql, server: int, day: date) -> None:
    """Count the day for the server's streak, for good, if a player who is not hidden has won on it."""
    await sql.all(
        f"INSERT OR IGNORE INTO streak_days SELECT server, day FROM results WHERE {VISIBLE} AND day = ?2 LIMIT 1",
        [server, day],
    )


async def claim_announcement(sql: Sql, game_id: int, channel: int) -> bool:
    """Note that a game is being announced in a channel. Returns False if it has been announced there already."""
    return bool(await sql.one("INSERT OR IGNORE INTO announcements VALUES (?, ?) RETURNING 1", [game_id, channel]))


async def release_announcement(sql: Sql, game_id: int, channel: int) -> None:
    await sql.all("DELETE FROM announcements WHERE game_id = ? AND channel = ?", [game_id, channel])
