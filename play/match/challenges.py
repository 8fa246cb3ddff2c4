"""A challenge is a match on a fresh deal that is open for a day, with one attempt each."""

from data import deals, matches, players
from data.matches import MatchKind
from engine.errors import Refusal
from engine.results.findings import Difficulty
from engine.results.grading import pars_for
from engine.rules.base import Rules
from language import plural, tr
from play.game.open_game import OpenGame, look_at
from play.game.screens import Challenging, current
from play.match import matches as any_match
from play.offers import Act
from play.player import Player
from play.server import names, sharing

SECONDS = 24 * 3600
MOST_ENTRANTS = 100


async def open_challenge(player: Player, rules: Rules) -> int:
    await sharing.check_may_post(player)
    await any_match.check_room(player.db.read, player, MatchKind.CHALLENGE)  # It spares the solver a useless deal.
    rating = await player.core.dealer.secret_deal(player.id, rules, pars_for(rules, Difficulty.MEDIUM))
    async with player.db.transaction() as sql:
        await deals.add(sql, rating)
        return (await any_match.create(sql, player, MatchKind.CHALLENGE, rules, rating.deal, SECONDS)).id


async def follow_win(opened: OpenGame) -> Challenging:
    """Opens a challenge in the same game. A win opens only one in a channel, however often its button is tapped."""
    ending = await sharing.claim_post(opened, Act.CHALLENGE)
    try:
        match = await open_challenge(opened.player, opened.game.rules)
    except Refusal:
        await sharing.withdraw(opened)
        raise
    return Challenging(ending, match, await current(await take(opened.player, match)))


async def withdraw(opened: OpenGame, match_id: int) -> None:
    await any_match.withdraw(opened.player.core, match_id)
    await sharing.withdraw(opened)


async def take(player: Player, match_id: int) -> OpenGame:
    """Returns the player's one attempt, and begins it if they have not yet."""
    if begun := await any_match.own_game(player, match_id):
        return begun
    await names.check_may_appear(player)
    async with player.db.transaction() as sql:
        match, now = await any_match.load(sql, match_id), player.core.calendar.now()
        if match.kind is not MatchKind.CHALLENGE or not match.deal or not match.is_open(now):
            raise Refusal(tr("This challenge has closed."))
        if await players.has_spent_attempt(sql, player.id, match.deal):
            raise Refusal(tr("You have had your attempt at this challenge."))
        attempts = await matches.attempts(sql, match.id)
        if len(attempts) >= MOST_ENTRANTS:
            raise Refusal(
                plural(
                    "This challenge has {count} player, which is the most.",
                    "This challenge has {count} players, which is the most.",
                    MOST_ENTRANTS,
                )
            )
        await names.keep(sql, player)
        game = attempts.get(player.id) or await any_match.deal_to(sql, player.id, match, match.deal, now)
    player.core.signals.match_changed.announce(match.id)
    return await look_at(player, game)
