"""Times `solitaire status`, from the start of its process, on a million results."""

import json
import os
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import history
from data import files

RESULTS, RUNS = 10**6, 5
COMMAND = [sys.executable, "-c", "from app.cli import main; main()", "status", "--json"]

# Every player has a lesson and a latest game. A fifth of the games stand for tries at 5,000 puzzles, and the counts
# are given 50,000 more deals, since the long past has only one deal of each game. A tenth stand for games in
# 20,000 challenges.
_VARIETY = """
    INSERT INTO games (player, game, deal, private, first, started_at, touched_at, outcome, steps, kind)
    SELECT player, game, deal, 1, 0, started_at, touched_at, outcome, '', 'lesson' FROM games GROUP BY player;
    INSERT INTO latest_games SELECT player, max(id) FROM games GROUP BY player;
    INSERT INTO puzzles (game, deal, rating, doubt, content)
    SELECT game, id, 400 + id % 2000, 100, hex(zeroblob(200)) FROM games LIMIT 5000;
    INSERT INTO puzzle_attempts (game_id, player, puzzle, solved)
    SELECT id, player, 1 + id / 5 % 5000, id % 3 > 0 FROM games WHERE id % 5 = 0;
    INSERT INTO deals (game, deal, verdict, par, optimal, line)
    SELECT game, id, 'winnable', 1 + id % 25, 1, steps FROM games LIMIT 50000;
    INSERT INTO game_counts SELECT game, deal, 'practice', 3, 2, 1 FROM deals;
    INSERT INTO matches (kind, channel, opened_at, ends_at, closed)
    SELECT 'challenge', 1, 0, 0, 1 FROM games LIMIT 20000;
    INSERT INTO attempts (game_id, match, player, round)
    SELECT id, (SELECT min(id) FROM matches) + id / 10 % 20000, id, 1 FROM games WHERE id % 10 = 1;"""


def _cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def main() -> None:
    with TemporaryDirectory() as folder:
        files.prepare(path := Path(folder) / "bot.db")
        history.fill(path, RESULTS)
        with closing(sqlite3.connect(path)) as db:
            db.executescript(_VARIETY)
        environment, walls, cpus = os.environ | {"SOLITAIRE_DATABASE": str(path)}, [], []
        for _ in range(RUNS):
            wall, cpu = time.monotonic(), _cpu_seconds()
            status = json.loads(subprocess.run(COMMAND, env=environment, stdout=subprocess.PIPE, check=True).stdout)
            walls.append(time.monotonic() - wall)
            cpus.append(_cpu_seconds() - cpu)
    print(
        f"{status['players']['total']:,} players, {len(status['servers']):,} servers, "
        f"{status['database_bytes'] / 10**6:,.0f} MB: a median of {median(walls):.2f} s, or {median(cpus):.2f} s of CPU"
    )


if __name__ == "__main__":
    main()
