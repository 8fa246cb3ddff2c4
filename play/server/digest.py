"""What a server's daily post says. It holds nothing that is not shown, so that it changes only when the post does."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from data import deals, games, reminders, roles, standings
from data.database import Sql
from data.posts import Post
from data.standings import ALL_GAMES, Listed, Planted
from engine.days import DAY, monday_of
from engine.results.findings import Difficulty, Par
from engine.results.grading import difficulty
from engine.results.scoring import Span
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES
from engine.rules.moves import Line
from engine.rules.position import Position
from language import Language
from play import languages
from play.core import Core

NAMED_TODAY = 18 // len(DAILY_GAMES)  # of each game, so that another daily does not make the post taller
NAMED_YESTERDAY, NAMED_CHAMPIONS = 20, 10
MOST_PLANTED = 150
FEWEST_WINNERS = 3  # of a game, before its costliest move is told. With fewer, readers could tell whose mistake it was
MILESTONES = 3, 7, 14, 30, 50  # the days of a streak that the post celebrates, as it does every hundredth


class Leaders(NamedTuple):
    """The first few players of a board, and how many more it has."""

    named: list[Listed]
    more: int


class Offering(NamedTuple):
    """One of the day's deals."""

    rules: Rules
    par: Par | None  # None until it is dealt
    difficulty: Difficulty | None
    winners: Leaders


class CostliestMove(NamedTuple):
    rules: Rules
    position: Position
    decision: Line
    players: int


@dataclass(frozen=True)
class Digest:
    day: date
    closes_at: int
    is_closed: bool
    offerings: list[Offering]
    others: int  # players who have begun a daily and won none
    garden: list[Planted]
    unplanted: int  # wins that the garden has no room for
    is_last_weeks: bool  # whether the garden is last week's, as on a Monday
    against_par: dict[int, int]  # empty until the day is over
    costliest: CostliestMove | None  # None until the day is over
    yesterday: Leaders
    champions: dict[Span, Leaders]  # of the periods that ended yesterday
    streak: int
    ended_streak: int
    reminded: list[int]
    role: int | None  # the role that the post mentions
    language: Language

    @property
    def is_milestone(self) -> bool:
        return self.streak in MILESTONES or (self.streak > 0 and self.streak % 100 == 0)

    @property
    def players(self) -> set[int]:
        """Everyone whom the post names or mentions."""
        lists = self.yesterday, *self.champions.values(), *(offering.winners for offering in self.offerings)
        return {*self.reminded, *(one.player for leaders in lists for one in leaders.named)}

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode(errors="replace")).hexdigest()[:16]


async def gather(core: Core, post: Post) -> Digest:
    sql, server, day = core.db.report, post.server, post.day
    yesterday, today = day - DAY, await core.calendar.today()
    streak = await standings.server_streak(sql, server, day) or await standings.server_streak(sql, server, yesterday)
    last_weeks = await _last_weeks_garden(sql, server, day)
    garden, wins = last_weeks or await standings.wins_between(sql, server, monday_of(day), day, MOST_PLANTED)
    ended = [span for span in (Span.WEEK, Span.MONTH) if span.key(yesterday) != span.key(day)]
    offerings = [await _offering(sql, server, rules, day) for rules in DAILY_GAMES]
    return Digest(
        day,
        core.calendar.close_of(day),
        is_closed=day != today,
        offerings=[one for one in offerings if one.difficulty or day >= today],  # A game may be newer than the day.
        others=await standings.yet_to_win(sql, server, day),
        garden=garden,
        unplanted=wins - len(garden),
        is_last_weeks=bool(last_weeks),
        against_par=await standings.against_par(sql, server, day) if day < today else {},
        costliest=await _costliest(sql, server, day) if day < today else None,
        yesterday=await _leaders(sql, server, str(yesterday), NAMED_YESTERDAY, only_first=False),
        champions={
            span: await _leaders(sql, server, span.key(yesterday), NAMED_CHAMPIONS, only_first=True) for span in ended
        },
        streak=streak,
        ended_streak=0 if streak else await standings.server_streak(sql, server, yesterday - DAY),
        reminded=await reminders.asked_before(sql, server, post.posted_at),
        role=await roles.mention_at(sql, server, post.posted_at),
        language=await languages.of_server(sql, server),
    )


async def _last_weeks_garden(sql: Sql, server: int, day: date) -> tuple[list[Planted], int] | None:
    """Returns last week's wins and their number if this day is a Monday and there were any."""
    if day != monday_of(day):
        return None
    garden, wins = await standings.wins_between(sql, server, day - 7 * DAY, day - DAY, MOST_PLANTED)
    return (garden, wins) if wins else None


async def _costliest(sql: Sql, server: int, day: date) -> CostliestMove | None:
    pitfall = await standings.worst_pitfall(sql, server, day, FEWEST_WINNERS)
    if not (pitfall and (saved := await games.load(sql, pitfall.game_id))):
        return None
    before = saved.game.rewind(pitfall.turns)
    return CostliestMove(before.rules, before.position, pitfall.decision, pitfall.players)


async def _offering(sql: Sql, server: int, rules: Rules, day: date) -> Offering:
    if not (dealt := await deals.daily(sql, rules.id, day)):
        return Offering(rules, None, None, Leaders([], 0))
    rows, winners = await standings.best_of_day(sql, server, rules.id, day, NAMED_TODAY)
    named = [row.listed for row in rows]
    grade = difficulty(rules, dealt.rating.solution.cost, dealt.rating.solution.optimal)
    return Offering(rules, dealt.rating.stated_par, grade, Leaders(named, winners - len(named)))


async def _leaders(sql: Sql, server: int, period: str, most: int, *, only_first: bool) -> Leaders:
    rows, players = await standings.best_of_span(sql, server, ALL_GAMES, period, most)
    if only_first and rows:
        players = await standings.count_level_with(sql, server, period, rows[0])
    named = [row.listed for row in rows[:players]]
    return Leaders(named, players - len(named))
