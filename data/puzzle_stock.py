"""The stock of puzzles that any player may be given. These are the rows of `puzzles` that have a theme."""

import json
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from data.database import Sql
from data.puzzles import COLUMNS, Stocked, stocked_from
from engine.puzzles.puzzle import Puzzle, Theme, format_puzzle, themes_in
from engine.puzzles.skill import PUZZLE_DOUBT

SIMILAR = 50  # two puzzles of one theme are similar if their ratings differ by no more than this


class Candidate(NamedTuple):
    id: int
    rating: float
    served_at: float  # when anyone was last given the puzzle, or 0 if nobody has been


async def add(sql: Sql, puzzle: Puzzle, most_spare: float = inf) -> None:
    """Stock a puzzle, unless its deal has one already, or `most_spare` similar puzzles have yet to be served."""
    (theme,) = puzzle.themes
    await sql.all(
        f"""INSERT OR IGNORE INTO puzzles (game, deal, rating, doubt, theme, content) SELECT ?1, ?2, ?3, ?4, ?5, ?6
        WHERE ?7 > (
            SELECT count(*) FROM puzzles
            WHERE game = ?1 AND theme = ?5 AND rating BETWEEN ?3 - {SIMILAR} AND ?3 + {SIMILAR} AND NOT served_at
        )""",
        [puzzle.rules.id, str(puzzle.deal), puzzle.rating, PUZZLE_DOUBT, theme, format_puzzle(puzzle), most_spare],
    )


async def has_any(sql: Sql, game: str) -> bool:
    return bool(await sql.one("SELECT 1 FROM puzzles WHERE game = ? AND theme IS NOT NULL LIMIT 1", [game]))


async def latest_themes(sql: Sql, player: int, most: int) -> list[tuple[Theme, ...]]:
    """Return the themes of each of the player's latest puzzles, rated or not. Their own mistakes are left out."""
    contents = await sql.column(
        """SELECT content FROM puzzle_attempts JOIN puzzles ON id = puzzle
        WHERE player = ? AND owner IS NULL ORDER BY game_id DESC LIMIT ?""",
        [player, most],
    )
    return list(map(themes_in, contents))


async def nearest(
    sql: Sql, player: int, game: str, rating: float, themes: Collection[Theme], most: int
) -> list[Candidate]:
    """Return the puzzles of those themes that are nearest to the rating, from deals that the player has never had."""
    unplayed = """SELECT id, rating, served_at FROM puzzles
        WHERE game = ?2 AND theme IS NOT NULL AND theme IN (SELECT value FROM json_each(?4))
        AND NOT EXISTS (SELECT 1 FROM games WHERE player = ?1 AND game = ?2 AND deal = puzzles.deal)"""
    rows = await sql.all(
        f"""WITH harder AS ({unplayed} AND rating >= ?3 ORDER BY rating LIMIT ?5),
        easier AS ({unplayed} AND rating < ?3 ORDER BY rating DESC LIMIT ?5)
        SELECT * FROM (SELECT * FROM harder UNION ALL SELECT * FROM easier) ORDER BY abs(rating - ?3) LIMIT ?5""",
        [player, game, rating, json.dumps(list(themes)), most],
    )
    return [Candidate(*row) for row in rows]


async def serve(sql: Sql, puzzle: int, now: float) -> Stocked:
    """Note that a puzzle is being given to someone, and return it."""
    await sql.all("UPDATE puzzles SET served_at = ? WHERE id = ?", [now, puzzle])
    (row,) = await sql.all(f"SELECT {COLUMNS} FROM puzzles WHERE id = ?", [puzzle])
    return stocked_from(*row)


async def find_or_keep(sql: Sql, puzzle: Puzzle) -> Stocked:
    """Return a shared puzzle's row. One that is no longer in the stock is stored again, as a retired puzzle."""
    key = [puzzle.rules.id, str(puzzle.deal)]
    row = await sql.one(f"SELECT {COLUMNS} FROM puzzles WHERE game = ? AND deal = ? AND theme IS NOT NULL", key)
    if not (row and stocked_from(*row).puzzle == puzzle):
        (row,) = await sql.all(
            f"INSERT INTO puzzles (game, deal, rating, doubt, content) VALUES (?, ?, ?, ?, ?) RETURNING {COLUMNS}",
            [*key, puzzle.rating, PUZZLE_DOUBT, format_puzzle(puzzle)],
        )
    return stocked_from(*row)
