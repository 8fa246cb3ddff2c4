"""Counts of how the bot is used. Another process reads them while the bot runs, and none reads through every game."""

import sqlite3
from datetime import date
from typing import NamedTuple

# This steps through an index from one value of its first column to the next, and skips all the rows in between.
_EACH = """WITH RECURSIVE found(value) AS (
    SELECT min({column}) FROM {table}
    UNION ALL SELECT (SELECT min({column}) FROM {table} WHERE {column} > value) FROM found WHERE value IS NOT NULL
)"""


class Count(NamedTuple):
    game: str
    kind: str
    par: int | None
    optimal: bool
    begun: int
    won: int
    unaided: int


def first_and_last_seen(db: sqlite3.Connection) -> list[tuple[float, float]]:
    """List when each player began their first game, and when they last began one or moved."""
    return db.execute(
        f"""{_EACH.format(table="games", column="player")} SELECT
        (SELECT started_at FROM games WHERE player = value ORDER BY id LIMIT 1),
        max(
            (SELECT touched_at FROM games WHERE player = value ORDER BY id DESC LIMIT 1),
            coalesce((SELECT touched_at FROM latest_games AS latest JOIN games ON id = game_id
                WHERE latest.player = value), 0)
        ) FROM found WHERE value IS NOT NULL
        UNION ALL SELECT min(started_at), max(touched_at) FROM movers JOIN games ON id = game_id
        WHERE NOT EXISTS (SELECT 1 FROM games WHERE player = movers.player) GROUP BY movers.player"""
    ).fetchall()


def learners(db: sqlite3.Connection) -> tuple[int, int]:
    """Count the players who have begun a lesson, and those who have finished one."""
    begun, finished = db.execute(
        """SELECT count(DISTINCT player), count(DISTINCT player) FILTER (WHERE outcome = 'won')
        FROM games WHERE kind = 'lesson'"""
    ).fetchone()
    return begun, finished


def games(db: sqlite3.Connection) -> list[Count]:
    rows = db.execute(
        """SELECT game, kind, par, optimal, sum(begun), sum(won), sum(unaided)
        FROM game_counts LEFT JOIN deals USING (game, deal) GROUP BY 1, 2, 3, 4"""
    )
    return [Count(*row) for row in rows]


def challenge_games(db: sqlite3.Connection) -> int:
    """Count the games begun in challenges, which have the same kind as those in races."""
    query = "SELECT count(*) FROM matches CROSS JOIN attempts ON match = id WHERE kind = 'challenge'"
    return int(db.execute(query).fetchone()[0])


def first_tries(db: sqlite3.Connection) -> list[tuple[float, int, int]]:
    """List each puzzle's rating, its first tries and how many solved it. Players' own mistakes are left out."""
    return db.execute(
        """SELECT rating, tried, solved FROM (
            SELECT puzzle, count(*) AS tried, sum(solved) AS solved FROM puzzle_attempts
            WHERE solved IS NOT NULL GROUP BY puzzle
        ) JOIN puzzles ON id = puzzle WHERE owner IS NULL"""
    ).fetchall()


def servers(db: sqlite3.Connection, since: date) -> list[tuple[int, bool, int]]:
    """List each server, whether it has the bot as a member, and how many have played a daily there since that day."""
    return db.execute(
        f"""{_EACH.format(table="entries", column="server")}
        SELECT value, EXISTS (SELECT 1 FROM servers WHERE server = value AND NOT absent),
        (SELECT count(DISTINCT player) FROM entries WHERE server = value AND day >= ?)
        FROM (SELECT value FROM found WHERE value IS NOT NULL UNION SELECT server FROM servers) ORDER BY 3 DESC, 1""",
        [since.isoformat()],
    ).fetchall()
