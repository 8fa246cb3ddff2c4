"""What the week's crown would take."""

from datetime import date

from data import standings
from data.standings import ALL_GAMES
from engine.days import DAY
from engine.results.scoring import AT_PAR, Span, Tally, best
from play.daily import dailies
from play.notices import Notice, Say
from play.player import Player


async def prospect(player: Player, today: date) -> Notice | None:
    """For one who is on this week's board here."""
    sql, server, week = player.db.read, player.server, Span.WEEK.key(today)
    if not server:
        return None
    board = await standings.for_span(sql, server, ALL_GAMES, week, 0, player.id)
    if not (own := board.own):
        return None
    if own.place == 1:
        is_shared = any(row.place == 1 and row != own for row in board.rows)
        return Say.CROWN_SHARED(count=own.points) if is_shared else Say.CROWN_LED(count=own.points)
    if not (gap := board.rows[0].points - own.points):
        return Say.CROWN_ON_UNDOS(count=own.points)
    return Say.CROWN_TAKES(count=gap) if gap <= await _most_to_gain(player, server, today) else Say.CROWN_GONE()


async def _most_to_gain(player: Player, server: int, today: date) -> int:
    """By a win at par on each day that is left."""
    days = await standings.days_around(player.db.read, server, player.id, today)
    left = [today + ahead * DAY for ahead in range(1, 7 - today.weekday())]
    if await dailies.still_to_play(player):
        left.append(today)
    perfect = {day: best([days.get(day, Tally()), Tally(AT_PAR)], 1) for day in left}
    return Span.WEEK.gain(today, days, days | perfect).points
