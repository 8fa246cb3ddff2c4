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
    is_mistake: bool  # It comes from a game of the player's own, and is not rated.


class Attempt(NamedTuple):
    game_id: int
    player: int
    stocked: Stocked
    solved: bool | None  # This is None until the first try is decided.
    rating: float | None  # The player had this rating afterwards, if the attempt was rated.
    change: float | None
    warm_up: int  # The puzzles after a lesson count from 1, and any other has 0.
    post: int | None  # It was begun from this shared puzzle, and is not rated.


COLUMNS = "id, content, puzzles.rating, doubt, owner IS NOT NULL"


@lru_cache(maxsize=512)
def _read(content: str) -> Puzzle:
    """All the moves before the puzzle become one step, so that Undo cannot go back into them."""
    puzzle = parse_puzzle(content)
    return replace(puzzle, steps=(puzzle.game.moves,))


def stocked_from(number: int, content: str, rating: float, doubt: float, is_mistake: int) -> Stocked:
    return Stocked(number, _read(content), Skill(rating, doubt), bool(is_mistake))


async def add(sql: Sql, puzzle: Puzzle, owner: int, due: date) -> None:
    """A player keeps one mistake for each deal, which is the first that was added."""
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


async def begin_attempt(sql: Sql, game_id: int, player: int, puzzle: int, warm_up: int = 0) -> None:
    await sql.all(
        "INSERT INTO puzzle_attempts (game_id, player, puzzle, warm_up) VALUES (?, ?, ?, ?)",
        [game_id, player, puzzle, warm_up],
    )


async def decide(sql: Sql, game_id: int, solved: bool, rating: float | None, change: float | None) -> None:
    await sql.all(
        "UPDATE puzzle_attempts SET solved = ?, rating = ?, change = ? WHERE game_id = ?",
        [solved, rating, change, game_id],
    )


async def move_to_post(sql: Sql, game_id: int, post: int) -> None:
    """Let an attempt count for a shared puzzle in place of a rating, unless it is decided already."""
    await sql.all("UPDATE puzzle_attempts SET post = ? WHERE game_id = ? AND solved IS NULL", [post, game_id])


async def attempt(sql: Sql, game_id: int) -> Attempt | None:
    return await _latest(sql, "game_id = ?", game_id)


async def latest_attempt(sql: Sql, player: int) -> Attempt | None:
    return await _latest(sql, "player = ?", player)


async def unfinished_attempt(sql: Sql, player: int, game: str) -> Attempt | None:
    """Apart from those at shared puzzles, only the latest attempt in a game can be unfinished."""
    latest = await _latest(sql, "player = ? AND game = ? AND post IS NULL", player, game)
    return latest if latest and await is_open(sql, latest) else None


async def attempt_at(sql: Sql, player: int, puzzle: Puzzle) -> Attempt | None:
    """Returns the player's latest attempt at that puzzle."""
    same_deal = "player = ? AND game = ? AND deal = ? AND owner IS NULL"
    latest = await _latest(sql, same_deal, player, puzzle.rules.id, str(puzzle.deal))
    return latest if latest and latest.stocked.puzzle == puzzle else None


async def is_open(sql: Sql, attempt: Attempt) -> bool:
    return bool(await sql.one("SELECT 1 FROM games WHERE id = ? AND outcome IS NULL", [attempt.game_id]))


async def _latest(sql: Sql, condition: str, *values: object) -> Attempt | None:
    row = await sql.one(
        f"""SELECT game_id, player, solved, tried.rating, change, warm_up, post, {COLUMNS}
        FROM puzzle_attempts AS tried JOIN puzzles ON id = puzzle WHERE {condition} ORDER BY game_id DESC LIMIT 1""",
        values,
    )
    if not row:
        return None
    game_id, player, solved, rating, change, warm_up, post, *stocked = row
    solved = None if solved is None else bool(solved)
    return Attempt(game_id, player, stocked_from(*stocked), solved, rating, change, warm_up, post)
