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


async def pass_on(sql: Sql, game_id: int) -> None:
    """To whoever else moved there last, if anyone has."""
    await sql.all(
        """UPDATE games SET recency = 0, player = coalesce((
            SELECT player FROM movers WHERE game_id = ?1 AND player NOT IN erasing ORDER BY revision DESC LIMIT 1
        ), player) WHERE id = ?1""",
        [game_id],
    )
