"""What the solver has proven about the moves of finished dailies."""

from data.database import Sql
from engine.results.squares import Marking, Square
from engine.rules.moves import format_line


async def of(sql: Sql, game_id: int) -> tuple[Square, ...] | None:
    row = await sql.one("SELECT squares FROM markings WHERE game_id = ?", [game_id])
    return tuple(map(Square, row["squares"])) if row else None


async def add(sql: Sql, game_id: int, marking: Marking) -> None:
    """Store a game's squares, unless it has them already or has been erased. Call it inside a transaction."""
    if await sql.one(
        "INSERT OR IGNORE INTO markings SELECT id, ? FROM games WHERE id = ? RETURNING 1",
        ["".join(marking.squares), game_id],
    ):
        for turns, decision, cost in marking.costly_turns:
            await sql.all("INSERT INTO costly_turns VALUES (?, ?, ?, ?)", [game_id, turns, format_line(decision), cost])
