"""Each player's points in a server for a day, a week, a month and all time, counted from their results."""

from collections import defaultdict
from datetime import date

from data.database import Sql
from engine.days import DAY
from engine.results.scoring import Span, Tally, points, sum_of_best, tally_of_day

ALL_GAMES = "*"  # stands in place of a game's id in the totals over all the dailies
_RECOUNTED = Span.DAY, Span.WEEK, Span.MONTH
_INSERT = "INTO totals (player, server, period, game, wins, points, second_best, undos) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"

Wins = dict[date, dict[str, Tally]]  # by day, and then by game


async def wins_around(sql: Sql, player: int, server: int, day: date) -> Wins:
    """Returns the player's wins on the server's boards within 30 days of this one, which covers its week and month."""
    wins: Wins = defaultdict(dict)
    for won_on, game, cost, par, assisted, undos in await sql.all(
        """SELECT games.day, games.game, results.cost, par, results.assisted, results.undos FROM games
        CROSS JOIN results ON (results.game_id, results.server) = (games.id, ?2)
        JOIN deals ON (deals.game, deals.deal) = (games.game, games.deal)
        WHERE games.player = ?1 AND games.day BETWEEN ?3 AND ?4""",
        [player, server, day - 30 * DAY, day + 30 * DAY],
    ):
        wins[date.fromisoformat(won_on)][game] = Tally(points(cost, par, assisted=assisted), undos=undos)
    return wins


def in_period(wins: Wins, span: Span, day: date) -> list[dict[str, Tally]]:
    """Picks out the days that lie in the same week, or other span, as this one."""
    key = span.key(day)
    return [games for other, games in wins.items() if span.key(other) == key]


async def count_win(sql: Sql, player: int, server: int, day: date, game: str) -> None:
    """Brings the totals up to date with a result that has just been stored. Call it inside that transaction."""
    wins = await wins_around(sql, player, server, day)
    await _recount(sql, player, server, day, wins)
    # All time is added to and never recounted, so that it keeps the points that were earned under earlier rules.
    earlier = [tally for other, tally in wins[day].items() if other != game]
    gains = {game: wins[day][game], ALL_GAMES: tally_of_day(wins[day].values()) - tally_of_day(earlier)}
    await sql.for_each(
        f"""INSERT {_INSERT} ON CONFLICT DO UPDATE SET wins = wins + 1, points = points + excluded.points,
        second_best = second_best + excluded.second_best, undos = undos + excluded.undos""",
        [(player, server, Span.ALL.key(day), board, 1, *gain) for board, gain in gains.items()],
    )


async def recount_after_upgrade(sql: Sql, today: date) -> None:
    """If a migration has asked for it, counts the open periods afresh, so that one rule covers the whole of each."""
    if await sql.all("DELETE FROM recount_wanted RETURNING 1"):
        for player, server in await sql.all(
            "SELECT DISTINCT player, server FROM totals WHERE period IN (?, ?)",
            [Span.WEEK.key(today), Span.MONTH.key(today)],
        ):
            await _recount(sql, player, server, today, await wins_around(sql, player, server, today))


async def _recount(sql: Sql, player: int, server: int, day: date, wins: Wins) -> None:
    """Rewrites the player's totals for this day, its week and its month."""
    rows = []
    for span in _RECOUNTED:
        if not (days := in_period(wins, span, day)):
            continue
        period = player, server, span.key(day)
        rows.append((*period, ALL_GAMES, sum(map(len, days)), *span.tally(games.values() for games in days)))
        if span is not Span.DAY:  # one game's board for a day is read from the results themselves
            for game in {game for games in days for game in games}:
                tallies = [games[game] for games in days if game in games]
                rows.append((*period, game, len(tallies), *sum_of_best(tallies)))
    await sql.for_each(f"INSERT OR REPLACE {_INSERT}", rows)
