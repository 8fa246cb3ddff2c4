"""Fills a database with a long past, in bulk."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data.files import APPLICATION_ID, MIGRATIONS
from engine.days import DAY
from engine.results.scoring import Span
from engine.rules.catalogue import DAILY_GAMES
from engine.rules.moves import format_line
from stand_in.payloads import server_id
from stand_in.player import known_deals
from stand_in.process import NOON, TODAY

CROWD = 10_000  # players of one server, who all won today's first daily and yesterday's
SERVERS, SERVER_PLAYERS = 2000, 5  # the small servers, and the players in each
DAYS = 365
FIRST_PLAYER = 10**17
VETERANS = [FIRST_PLAYER + n * 7919 % CROWD for n in range(3)]  # these three won every daily on every day

# Multiplying a game's id by a prime spreads the results as chance would.
_GAMES = f"""
    WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT :count)
    INSERT OR IGNORE INTO games (player, game, deal, day, private, first, started_at, touched_at, outcome, steps, cost)
    SELECT {FIRST_PLAYER} + (:first + n) * 7919 % :players, :game, :deal, :day, 1, 0, :at, :at + 60 + n * 31 % 900,
    'won', :steps, 20 + (:first + n) * 104729 % 23 FROM numbers"""
_BOARDS = f"""
    INSERT INTO entries (game_id, server) SELECT id, {server_id(0)} + (1 << 22) *
        iif(player < {FIRST_PLAYER + CROWD}, 0, 1 + player % {SERVERS}) FROM games;
    INSERT INTO members SELECT DISTINCT games.player, server, 'Player ' || (games.player % 100000)
        FROM entries JOIN games ON id = game_id;
    INSERT INTO results SELECT server, games.day, game, assisted, cost, id % 4, touched_at - started_at, games.player,
        id FROM entries JOIN games ON id = game_id ORDER BY 1, 2, 3;
    INSERT INTO scores SELECT id, server, game, deal, cost, games.player FROM entries JOIN games ON id = game_id;"""
_TOTALS = """
    INSERT INTO totals (player, server, period, game, points, wins)
    SELECT player, server, period, game, sum(20 - min(10, cost - 20)), count(*)
    FROM results JOIN periods USING (day) GROUP BY 1, 2, 3, 4;"""
_SINCE_FORMAT_1 = """
    UPDATE entries SET day = games.day, player = games.player FROM games WHERE id = game_id;
    INSERT INTO totals (player, server, period, game, points, wins)
    SELECT player, server, period, '*', sum(20 - min(10, cost - 20)), count(*)
    FROM results JOIN (SELECT * FROM periods UNION SELECT day, day FROM periods) USING (day) GROUP BY 1, 2, 3;
    INSERT INTO streak_days SELECT DISTINCT server, day FROM results;
    DELETE FROM recount_wanted;
    INSERT INTO ladder SELECT player, server, 800 + player % 997 FROM members;"""


def fill(path: Path, results: int) -> None:
    """Adds about that many won dailies, each with a whole game's moves. Half are in the crowd's server."""
    _write(path, results, before="", after=_SINCE_FORMAT_1)


def create_in_format_1(path: Path, results: int) -> None:
    schema = f"{MIGRATIONS[0].read_text()} PRAGMA user_version = 1; PRAGMA application_id = {APPLICATION_ID};"
    _write(path, results, before=schema, after="")


def _write(path: Path, results: int, *, before: str, after: str) -> None:
    everyone, age = CROWD + SERVERS * SERVER_PLAYERS, DAYS if results > CROWD else 2
    days = [TODAY - ago * DAY for ago in reversed(range(age))]
    each = max(1, (results - 2 * CROWD) // (age * len(DAILY_GAMES)) - len(VETERANS))
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            f"{before} PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000; CREATE TEMP TABLE periods (day, period)"
        )
        for number, day in enumerate(days):
            db.executemany(
                "INSERT INTO periods VALUES (?, ?)", [(day, span.key(day)) for span in Span if span is not Span.DAY]
            )
            for rules in DAILY_GAMES:
                rating = known_deals(rules.id)[0]
                steps = ";" + format_line(rating.solution.line).replace(" ", ";") + ";"
                won = {"game": rules.id, "deal": rating.deal, "day": day, "at": NOON - (TODAY - day).days * 86400}
                crowd = min(CROWD, results) if day >= TODAY - DAY and rules is DAILY_GAMES[0] else len(VETERANS)
                db.execute(_GAMES, won | {"steps": steps, "count": crowd, "players": CROWD, "first": 0})
                db.execute(_GAMES, won | {"steps": steps, "count": each, "players": everyone, "first": number * each})
        db.executescript(f"{_BOARDS} {_TOTALS} {after} PRAGMA journal_mode = WAL")
