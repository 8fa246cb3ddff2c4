"""How near a player is to this week's crown."""

from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from data import standings, totals
from data.totals import ALL_GAMES
from engine.days import DAY, monday_of
from engine.results.scoring import AT_PAR, Span, Tally
from engine.rules.catalogue import DAILY_GAMES
from play.daily import dailies
from play.player import Player


class Chance(Enum):
    LEADING = auto()
    SHARING = auto()
    BEHIND_ON_SECOND_BEST = auto()  # level with the leader on points
    BEHIND_ON_UNDOS = auto()  # level on points, and on the points of second-best dailies
    POINTS_AWAY = auto()
    OUT_OF_REACH = auto()  # even by winning every daily that is left at par


class Outlook(NamedTuple):
    chance: Chance
    points: int  # the player's own this week
    gap: int  # how many more points the leader has


async def outlook(player: Player, today: date) -> Outlook | None:
    """Returns None unless the player is on this week's board in the server that they are in."""
    if not (server := player.server):
        return None
    board = await standings.for_span(player.db.read, server, ALL_GAMES, Span.WEEK.key(today), 0, player.id)
    if not (own := board.own):
        return None
    leader = board.rows[0]
    if own.place == 1:
        chance = Chance.SHARING if any(row.place == 1 and row != own for row in board.rows) else Chance.LEADING
    elif own.points == leader.points:
        chance = Chance.BEHIND_ON_UNDOS if own.second_best == leader.second_best else Chance.BEHIND_ON_SECOND_BEST
    elif (await _best_possible_week(player, server, today)).sort_key <= leader.tally.sort_key:
        chance = Chance.POINTS_AWAY
    else:
        chance = Chance.OUT_OF_REACH
    return Outlook(chance, own.points, leader.points - own.points)


async def _best_possible_week(player: Player, server: int, today: date) -> Tally:
    """Returns what the week would count for if the player won at par every daily that they can still play."""
    wins = await totals.wins_around(player.db.read, player.id, server, today)
    wins[today] |= {rules.id: Tally(AT_PAR) for rules in await dailies.still_to_play(player)}
    for weekday in range(today.weekday() + 1, 7):
        wins[monday_of(today) + weekday * DAY] = {rules.id: Tally(AT_PAR) for rules in DAILY_GAMES}
    return Span.WEEK.tally(games.values() for games in totals.in_period(wins, Span.WEEK, today))
