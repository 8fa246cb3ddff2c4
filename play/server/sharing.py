"""Telling a channel about a finished game. It is told once, and only where the player could write themselves."""

from data import results
from engine.errors import Refusal
from language import tr
from play.game.open_game import OpenGame, count_here
from play.game.screens import Ended, Screen, Sharing, current
from play.offers import Act, Offer
from play.player import Player
from play.server import names


async def check_may_post(player: Player) -> int:
    """Returns the player's channel, if they may post there."""
    if not (player.channel and player.may_post):
        raise Refusal(tr("You may not write in this channel, so I have posted nothing."))
    await names.check_may_appear(player)
    return player.channel


async def share(opened: OpenGame) -> Sharing:
    """Sharing a daily also enters it in that server. Squares that the solver is still working on follow later."""
    ending = await claim_post(opened, Act.SHARE)
    await count_here(opened)

    async def with_squares(marked: Screen | None) -> Sharing | None:
        return Sharing(marked, marked.story) if isinstance(marked, Ended) else None

    return Sharing(ending, ending.story, later=ending.later and ending.later.then(with_squares))


async def claim_post(opened: OpenGame, act: Act) -> Ended:
    """Claims the game's one post in the player's channel, and returns the ending that offers it."""
    channel, ending = await check_may_post(opened.player), await current(opened)
    if not (isinstance(ending, Ended) and Offer(act) in ending.offers):
        raise Refusal(tr("This game cannot be posted in that way."))
    if not await results.claim_announcement(opened.player.db.write, opened.saved.id, channel):
        raise Refusal(tr("You have posted this game in this channel already."))
    return ending


async def withdraw(opened: OpenGame) -> None:
    """Lets the player try again, because the channel did not get to see their post."""
    player = opened.player
    assert player.channel
    await results.release_announcement(player.db.write, opened.saved.id, player.channel)
