"""Gathering the status. Its fields are those of `--json`, which docs/cli.md lists."""

import sqlite3
from collections import Counter, defaultdict
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from app import backups, vitals
from app.settings import Settings
from app.status import simulated
from app.version import VERSION
from data import files, usage
from data.games import Kind
from engine.days import DAY, monday_of
from engine.puzzles.rating import NEWCOMER, chance
from engine.results.findings import Difficulty
from engine.results.grading import difficulty
from engine.rules.catalogue import GAMES
from plumbing.traffic import Tally, last_day, median

Json = dict[str, Any]

RATING_BAND = 200
_UNLIKE_THE_SIMULATION = Kind.LESSON, Kind.PUZZLE, Kind.SHARED  # In these nobody plays a whole deal alone.


def gather(settings: Settings, now: float) -> Json:
    path, zone = settings.solitaire_database, settings.solitaire_timezone
    today, known = datetime.fromtimestamp(now, zone).date(), vitals.load(path)
    is_running, backed_up_at = known.uptime is not None, backups.last_made_at(path)
    with files.reading(path) as db:
        counts, (begun, finished) = usage.games(db), usage.learners(db)
        return {
            "version": known.version if is_running else VERSION,
            "uptime_seconds": None if known.uptime is None else int(known.uptime),
            "troubles": known.troubles,
            "last_backup": backed_up_at and datetime.fromtimestamp(int(backed_up_at), UTC).isoformat(),
            "backup_failure": known.backup_failure,
            "database_bytes": _size(path),
            "players": _players(db, zone, today),
            "lesson": {"begun": begun, "finished": finished},
            "games": _games(counts, usage.challenge_games(db)),
            "wins": _wins(counts),
            "puzzles": _puzzles(db),
            "servers": [
                {"id": str(server), "has_bot": bool(has_bot), "players_this_week": players}
                for server, has_bot, players in usage.servers(db, monday_of(today))
            ],
            "last_day": _traffic(last_day(known.hours, now)),
        }


def _size(database: Path) -> int:
    log = Path(f"{database.resolve()}-wal")
    return database.stat().st_size + (log.stat().st_size if log.exists() else 0)


def _players(db: sqlite3.Connection, zone: ZoneInfo, today: date) -> Json:
    spans = [
        (datetime.fromtimestamp(first, zone).date(), datetime.fromtimestamp(last, zone).date())
        for first, last in usage.first_and_last_seen(db)
    ]

    def seen_since(day: date) -> int:
        return sum(last >= day for _, last in spans)

    def back_after(days: int) -> Json:
        gap = days * DAY
        stays = [last - first for first, last in spans if today - first >= gap]
        return {"came_back": sum(stay >= gap for stay in stays), "of": len(stays)}

    return {
        "today": seen_since(today),
        "week": seen_since(monday_of(today)),
        "month": seen_since(today.replace(day=1)),
        "total": len(spans),
        "after_a_day": back_after(1),
        "after_a_week": back_after(7),
    }


def _games(counts: list[usage.Count], in_challenges: int) -> Json:
    begun = Counter(dict.fromkeys(["practice", "daily", *(kind.value for kind in Kind)], 0))
    for count in counts:
        begun[count.kind] += count.begun
    in_races = begun.pop(Kind.MATCH) - in_challenges
    return {**begun, "race": in_races, "challenge": in_challenges}


def _wins(counts: list[usage.Count]) -> list[Json]:
    bands: defaultdict[tuple[str, Difficulty], Counter[str]] = defaultdict(Counter)
    for count in counts:
        if count.par is not None and count.kind not in _UNLIKE_THE_SIMULATION:
            band = bands[count.game, difficulty(GAMES[count.game], count.par, count.optimal)]
            band.update(begun=count.begun, won=count.won, unaided=count.unaided)
    return [
        {"game": game, "difficulty": level.value, **bands[game, level], "simulated": simulated.share_won(game, level)}
        for game in GAMES
        for level in Difficulty
        if (game, level) in bands
    ]


def _puzzles(db: sqlite3.Connection) -> list[Json]:
    bands: defaultdict[int, list[tuple[int, int, float]]] = defaultdict(list)
    for rating, tried, solved in usage.first_tries(db):
        bands[int(rating // RATING_BAND) * RATING_BAND].append((tried, solved, tried * chance(NEWCOMER, rating)))
    totals = {lowest: map(sum, zip(*bands[lowest], strict=True)) for lowest in sorted(bands)}
    return [
        {"rating": lowest, "tried": tried, "solved": solved, "simulated": round(expected / tried, 2)}
        for lowest, (tried, solved, expected) in totals.items()
    ]


def _traffic(day: Tally) -> Json:
    return {
        "taps": day.taps,
        "median_ms": median(day.milliseconds),
        "slowest_ms": max(day.milliseconds, default=None),
        "missed_deadlines": day.missed,
        "failed": day.failed,
        "table_taps": day.table_taps,
        "table_median_ms": median(day.table_milliseconds),
        "table_slowest_ms": max(day.table_milliseconds, default=None),
        "table_failed": day.table_failed,
        "wins": day.wins,
        "refusals": dict(day.refusals.most_common()),
    }
