"""Players' puzzle ratings, and each server's ladder of them."""

from typing import NamedTuple

from data import members
from data.database import Sql
from engine.puzzles.puzzle import Theme, themes_in
from engine.puzzles.skill import Skill

PAGE = 10
_LISTED = f"FROM ladder WHERE {members.VISIBLE} AND rating IS NOT NULL"


class Rung(NamedTuple):
    """One player's row on a ladder."""

    player: int
    rating: int
    place: int
    name: str


class Rated(NamedTuple):
    """One rated attempt at a puzzle."""

    at: float
    rating: float  # the player's rating after the attempt
    solved: bool
    themes: tuple[Theme, ...]


async def skill_of(sql: Sql, player: int) -> tuple[Skill, int]:
    """Return the player's rating and their number of rated attempts."""
    row = await sql.one("SELECT rating, doubt, attempts FROM puzzle_ratings WHERE player = ?", [player])
    return (Skill(row["rating"], row["doubt"]), row["attempts"]) if row else (Skill(), 0)


async def set_skill(sql: Sql, player: int, skill: Skill, attempts: int) -> None:
    await sql.all("INSERT OR REPLACE INTO puzzle_ratings VALUES (?, ?, ?, ?)", [player, *skill, attempts])
    await sql.all("UPDATE ladder SET rating = ? WHERE player = ?", [_shown(skill), player])


async def enter(sql: Sql, server: int, player: int, skill: Skill) -> None:
    """Enter the player on a server's ladder, which lists them once their rating is settled."""
    await sql.all("INSERT OR IGNORE INTO ladder VALUES (?, ?, ?)", [player, server, _shown(skill)])


async def history(sql: Sql, player: int, most: int) -> list[Rated]:
    """Return the player's latest rated attempts, the oldest first."""
    rows = await sql.all(
        """SELECT started_at, tried.rating, solved, content
        FROM puzzle_attempts AS tried JOIN puzzles ON puzzles.id = puzzle JOIN games ON games.id = game_id
        WHERE tried.player = ? AND tried.rating IS NOT NULL ORDER BY game_id DESC LIMIT ?""",
        [player, most],
    )
    return [Rated(at, rating, bool(solved), themes_in(content)) for at, rating, solved, content in reversed(rows)]


async def count(sql: Sql, server: int) -> int:
    ((players,),) = await sql.all(f"SELECT count(*) {_LISTED}", [server])
    return int(players)


async def page(sql: Sql, server: int, number: int) -> list[Rung]:
    return await _rungs(sql, server, f"ORDER BY rating DESC, player LIMIT {PAGE} OFFSET ?2", number * PAGE)


async def rung_of(sql: Sql, server: int, player: int) -> Rung | None:
    return next(iter(await _rungs(sql, server, "AND player = ?2", player)), None)


async def _rungs(sql: Sql, server: int, choice: str, value: int) -> list[Rung]:
    rows = await sql.all(
        f"""SELECT player, rating, (SELECT 1 + count(*) {_LISTED} AND rating > listed.rating) AS place
        FROM (SELECT player, rating {_LISTED} {choice}) AS listed ORDER BY place, player""",
        [server, value],
    )
    names = await members.names(sql, server, [row["player"] for row in rows])
    return [Rung(player, rating, place, names.get(player, "")) for player, rating, place in rows]


def _shown(skill: Skill) -> int | None:
    return round(skill.rating) if skill.is_settled else None
