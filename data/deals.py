"""Deals that the solver has rated: the pool for new games, the dailies, and deals that were asked for by number."""

import sqlite3
from dataclasses import dataclass
from datetime import date

from data.database import Sql
from engine.results.findings import Difficulty, Rating, Solution, Verdict
from engine.results.grading import difficulty
from engine.rules.catalogue import GAMES
from engine.rules.moves import format_line, parse_line


@dataclass(frozen=True)
class Daily:
    rating: Rating
    seen: bool  # whether anyone has begun it
    revealed: bool  # whether its number or a solution has been given out


def _rating(row: sqlite3.Row) -> Rating:
    solution = Solution(Verdict(row["verdict"]), parse_line(row["line"]), bool(row["optimal"]))
    return Rating(row["game"], int(row["deal"]), solution)


async def add(sql: Sql, rating: Rating, *, pooled: bool = False, day: date | None = None) -> None:
    """Store a rating. It replaces only an unknown verdict, or a par that is higher or unproven, and never a daily's."""
    solution, line = rating.solution, format_line(rating.solution.line)
    pool = difficulty(GAMES[rating.game], solution.cost, solution.optimal) if pooled else None
    await sql.all(
        """INSERT OR IGNORE INTO deals (game, deal, verdict, par, optimal, line, pool, day)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (game, deal) DO UPDATE
        SET verdict = ?3, par = ?4, optimal = ?5, line = ?6
        WHERE verdict = 'unknown' OR (day IS NULL AND (?4 < par OR (?4 = par AND ?5 > optimal)))""",
        [rating.game, str(rating.deal), solution.verdict, rating.par, solution.optimal, line, pool, day],
    )
    if pooled:  # the deal may have been rated already, outside the pool
        await sql.all(
            "UPDATE deals SET pool = ? WHERE game = ? AND deal = ? AND day IS NULL",
            [pool, rating.game, str(rating.deal)],
        )


async def rating(sql: Sql, game: str, deal: int) -> Rating | None:
    row = await sql.one("SELECT * FROM deals WHERE game = ? AND deal = ?", [game, str(deal)])
    return _rating(row) if row else None


async def regrade(sql: Sql) -> None:
    """Put each deal of the pool under the difficulty that its par has now."""
    for game, par, optimal, pool in await sql.all(
        "SELECT DISTINCT game, par, optimal, pool FROM deals WHERE pool IS NOT NULL"
    ):
        if (grade := difficulty(GAMES[game], par, optimal)) != pool:
            await sql.all(
                "UPDATE deals SET pool = ? WHERE game = ? AND pool = ? AND par = ? AND optimal = ?",
                [grade, game, pool, par, optimal],
            )


async def pooled(sql: Sql) -> set[tuple[str, int]]:
    return {(game, int(deal)) for game, deal in await sql.all("SELECT game, deal FROM deals WHERE pool IS NOT NULL")}


async def unplayed(sql: Sql, player: int, game: str, difficulty: Difficulty, most: int) -> list[int]:
    """Returns some deals from the pool that are new to the player, in random order."""
    rows = await sql.all(
        """SELECT deal FROM deals WHERE game = ?1 AND pool = ?2
        AND NOT EXISTS (SELECT 1 FROM games WHERE player = ?3 AND game = ?1 AND games.deal = deals.deal)
        AND NOT EXISTS (SELECT 1 FROM helped WHERE player = ?3 AND game = ?1 AND helped.deal = deals.deal)
        ORDER BY random() LIMIT ?4""",
        [game, difficulty, player, most],
    )
    return [int(deal) for (deal,) in rows]


async def is_secret(sql: Sql, deal: int, today: date) -> bool:
    """Says whether this is the number of a daily or a match's round that has not closed."""
    found = """SELECT 1 FROM deals WHERE day >= ?1 AND deal = ?2
        UNION SELECT 1 FROM matches INDEXED BY open_matches CROSS JOIN rounds ON match = id
        WHERE deal = ?2 AND NOT matches.closed AND NOT rounds.closed"""
    return bool(await sql.one(found, [today, str(deal)]))


async def daily(sql: Sql, game: str, day: date) -> Daily | None:
    row = await sql.one("SELECT * FROM deals WHERE day = ? AND game = ?", [day, game])
    return Daily(_rating(row), bool(row["seen"]), bool(row["revealed"])) if row else None


async def reveal(sql: Sql, game: str, day: date) -> None:
    await sql.all("UPDATE deals SET revealed = 1 WHERE day = ? AND game = ?", [day, game])


async def withdraw(sql: Sql, game: str, day: date) -> None:
    """Free a day for another deal, unless someone has begun this one."""
    await sql.all("UPDATE deals SET day = NULL WHERE day = ? AND game = ? AND NOT seen", [day, game])


async def past_days(sql: Sql, today: date, containing: str, most: int) -> list[date]:
    rows = await sql.all(
        "SELECT DISTINCT day FROM deals WHERE day < ? AND instr(day, ?) ORDER BY day DESC LIMIT ?",
        [today, containing, most],
    )
    return [date.fromisoformat(day) for (day,) in rows]


async def note_begun(sql: Sql, game: str, day: date) -> None:
    await sql.all("UPDATE deals SET seen = 1 WHERE day = ? AND game = ? AND NOT seen", [day, game])
