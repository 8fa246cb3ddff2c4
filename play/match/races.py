"""A race is a match on a fresh deal that all begin together. The first to finish wins."""

from data import deals, matches
from data.database import Sql
from data.matches import Match, MatchKind
from engine.errors import Refusal
from engine.results.findings import Difficulty
from engine.results.grading import pars_for
from engine.rules.base import Rules
from language import plural, tr
from play.match import matches as any_match
from play.player import Player
from play.server import names, sharing

FEWEST, MOST = 2, 20
LOBBY_SECONDS = 10 * 60  # A waiting player's private message can be changed for only 15 minutes.
MINI_CARDS, MINI_SECONDS, FULL_SECONDS = 30, 5 * 60, 20 * 60


def time_limit(rules: Rules) -> int:
    return MINI_SECONDS if rules.deal(1).cards_left <= MINI_CARDS else FULL_SECONDS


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
    """Every entrant's game is made in one transaction. The deal is an easy one, since a race has no hints."""
    rules = (await _ready(player.db.read, player, match_id)).rules
    rating = await player.core.dealer.secret_deal(player.id, rules, pars_for(rules, Difficulty.EASY))
    async with player.db.transaction() as sql:
        match, now = await _ready(sql, player, match_id), player.core.calendar.now()
        await deals.add(sql, rating)
        await matches.start(sql, match.id, rating.deal, now, now + time_limit(rules))
        for racer in await _racers(sql, match):
            await any_match.deal_to(sql, racer, match, rating.deal, now)
    player.core.signals.match_changed.announce(match_id)


async def rematch(player: Player, match_id: int) -> tuple[int, bool]:
    """Join the lobby that follows a race, or open it. Returns it, and whether it is new."""
    await sharing.check_may_post(player)
    scores = await any_match.scoreboard(player.core, match_id)
    if scores.match.kind is not MatchKind.RACE or not scores.is_decided:
        raise Refusal(tr("This race is not decided yet."))
    async with player.db.transaction() as sql:
        match, now = await any_match.load(sql, match_id), player.core.calendar.now()
        lobby = await matches.find(sql, match.rematch) if match.rematch else None
        if not (lobby and lobby.is_open(now) and not lobby.deal):
            await matches.set_rematch(sql, match.id, opened := await _open_lobby(sql, player, match.rules))
            return opened, True
        await _join(sql, player, lobby)
    player.core.signals.match_changed.announce(lobby.id)
    return lobby.id, False


async def _open_lobby(sql: Sql, host: Player, rules: Rules) -> int:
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
