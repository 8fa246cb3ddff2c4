"""Who has moved on each shared board."""

from data.database import Sql

NOBODY = 0  # A board belongs to nobody if its starter erased their data before anyone else had moved.


async def add_mover(sql: Sql, game_id: int, player: int, revision: int) -> None:
    await sql.all("INSERT OR REPLACE INTO movers VALUES (?, ?, ?)", [game_id, player, revision])


async def movers(sql: Sql, game_id: int) -> list[int]:
    """Returns them in the order of their latest moves."""
    return await sql.column("SELECT player FROM movers WHERE game_id = ? ORDER BY revision", [game_id])


async def mover_at(sql: Sql, game_id: int, revision: int) -> int | None:
    """Returns the player whose move made that revision, if a move did."""
    row = await sql.one("SELECT player FROM movers WHERE game_id = ? AND revision = ?", [game_id, revision])
    return row["player"] if row else None


async def moved_on_by(sql: Sql, player: int, most: int) -> list[int]:
    """Returns the newest boards on which the player has moved."""
    return await sql.column("SELECT game_id FROM movers WHERE player = ? ORDER BY game_id DESC LIMIT ?", [player, most])


async def pass_on(sql: Sql, game_id: int) -> None:
    """Gives a board to whoever else moved there last. An unfinished one stays open even if nobody has."""
    await sql.all(
        """UPDATE games SET recency = 0, player = coalesce((
            SELECT player FROM movers WHERE game_id = ?1 AND player NOT IN erasing ORDER BY revision DESC LIMIT 1
        ), iif(outcome IS NULL, ?2, player)) WHERE id = ?1""",
        [game_id, NOBODY],
    )
