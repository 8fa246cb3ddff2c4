"""What the database holds, read with plain SQL, so that no check relies on the code that it checks."""

import sqlite3
from contextlib import closing
from typing import NamedTuple


class Game(NamedTuple):
    id: int
    started_at: float  # which tells it from any other that has had its id
    player: int
    rules: str
    deal: str
    day: str | None
    kind: str | None
    steps: str
    outcome: str | None
    revision: int


class Match(NamedTuple):
    id: int
    opened_at: float
    kind: str
    rematch: int | None
    entrants: str | None


class Attempt(NamedTuple):
    """An attempt at a tournament's round."""

    match: int
    player: int
    round: int
    points: int | None
    cost: int
    undos: int
    assisted: int
    par: int


class Result(NamedTuple):
    day: str
    server: int
    player: int
    rules: str
    cost: int
    assisted: int
    par: int
    undos: int


class Ledger(NamedTuple):
    games: dict[int, Game]
    matches: dict[int, Match]
    results: set[Result]
    weeks: dict[tuple[int, int, str], tuple]  # A server, player and week have points, a tie-break and minus the undos.
    hidden: set[tuple[int, int] | str]  # a server and a player, or the hash of those once the player is erased
    hash_key: bytes
    ratings: dict[int, float]  # by player
    mistakes_due: set[tuple[int, str, str]]  # Each has its player, game and deal.
    round_ends: dict[str, float]  # This is when each tournament's deal stops being secret.
    attempts: dict[int, Attempt]  # These are by game.
    ended_early: set[str]  # These are the deals of the matches that were ended early.
    tries: set[int]  # These games are tries at shared puzzles.


def read_ledger(path):
    with closing(sqlite3.connect(path)) as database:
        games = database.execute(
            "SELECT id, started_at, player, game, deal, day, kind, steps, outcome, revision FROM games"
        )
        matches = database.execute(
            """SELECT id, opened_at, kind, rematch,
            (SELECT group_concat(player) FROM (SELECT player FROM entrants WHERE match = id ORDER BY player))
            FROM matches"""
        )
        results = database.execute(
            "SELECT day, server, player, game, cost, assisted, par, undos FROM results JOIN deals USING (day, game)"
        )
        weeks = database.execute(
            """SELECT server, player, period, points, second_best, -undos FROM totals
            WHERE game = '*' AND period GLOB '*W*'"""
        )
        round_ends = database.execute(
            """SELECT deal, coalesce(rounds.ends_at, matches.ends_at) FROM rounds JOIN matches ON id = match
            WHERE kind = 'tournament'"""
        )
        attempts = database.execute(
            """SELECT id, match, player, round, points, cost, undos, assisted, par
            FROM games JOIN deals USING (game, deal) JOIN attempts USING (player)
            WHERE game_id = id AND kind = 'tournament'"""
        )
        return Ledger(
            {row[0]: Game(*row) for row in games},
            {row[0]: Match(*row) for row in matches},
            {Result(*row) for row in results},
            {row[:3]: row[3:] for row in weeks},
            {
                *database.execute("SELECT * FROM hidden"),
                *(row[0] for row in database.execute("SELECT mark FROM erased_hides")),
            },
            database.execute("SELECT key FROM hash_key").fetchone()[0],
            dict(database.execute("SELECT player, rating FROM puzzle_ratings")),
            set(database.execute("SELECT owner, game, deal FROM puzzles WHERE due IS NOT NULL")),
            dict(round_ends),
            {row[0]: Attempt(*row[1:]) for row in attempts},
            {row[0] for row in database.execute("SELECT deal FROM early_ends JOIN rounds USING (match)")},
            {row[0] for row in database.execute("SELECT game_id FROM puzzle_attempts WHERE post")},
        )
