"""Shared boards: who has moved on each, and which message shows it."""

from typing import NamedTuple

from data.database import Sql


class Posted(NamedTuple):
    server: int | None
    channel: int
    message: int


async def add_mover(sql: Sql, game_id: int, player: int, revision: int) -> None:
    await sql.all("INSERT OR REPLACE INTO movers VALUES (?, ?, ?)", [game_id, player, revision])


async def movers(sql: Sql, game_id: int) -> list[int]:
    """The latest last."""
    return await sql.column("SELECT player FROM movers WHERE game_id = ? ORDER BY revision", [game_id])


async def moved_on_by(sql: Sql, player: int, most: int) -> list[int]:
    """The newest first."""
    return await sql.column("SELECT game_id FROM movers WHERE player = ? ORDER BY game_id DESC LIMIT ?", [player, most])


async def note_posted(sql: Sql, game_id: int, posted: Posted) -> None:
    await sql.all("INSERT OR REPLACE INTO shared_boards SELECT id, ?, ?, ? FROM games WHERE id = ?", [*posted, game_id])


async def posted(sql: Sql, game_id: int) -> Posted | None:
    row = await sql.one("SELECT server, channel, message FROM shared_boards WHERE game_id = ?", [game_id])
    return Posted(*row) if row else None


async def erase(sql: Sql, player: int) -> None:
    """Each board that the player started passes to whoever else moved there last."""
    await sql.all("DELETE FROM movers WHERE player = ?", [player])
    await sql.all(
        """UPDATE games SET recency = 0, player = coalesce(
            (SELECT player FROM movers WHERE game_id = games.id ORDER BY revision DESC LIMIT 1), player
        ) WHERE player = ? AND kind = 'shared'""",
        [player],
    )
