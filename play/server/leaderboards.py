"""A server's leaderboards."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from data import standings
from data.standings import Result as Result
from data.standings import Standings as Standings
from data.standings import Total as Total
from engine.days import DAY
from engine.errors import Refusal
from engine.results.scoring import Span
from engine.rules.base import Rules
from language import Phrase, plural, tr
from play.daily.dailies import check_has_daily
from play.player import Player
from play.server import names, sharing

POST_SECONDS = 600  # before the same board can be posted in a channel again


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
class DayBoard:
    """One daily's, by score."""

    standings: Standings[Result]
    closes_at: int | None
    is_hidden: bool  # whoever asked for it
    day: date


@dataclass(frozen=True)
class PointsBoard:
    standings: Standings[Total]
    closes_at: int | None
    is_hidden: bool  # whoever asked for it


Board = DayBoard | PointsBoard


async def board(player: Player, rules: Rules | None, period: Period, page: int = 0) -> Board:
    """With no game, the one over all the dailies."""
    server, calendar, sql = player.require_server(), player.core.calendar, player.db.report
    today = await calendar.today()
    key, closes_at = period.key(today), calendar.close_of(today) if period is Period.TODAY else None
    is_hidden = await names.is_hidden(player)
    if rules:
        check_has_daily(rules)
    if rules and period in (Period.TODAY, Period.YESTERDAY):
        day = date.fromisoformat(key)
        return DayBoard(await standings.for_day(sql, server, rules.id, day, page, player.id), closes_at, is_hidden, day)
    game = rules.id if rules else standings.ALL_GAMES
    return PointsBoard(await standings.for_span(sql, server, game, key, page, player.id), closes_at, is_hidden)


async def board_to_post(player: Player, rules: Rules | None, period: Period) -> Board:
    found, channel = await board(player, rules, period), await sharing.check_may_post(player)
    posted, now = player.core.posted_boards, player.core.calendar.now()
    if not found.standings.rows:
        raise Refusal(tr("Nobody is on that board, so I have not posted it."))
    if abs(now - posted.get((channel, rules, period), 0)) < POST_SECONDS:
        raise Refusal(
            plural(
                "That board was posted here within the last {count} minute.",
                "That board was posted here within the last {count} minutes.",
                POST_SECONDS // 60,
            )
        )
    posted[channel, rules, period] = now
    return found


async def withdraw_post(player: Player, rules: Rules | None, period: Period) -> None:
    player.core.posted_boards.pop((player.channel, rules, period), None)
