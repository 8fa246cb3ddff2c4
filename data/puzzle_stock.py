"""The stock of puzzles that any player may be given."""

from data.database import Sql
from data.puzzles import COLUMNS, Stocked, stocked_from
from engine.puzzles.puzzle import Puzzle, format_puzzle
from engine.puzzles.skill import PUZZLE_DOUBT


async def add(sql: Sql, puzzle: Puzzle) -> None:
    await sql.all(
        "INSERT INTO puzzles (game, deal, rating, doubt, content) VALUES (?, ?, ?, ?, ?)",
        [puzzle.rules.id, str(puzzle.deal), puzzle.rating, PUZZLE_DOUBT, format_puzzle(puzzle)],
    )


async def is_empty(sql: Sql) -> bool:
    return not await sql.one("SELECT 1 FROM puzzles LIMIT 1")


async def nearest(sql: Sql, player: int, game: str, rating: float) -> Stocked | None:
    """From a deal that the player has never had, since two puzzles of one deal can end alike."""
    fresh = """SELECT id FROM puzzles WHERE owner IS NULL AND game = ?2
        AND NOT EXISTS (SELECT 1 FROM games WHERE player = ?1 AND game = ?2 AND deal = puzzles.deal)"""
    row = await sql.one(
        f"""SELECT {COLUMNS} FROM puzzles WHERE id IN (
            ({fresh} AND rating >= ?3 ORDER BY rating LIMIT 1), ({fresh} AND rating < ?3 ORDER BY rating DESC LIMIT 1)
        ) ORDER BY abs(rating - ?3) LIMIT 1""",
        [player, game, rating],
    )
    return stocked_from(*row) if row else None
