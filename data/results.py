"""Putting a player's games on a server's boards, and in its channels."""

from datetime import date

from data import standings
from data.database import Sql
from data.games import SavedGame
from data.standings import ALL_GAMES
from engine.results.scoring import Span, Tally, best, points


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
    earned = Tally(points(cost, par, assisted=saved.assisted), saved.game.undos)
    for (server,) in await sql.all(
        """INSERT OR IGNORE INTO results SELECT server, ?, ?, ?, ?, ?, 0, ?, game_id FROM entries WHERE game_id = ?
        RETURNING server""",
        [day, game, saved.assisted, cost, saved.game.undos, saved.player, saved.id],
    ):
        await _add_up(sql, saved.player, server, day, game, earned)


async def _add_up(sql: Sql, player: int, server: int, day: date, game: str, earned: Tally) -> None:
    """A total grows by what the win adds to its best days. It is never counted afresh, so it keeps what it holds."""
    before = await standings.days_around(sql, server, player, day)
    so_far = before.get(day, Tally())
    after = before | {day: best([so_far, earned], 1)}
    gains = {(str(day), ALL_GAMES): after[day] - so_far}
    for span in Span:
        gains[span.key(day), game] = earned
        gains[span.key(day), ALL_GAMES] = span.gain(day, before, after)
    for (period, board), gain in gains.items():
        await sql.all(
            """INSERT INTO totals (player, server, period, game, points, undos, wins) VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1)
            ON CONFLICT DO UPDATE SET points = points + ?5, undos = undos + ?6, wins = wins + 1""",
            [player, server, period, board, gain.points, gain.undos],
        )


async def claim_announcement(sql: Sql, game_id: int, channel: int) -> bool:
    """Whether this is the game's first in that channel."""
    return bool(await sql.one("INSERT OR IGNORE INTO announcements VALUES (?, ?) RETURNING 1", [game_id, channel]))


async def release_announcement(sql: Sql, game_id: int, channel: int) -> None:
    await sql.all("DELETE FROM announcements WHERE game_id = ? AND channel = ?", [game_id, channel])
