"""The public message that shows each game."""

from typing import NamedTuple

from data.database import Sql


class BoardMessage(NamedTuple):
    server: int | None
    channel: int
    message: int
    language: str


async def save(sql: Sql, game_id: int, shown: BoardMessage) -> None:
    await sql.all(
        "INSERT OR REPLACE INTO board_messages SELECT id, ?, ?, ?, ? FROM games WHERE id = ?", [*shown, game_id]
    )


async def find(sql: Sql, game_id: int) -> tuple[int, BoardMessage] | None:
    """Returns the game's player too."""
    row = await sql.one(
        """SELECT player, server, board_messages.channel, message, language
        FROM board_messages JOIN games ON id = game_id WHERE game_id = ?""",
        [game_id],
    )
    return (row[0], BoardMessage(*row[1:])) if row else None
