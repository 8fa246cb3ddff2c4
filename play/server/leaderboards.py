"""A server's leaderboards."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from data import standings
from data.database import Sql
from data.standings import ALL_GAMES, Result, Standings, Total
from data.standings import Listed as Listed
from engine.days import DAY
from engine.results.scoring import Span
from engine.rules.base import Rules
from language import Phrase
from play.daily.dailies import check_has_daily
from play.player import Player
from play.server import names


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    LAST_WEEK = "last-week"
    MONTH = "month"
    LAST_MONTH = "last-month"
    ALL = "all"

    @property
    def label(self) -> Phrase:
        return {
            Period.TODAY: Phrase("Today"),
            Period.YESTERDAY: Phrase("Yesterday"),
            Period.WEEK: Phrase("This week"),
            Period.LAST_WEEK: Phrase("Last week"),
            Period.MONTH: Phrase("This month"),
            Period.LAST_MONTH: Phrase("Last month"),
            Period.ALL: Phrase("All time"),
        }[self]

    def key(self, today: date) -> str:
        """Returns the key under which this period's totals are stored."""
        return {
            Period.TODAY: str(today),
            Period.YESTERDAY: str(today - DAY),
            Period.WEEK: Span.WEEK.key(today),
            Period.LAST_WEEK: Span.WEEK.key(today - 7 * DAY),
            Period.MONTH: Span.MONTH.key(today),
            Period.LAST_MONTH: Span.MONTH.key(today - today.day * DAY),
            Period.ALL: Span.ALL.key(today),
        }[self]


@dataclass(frozen=True)
class Board:
    lines: list[Listed]  # one page of them
    own: Listed | None  # the line of the player who asked, on whatever page it is
    page: int
    last_page: int
    is_hidden: bool  # whether a moderator has hidden the player who asked
    closes_at: int | None  # set on today's boards
    closed_day: date | None  # set on yesterday's boards


def ranks_by_moves(rules: Rules | None, period: Period) -> bool:
    """A board of one deal ranks by moves, and every other by points."""
    return rules is not None and period in (Period.TODAY, Period.YESTERDAY)


async def board(player: Player, rules: Rules | None, period: Period, page: int = 0) -> Board:
    """Returns one game's board, or with no game the board over all the dailies."""
    server, calendar = player.require_server(), player.core.calendar
    today = await calendar.today()
    found = await _standings(player.db.report, server, rules, period, today, page, player.id)
    return Board(
        [row.listed for row in found.rows],
        found.own.listed if found.own else None,
        found.page,
        found.last_page,
        await names.is_hidden(player),
        closes_at=calendar.close_of(today) if period is Period.TODAY else None,
        closed_day=today - DAY if period is Period.YESTERDAY else None,
    )


async def first_lines(sql: Sql, server: int, rules: Rules | None, period: Period, today: date) -> list[Listed]:
    return [row.listed for row in (await _standings(sql, server, rules, period, today)).rows]


async def latest_with_wins(player: Player, rules: Rules | None) -> Period | None:
    """Returns the most recent period whose board has anyone on it. On a Monday morning that is last week."""
    server, today = player.require_server(), await player.core.calendar.today()
    for period in Period.TODAY, Period.WEEK, Period.LAST_WEEK, Period.MONTH, Period.LAST_MONTH, Period.ALL:
        if await first_lines(player.db.report, server, rules, period, today):
            return period
    return None


async def _standings(
    sql: Sql, server: int, rules: Rules | None, period: Period, today: date, page: int = 0, player: int = 0
) -> Standings[Result] | Standings[Total]:
    key = period.key(today)
    if not rules:
        return await standings.for_span(sql, server, ALL_GAMES, key, page, player)
    check_has_daily(rules)
    if ranks_by_moves(rules, period):
        return await standings.for_day(sql, server, rules.id, date.fromisoformat(key), page, player)
    return await standings.for_span(sql, server, rules.id, key, page, player)
