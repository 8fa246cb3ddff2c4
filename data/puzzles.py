"""Players' own mistakes, and their attempts at puzzles."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from data.database import Sql
from engine.puzzles.puzzle import Puzzle, format_puzzle, parse_puzzle
from engine.puzzles.skill import PUZZLE_DOUBT, Skill


class Stocked(NamedTuple):
    id: int
    puzzle: Puzzle
    skill: Skill
    is_mistake: bool  # of the player's own, and so unrated


class Attempt(NamedTuple):
    game_id: int
    player: int
    stocked: Stocked
    solved: bool | None  # at the first try, once that is decided
    rating: float | None  # the player's after it, if it was rated
    change: float | None


COLUMNS = "id, content, puzzles.rating, doubt, owner IS NOT NULL"


@lru_cache(maxsize=512)
def _read(content: str) -> Puzzle:
    """All that led to the position is one step, so that no Undo goes behind it."""
    puzzle = parse_puzzle(content)
    return replace(puzzle, steps=(puzzle.game.moves,))


def stocked_from(number: int, content: str, rating: float, doubt: float, is_mistake: int) -> Stocked:
    return Stocked(number, _read(content), Skill(rating, doubt), bool(is_mistake))


async def add(sql: Sql, puzzle: Puzzle, owner: int, due: date) -> None:
    """A player has one mistake for a deal, and the first stands."""
    await sql.all(
        "INSERT OR IGNORE INTO puzzles (game, deal, rating, doubt, owner, due, content) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [puzzle.rules.id, str(puzzle.deal), puzzle.rating, PUZZLE_DOUBT, owner, due, format_puzzle(puzzle)],
    )


async def mistake_due(sql: Sql, player: int, game: str | None, today: date) -> Stocked | None:
    row = await sql.one(
        f"""SELECT {COLUMNS} FROM puzzles WHERE owner = ? AND game = coalesce(?, game) AND due <= ?
        ORDER BY due LIMIT 1""",
        [player, game, today],
    )
    return stocked_from(*row) if row else None


async def set_due(sql: Sql, puzzle: int, due: date | None) -> None:
    await sql.all("UPDATE puzzles SET due = ? WHERE id = ?", [due, puzzle])


async def set_skill(sql: Sql, puzzle: int, skill: Skill) -> None:
    await sql.all("UPDATE puzzles SET rating = ?, doubt = ? WHERE id = ?", [*skill, puzzle])


async def begin_attempt(sql: Sql, game_id: int, player: int, puzzle: int) -> None:
    await sql.all("INSERT INTO puzzle_attempts (game_id, player, puzzle) VALUES (?, ?, ?)", [game_id, player, puzzle])


async def decide(sql: Sql, game_id: int, solved: bool, rating: float | None, change: float | None) -> None:
    await sql.all(
        "UPDATE puzzle_attempts SET solved = ?, rating = ?, change = ? WHERE game_id = ?",
        [solved, rating, change, game_id],
    )


async def attempt(sql: Sql, game_id: int) -> Attempt | None:
    return await _latest(sql, "game_id = ?", game_id)


async def latest_attempt(sql: Sql, player: int) -> Attempt | None:
    return await _latest(sql, "player = ?", player)


async def _latest(sql: Sql, condition: str, value: int) -> Attempt | None:
    row = await sql.one(
        f"""SELECT game_id, player, solved, tried.rating, change, {COLUMNS}
        FROM puzzle_attempts AS tried JOIN puzzles ON id = puzzle WHERE {condition} ORDER BY game_id DESC LIMIT 1""",
        [value],
    )
    if not row:
        return None
    game_id, player, solved, rating, change, *stocked = row
    return Attempt(game_id, player, stocked_from(*stocked), None if solved is None else bool(solved), rating, change)
