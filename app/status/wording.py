"""The status as the host reads it."""

from collections.abc import Sequence
from datetime import datetime

from babel.dates import format_timedelta

from app import health
from app.status.gathering import RATING_BAND, Json
from engine.rules.catalogue import GAMES

MOST_SERVERS = 20


def in_words(status: Json) -> str:
    parts = _running, _players, _games, _wins, _puzzles, _servers, _last_day
    return "\n\n".join("\n".join(lines) for part in parts if (lines := part(status)))


def _running(status: Json) -> list[str]:
    uptime, backup = status["uptime_seconds"], status["last_backup"]
    state = "is not running" if uptime is None else f"has run for {format_timedelta(uptime, threshold=2, locale='en')}"
    return [
        f"Solitaire {status['version']} {state}.",
        *([health.in_words(status["troubles"])] if status["troubles"] else []),
        f"Database: {status['database_bytes'] / 10**6:,.1f} MB",
        f"Last daily backup: {f'{datetime.fromisoformat(backup):%Y-%m-%d %H:%M} UTC' if backup else 'none'}",
        *([f"The latest backup failed. {status['backup_failure']}"] if status["backup_failure"] else []),
    ]


def _players(status: Json) -> list[str]:
    players, lesson = status["players"], status["lesson"]
    day, week = players["after_a_day"], players["after_a_week"]
    return _table(
        ["Players", ""],
        ["Today", players["today"]],
        ["This week", players["week"]],
        ["This month", players["month"]],
        ["Ever", players["total"]],
        ["Came back after a day", _out_of(day["came_back"], day["of"])],
        ["Came back after a week", _out_of(week["came_back"], week["of"])],
        ["Finished a lesson", _out_of(lesson["finished"], lesson["begun"])],
    )


def _games(status: Json) -> list[str]:
    rows = [[kind.capitalize(), begun] for kind, begun in status["games"].items()]
    return [*_table(["Games", "Begun"], *rows), f"  Won in the last day: {status['last_day']['wins']:,}"]


def _wins(status: Json) -> list[str]:
    rows = [
        [
            f"{GAMES[band['game']].name}, {band['difficulty']}",
            band["begun"],
            *(band[count] / band["begun"] for count in ("won", "unaided")),
            band["simulated"],
        ]
        for band in status["wins"]
    ]
    return _table(["Wins", "Begun", "Won", "No help or undo", "Simulated"], *rows)


def _puzzles(status: Json) -> list[str]:
    rows = [
        [
            f"Rated {band['rating']} to {band['rating'] + RATING_BAND - 1}",
            band["tried"],
            band["solved"] / band["tried"],
            band["simulated"],
        ]
        for band in status["puzzles"]
    ]
    return _table(["Puzzles", "Tried", "Solved", "Simulated newcomer"], *rows)


def _servers(status: Json) -> list[str]:
    servers = status["servers"]
    rows = [[one["id"], one["players_this_week"], "yes" if one["has_bot"] else "no"] for one in servers[:MOST_SERVERS]]
    more = [f"  --json lists all {len(servers):,}."] if servers[MOST_SERVERS:] else []
    return _table(["Servers", "Played a daily this week", "Has the bot"], *rows) + more


def _last_day(status: Json) -> list[str]:
    day = status["last_day"]
    return _table(
        ["The last day", "In chat", "At the table"],
        ["Taps and commands", day["taps"], day["table_taps"]],
        ["Median time (ms)", day["median_ms"], day["table_median_ms"]],
        ["Slowest time (ms)", day["slowest_ms"], day["table_slowest_ms"]],
        ["Failed answers", day["failed"], day["table_failed"]],
        ["Missed deadlines", day["missed_deadlines"], ""],
        ["Requests that Discord refused", sum(day["refusals"].values()), ""],
        *([f"  with error {code}", times, ""] for code, times in day["refusals"].items()),
    )


def _out_of(some: int, total: int) -> str | None:
    return f"{some:,} of {total:,} ({some / total:.0%})" if total else None


def _table(headings: Sequence[str], *rows: Sequence[object]) -> list[str]:
    """Each row has its name on the left. A table with no rows is left out."""
    cells = [headings, *([f"  {name}", *map(_cell, figures)] for name, *figures in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ["   ".join([name.ljust(first), *map(str.rjust, figures, widths)]).rstrip() for name, *figures in cells]
    return lines if rows else []


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case float():
            return f"{value:.0%}"
        case int():
            return f"{value:,}"
    return str(value)
