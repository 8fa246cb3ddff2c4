"""Today's deals, one attempt at each, and the deals of days that have closed."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from data import deals, games, players, results, standings
from data.games import Outcome, SavedGame
from data.standings import Result
from engine.days import DAY
from engine.errors import Refusal
from engine.results.findings import Rating
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES
from language import format_day, one_of, tr
from play.answers import Slow
from play.daily.days import read_day
from play.game import starting
from play.game.open_game import GONE, OpenGame, bring_here, count_here
from play.player import Player


@dataclass(frozen=True)
class PastDaily:
    rating: Rating
    best: Result | None  # that day's best in the player's server
    attempted: bool


def check_has_daily(rules: Rules) -> None:
    if rules not in DAILY_GAMES:
        raise Refusal(
            tr("{game} has no daily. Choose {games}.", game=rules.name, games=one_of(game.name for game in DAILY_GAMES))
        )


async def to_show(player: Player) -> Rules:
    """Chooses which daily to open when the player names none.

    An unfinished attempt comes first, or a win that could be added to this server. Then comes their latest result.
    """
    today = await player.core.calendar.today()
    tried = [
        saved for rules in DAILY_GAMES if (saved := await games.attempt(player.db.read, player.id, rules.id, today))
    ]
    for saved in tried:
        if not saved.outcome or await is_missing_here(player, saved):
            return saved.game.rules
    if tried:
        return max(tried, key=lambda saved: (saved.touched_at, saved.id)).game.rules
    return (await still_to_play(player) or DAILY_GAMES)[0]


async def still_to_play(player: Player) -> list[Rules]:
    """Returns today's dailies that the player can begin or go on with."""
    today, sql, found = await player.core.calendar.today(), player.db.read, []
    for rules in DAILY_GAMES:
        if saved := await games.attempt(sql, player.id, rules.id, today):
            is_used = bool(saved.outcome)
        else:
            dealt = await player.core.dealer.daily(rules, today)
            is_used = dealt is not None and await players.has_spent_attempt(sql, player.id, dealt.deal)
        if not is_used:
            found.append(rules)
    return found


async def next_after(opened: OpenGame) -> Rules:
    """Returns the first of today's dailies that the player has still to play, other than this game."""
    is_todays = opened.saved.day == await opened.player.core.calendar.today()
    for rules in await still_to_play(opened.player):
        if not (is_todays and rules == opened.game.rules):
            return rules
    raise Refusal(tr("You have no other daily to play today."))


async def attempt(player: Player, rules: Rules) -> OpenGame | Slow[OpenGame]:
    """Opens the player's one attempt at today's deal, and begins it if they have not yet."""
    check_has_daily(rules)
    calendar, dealer = player.core.calendar, player.core.dealer
    today = await calendar.today()
    if dealt := await dealer.daily(rules, today):
        return await _attempt(player, rules, today, dealt.deal)

    async def deal_first() -> OpenGame:
        await dealer.deal_today(rules, today)
        begun = await attempt(player, rules)
        return await begun.wait() if isinstance(begun, Slow) else begun

    return Slow(deal_first)


async def _attempt(player: Player, rules: Rules, today: date, deal: int) -> OpenGame:
    async with player.db.transaction() as sql:
        if not (saved := await games.attempt(sql, player.id, rules.id, today)):
            if await players.has_spent_attempt(sql, player.id, deal):
                raise Refusal(tr("You have had your attempt at this daily. There is a new one each day."))
            await deals.note_begun(sql, rules.id, today)
            game, now = await starting.opening(sql, player.id, rules, deal), player.core.calendar.now()
            saved = await games.create(sql, player.id, game, now, private=True, day=today)
    return await bring_here(player, saved.id)


async def is_missing_here(player: Player, saved: SavedGame) -> bool:
    """Says whether this is a ranked win that is not on the board of the server that the player is in."""
    if saved.outcome is not Outcome.WON or not player.server:
        return False
    return not await results.is_entered(player.db.read, saved.id, player.server)


async def add_to_server(opened: OpenGame) -> None:
    if not opened.mode.takes_entries:
        raise Refusal(tr("That day has closed, so its leaderboard is final."))
    await count_here(opened)


async def left_over(player: Player) -> SavedGame | None:
    """Returns an unfinished attempt at one of yesterday's dailies, if the player's streak depends on it."""
    yesterday = await player.core.calendar.today() - DAY
    attempts = [await games.attempt(player.db.instant, player.id, rules.id, yesterday) for rules in DAILY_GAMES]
    if any(saved and saved.won for saved in attempts):
        return None
    return next((saved for saved in attempts if saved and not saved.outcome), None)


async def own_attempt(player: Player, rules: Rules, day: date) -> OpenGame:
    if not (saved := await games.attempt(player.db.read, player.id, rules.id, day)):
        raise Refusal(GONE)
    return await bring_here(player, saved.id)


async def past_daily(player: Player, rules: Rules, day: date) -> PastDaily:
    check_has_daily(rules)
    if day >= await player.core.calendar.today():
        raise Refusal(tr("That day has not closed yet. `/solitaire daily` plays today's deal."))
    if not (dealt := await deals.daily(player.db.read, rules.id, day)):
        raise Refusal(tr("There was no {game} daily on {day}.", game=rules.name, day=format_day(day, "yMMMd")))
    if not dealt.revealed:
        await deals.reveal(player.db.write, rules.id, day)
    best = await standings.best_attempt(player.db.report, player.server, rules.id, day) if player.server else None
    return PastDaily(dealt.rating, best, bool(await games.attempt(player.db.read, player.id, rules.id, day)))


async def past_days(player: Player, typed: str, most: int) -> list[date]:
    """Suggests past days that had a daily and that fit what the player has typed so far."""
    today, sql = await player.core.calendar.today(), player.db.read
    if days := await deals.past_days(sql, today, typed.strip()[: len("2027-03-01")], most):
        return days
    with suppress(Refusal):
        return await deals.past_days(sql, today, str(read_day(typed, today)), most)
    return []
