"""A challenge is a match on a fresh deal that is open for a day, with one attempt each."""

from data import deals
from data.matches import MatchKind
from engine.errors import Refusal
from engine.results.findings import Difficulty
from engine.rules.base import Rules
from language import Phrase, Plural
from play.game.open_game import OpenGame
from play.game.screens import Challenging, current
from play.match import matches as any_match
from play.offers import Act
from play.player import Player
from play.server import public_channels, sharing

SECONDS = 24 * 3600
TERMS = any_match.Terms(
    MatchKind.CHALLENGE,
    most_entrants=100,
    closed=Phrase("This challenge has closed."),
    spent=Phrase("You have had your attempt at this challenge."),
    full=Plural(
        "This challenge has {count} player, which is the most.",
        "This challenge has {count} players, which is the most.",
    ),
)


async def open_challenge(player: Player, rules: Rules) -> int:
    public_channels.check_may_gather(player)
    await sharing.check_may_post(player)
    await any_match.check_room(player.db.read, player, MatchKind.CHALLENGE)  # It spares the solver a useless deal.
    rating = await player.core.dealer.match_deal(player.id, rules, Difficulty.MEDIUM)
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
    return await any_match.take(player, match_id, 1, TERMS)
