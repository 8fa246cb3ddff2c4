"""A tournament's standings, and a server's list of its tournaments. Hidden players are left out of both."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from data import members, plans, tournaments
from data.database import Sql
from data.plans import Plan
from data.tournaments import Attempt as Attempt
from data.tournaments import Total
from engine.errors import Refusal
from play.core import Core
from play.match import matches
from play.match.matches import Match, Round
from play.player import Player

PAGE = 10  # A page has this many lines of standings.
PAST_PAGE = 5  # It has this many past tournaments.


class Standing(NamedTuple):
    place: int
    player: int
    name: str
    points: int
    undos: int
    shares_points: bool  # Another entrant has as many points, so the undos matter.
    attempts: dict[int, Attempt]  # These are by round.


@dataclass(frozen=True)
class Standings:
    match: Match
    plan: Plan
    now: float
    entrants: int
    winners: int  # This many share first place.
    lines: list[Standing]  # These fill one page.
    page: int
    last_page: int
    own: Standing | None

    @property
    def is_open(self) -> bool:
        return self.match.is_open(self.now)

    @property
    def begun(self) -> list[Round]:
        """Lists the rounds that have opened, whether or not they have closed again."""
        until = min(max(self.now, self.match.opened_at), self.match.ends_at)
        return [round for round in self.match.rounds if round.opens_at <= until]

    @property
    def coming(self) -> Round | None:
        """Returns the next round that is still to open."""
        return next(iter(self.match.rounds[len(self.begun) :]), None) if self.is_open else None

    @property
    def leaders(self) -> list[Standing]:
        """Lists those in first place, as far as the first page holds them."""
        return self.lines[: self.winners]


class Listing(NamedTuple):
    open: list[Standings]
    past: list[Standings]  # These fill one page.
    page: int
    last_page: int


async def load(sql: Sql, match_id: int) -> tuple[Match, Plan]:
    if not (plan := await plans.of_match(sql, match_id)):
        raise Refusal(matches.GONE())
    return await matches.load(sql, match_id), plan


async def load_for(player: Player, match_id: int) -> tuple[Match, Plan]:
    """A button acts only on a tournament of its own channel."""
    match, plan = await load(player.db.instant, match_id)
    if match.channel != player.channel:
        raise Refusal(matches.GONE())
    return match, plan


async def of(core: Core, match_id: int, viewer: int | None = None, page: int = 0) -> Standings:
    sql = core.db.read
    match, plan = await load(sql, match_id)
    totals = await tournaments.totals(sql, match.id)
    places, with_points = places_of(totals), Counter(total.points for total in totals)
    last_page = max(0, len(totals) - 1) // PAGE
    page = min(page, last_page)
    listed = totals[page * PAGE : (page + 1) * PAGE]
    own = [total for total in totals if total.player == viewer]
    players = {total.player for total in (*listed, *own)}
    names = await members.names(sql, match.place, players)
    attempts = await tournaments.attempts_of(sql, match.id, players)

    def written(some: Iterable[Total]) -> list[Standing]:
        return [
            Standing(places[player], player, names[player], points, undos, with_points[points] > 1, attempts[player])
            for player, points, undos in some
            if player in names
        ]

    winners = 0 if match.is_cancelled else sum(places[total.player] == 1 for total in totals if total.points)
    now = core.calendar.now()
    return Standings(
        match, plan, now, len(totals), winners, written(listed), page, last_page, next(iter(written(own)), None)
    )


async def own_attempts(player: Player, match_id: int) -> dict[int, Attempt]:
    """Returns the player's attempts by round, even if they are hidden."""
    return (await tournaments.attempts_of(player.db.instant, match_id, [player.id]))[player.id]


def places_of(totals: Sequence[Total]) -> dict[int, int]:
    """Maps each player to their place. Those with the same points and undos share one."""
    firsts: dict[tuple[int, int], int] = {}
    return {player: firsts.setdefault((points, undos), row) for row, (player, points, undos) in enumerate(totals, 1)}


async def in_server(player: Player, page: int) -> Listing:
    core, server = player.core, player.require_server()
    await matches.close_overdue(core)
    open_now = await tournaments.open_in(player.db.read, server, core.calendar.now())
    decided = await tournaments.decided_in(player.db.report, server)
    last_page = max(0, len(decided) - 1) // PAST_PAGE
    page = min(page, last_page)
    past = decided[page * PAST_PAGE : (page + 1) * PAST_PAGE]
    return Listing([await of(core, one) for one in open_now], [await of(core, one) for one in past], page, last_page)
