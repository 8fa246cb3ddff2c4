"""A race is a match on a fresh deal that all begin together. The first to finish wins."""

import asyncio
from math import floor
from typing import NamedTuple

from data import deals, matches
from data.database import Sql
from data.matches import Match, MatchKind
from engine.errors import Refusal
from engine.results.findings import Difficulty
from engine.rules.base import Rules
from language import Phrase, plural, tr
from play.core import Core
from play.match import matches as any_match
from play.player import Player
from play.server import names, public_channels, sharing

FEWEST, MOST = 2, 20
LOBBY_SECONDS = 10 * 60  # A waiting player's private message can be changed for only 15 minutes.
MINI_CARDS, MINI_SECONDS, FULL_SECONDS = 30, 5 * 60, 20 * 60
NEVER_BEGAN = Phrase("This lobby closed before its race began.")


class Seats(NamedTuple):
    """Racers wait for their boards in a lobby, and then through the countdown."""

    waiting: set[int]
    starts_at: int | None = None  # It is set during the countdown.


def time_limit(rules: Rules) -> int:
    return MINI_SECONDS if rules.deal(1).cards_left <= MINI_CARDS else FULL_SECONDS


async def seats(core: Core, match_id: int) -> Seats:
    sql = core.db.read
    match, now = await any_match.load(sql, match_id), core.calendar.now()
    if match.is_counting_down(now):
        return Seats(set(await matches.attempts(sql, match.id)), int(match.starts_at))
    return Seats(set(await _racers(sql, match)) if match.is_open(now) and not match.deal else set())


async def why_unseated(player: Player, match_id: int) -> str:
    """Tells a player who waited in a lobby why they get no board."""
    match = await any_match.load(player.db.read, match_id)
    if await names.is_hidden(player):
        return names.HIDDEN()
    return NEVER_BEGAN() if player.id in await _racers(player.db.read, match) else tr("You have left this race.")


async def open_lobby(player: Player, rules: Rules) -> int:
    await sharing.check_may_post(player)
    async with player.db.transaction() as sql:
        return await _open_lobby(sql, player, rules)


async def join(player: Player, match_id: int) -> None:
    await names.check_may_appear(player)
    async with player.db.transaction() as sql:
        await _join(sql, player, await _lobby(sql, player, match_id))
    player.core.signals.match_changed.announce(match_id)


async def leave(player: Player, match_id: int) -> None:
    async with player.db.transaction() as sql:
        match = await _lobby(sql, player, match_id)
        if player.id not in await _racers(sql, match):
            raise Refusal(tr("You have not joined this race."))
        await matches.leave(sql, match.id, player.id)
    player.core.signals.match_changed.announce(match_id)


async def start(player: Player, match_id: int) -> None:
    """Deals to every racer at once, and begins the countdown. The deal is an easy one, since a race has no hints."""
    rules = (await _ready(player.db.read, player, match_id)).rules
    rating = await player.core.dealer.match_deal(player.id, rules, Difficulty.EASY)
    async with player.db.transaction() as sql:
        match = await _ready(sql, player, match_id)
        # Discord counts down to a whole second.
        starts_at = floor(player.core.calendar.now()) + matches.COUNTDOWN_SECONDS
        await deals.add(sql, rating)
        await matches.start(sql, match.id, rating.deal, starts_at, starts_at + time_limit(rules))
        for racer in await _racers(sql, match):
            await any_match.deal_to(sql, racer, match, rating.deal, starts_at)
    player.core.signals.match_changed.announce(match_id)


async def rematch(player: Player, match_id: int) -> tuple[int, bool]:
    """Joins the latest race in a run of rematches, or opens the next. Returns it, and whether it is new."""
    await sharing.check_may_post(player)
    async with player.db.transaction() as sql:
        match, now = await any_match.load(sql, match_id), player.core.calendar.now()
        if match.kind is not MatchKind.RACE or not (match.rematch or await _is_decided(sql, match, now)):
            raise Refusal(tr("This race is not decided yet."))
        while match.rematch:
            match = await any_match.load(sql, match.rematch)
        if await _is_decided(sql, match, now):
            await matches.set_rematch(sql, match.id, opened := await _open_lobby(sql, player, match.rules))
            return opened, True
        if not match.deal:
            await _join(sql, player, match)
        elif player.id not in await _racers(sql, match):
            raise Refusal(tr("The rematch has started without you. Once it has a winner, Rematch opens the next."))
    player.core.signals.match_changed.announce(match.id)
    return match.id, False


async def keep_counting_down(core: Core) -> None:
    """Announces each race at the moment when its countdown ends, so that its boards are shown."""
    since = core.calendar.now()
    while True:
        now = core.calendar.now()
        await asyncio.sleep(await announce_starts(core, since, now))
        since = now


async def announce_starts(core: Core, since: float, now: float) -> float:
    """Announces the races that have started between the two times. Returns the seconds until it should look again."""
    starts = await matches.races_starting_after(core.db.read, since)
    for race, starts_at in starts.items():
        if starts_at <= now:
            core.signals.match_changed.announce(race)
    return min([any_match.TICK_SECONDS, *(at - core.calendar.now() for at in starts.values() if at > now)])


async def _is_decided(sql: Sql, match: Match, now: float) -> bool:
    return not match.is_open(now) or any(entrant.finished for entrant in await matches.entrants(sql, match))


async def _open_lobby(sql: Sql, host: Player, rules: Rules) -> int:
    public_channels.check_may_gather(host)
    match = await any_match.create(sql, host, MatchKind.RACE, rules, None, LOBBY_SECONDS)
    await _join(sql, host, match)
    return match.id


async def _join(sql: Sql, player: Player, match: Match) -> None:
    racers = await _racers(sql, match)
    if len(racers) >= MOST and player.id not in racers:
        raise Refusal(
            plural(
                "This race has {count} player, which is the most.",
                "This race has {count} players, which is the most.",
                MOST,
            )
        )
    await names.keep(sql, player)
    await matches.enter(sql, match.id, player.id)


async def _racers(sql: Sql, match: Match) -> list[int]:
    return [entrant.player for entrant in await matches.entrants(sql, match)]


async def _lobby(sql: Sql, player: Player, match_id: int) -> Match:
    match = await any_match.load(sql, match_id)
    if match.deal or match.kind is not MatchKind.RACE:
        raise Refusal(tr("This race has started already."))
    if not match.is_open(player.core.calendar.now()):
        raise Refusal(tr("This lobby has closed. `/solitaire race` opens another."))
    return match


async def _ready(sql: Sql, player: Player, match_id: int) -> Match:
    match = await _lobby(sql, player, match_id)
    racers = await _racers(sql, match)
    if player.id not in racers[:1] and not player.may_moderate:
        raise Refusal(tr("Only whoever has been in this lobby longest, or a moderator, can start the race."))
    if len(racers) < FEWEST:
        raise Refusal(
            plural(
                "A race takes at least {count} player. Wait for someone to tap Join.",
                "A race takes at least {count} players. Wait for someone to tap Join.",
                FEWEST,
            )
        )
    return match
