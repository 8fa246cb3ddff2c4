"""Dealing a tournament's rounds, and giving each player their attempt."""

import asyncio
from collections.abc import Hashable

from data import deals, plans, players, tournaments
from data import matches as stored
from language import Phrase, Plural
from play.answers import Slow
from play.core import Core
from play.game.open_game import OpenGame
from play.match import matches
from play.match.matches import Match, MatchKind, Round
from play.player import Player
from play.solver.queue import BACKGROUND
from play.tournament.standings import own_attempts

TERMS = matches.Terms(
    MatchKind.TOURNAMENT,
    most_entrants=1000,
    closed=Phrase("That round has closed."),
    spent=Phrase("You have had your attempt at this round."),
    full=Plural(
        "This tournament has {count} player, which is the most.",
        "This tournament has {count} players, which is the most.",
    ),
)


async def next_for(player: Player, match: Match) -> Round | None:
    """Returns the first open round that the player can still play."""
    attempts = await own_attempts(player, match.id)
    for round in match.open_rounds(player.core.calendar.now()):
        if attempt := attempts.get(round.number):
            if not attempt.is_over:
                return round
        elif not (round.deal and await players.has_spent_attempt(player.db.instant, player.id, round.deal)):
            return round
    return None


async def play(player: Player, match: Match, round: Round) -> OpenGame | Slow[OpenGame]:
    if round.deal:
        return await matches.take(player, match.id, round.number, TERMS)

    async def once_dealt() -> OpenGame:
        await asyncio.shield(start_dealing(player.core, match.id, round.number))
        return await matches.take(player, match.id, round.number, TERMS)

    return Slow(once_dealt)


def start_dealing(core: Core, match: int, round: int) -> asyncio.Task[None]:
    """Deals a round that is open already. All who wait for it share one search, which gives way to no other."""
    key = match, round
    if not (dealing := core.round_deals.get(key)):
        dealing = core.round_deals[key] = core.background.start("Dealing a round", _deal(core, key, match, round))
        dealing.add_done_callback(lambda _: core.round_deals.pop(key))
    return dealing


async def deal_ahead(core: Core) -> None:
    """Deals the coming rounds in the solver's spare time, so that nobody has to wait for one."""
    while wanted := await tournaments.next_to_deal(core.db.read):
        under_way = core.round_deals.get(wanted)
        await (asyncio.shield(under_way) if under_way else _deal(core, BACKGROUND, *wanted))


async def _deal(core: Core, owner: Hashable, match_id: int, number: int) -> None:
    match, plan = await stored.find(core.db.read, match_id), await plans.of_match(core.db.read, match_id)
    if not (match and plan) or (round := match.rounds[number - 1]).deal:
        return
    rating = await core.dealer.match_deal(owner, round.rules, plan.difficulty)
    async with core.db.transaction() as sql:
        await deals.add(sql, rating)
        await tournaments.give_deal(sql, match_id, number, rating.deal)
