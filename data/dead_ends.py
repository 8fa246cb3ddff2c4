"""A dead end is a lost line of play that the player was led back from. A review goes over the latest few."""

from data.database import Sql
from data.games import SavedGame, decode_steps, encode_steps
from engine.rules.game import Game

MOST_REVIEWED = 2


async def add(sql: Sql, saved: SavedGame) -> None:
    await sql.all(
        "INSERT OR IGNORE INTO dead_ends SELECT id, ?, ? FROM games WHERE id = ?",
        [saved.revision + 1, encode_steps(saved.game.steps), saved.id],
    )


async def of(sql: Sql, saved: SavedGame) -> dict[int, Game]:
    """Returns each one under its number, which is never 0."""
    rows = await sql.all(
        "SELECT number, steps FROM dead_ends WHERE game_id = ? ORDER BY number DESC LIMIT ?",
        [saved.id, MOST_REVIEWED],
    )
    found = {number: Game.restore(saved.game.rules, saved.game.deal, decode_steps(steps)) for number, steps in rows}
    return {number: game for number, game in found.items() if game.steps != saved.game.steps}
