"""Telling a channel about a finished game: once, and only where the player could have written it themselves."""

from data import results
from engine.errors import Refusal
from language import tr
from play.answers import Slow
from play.game import ending, squares
from play.game.open_game import OpenGame, count_here
from play.notices import Notice
from play.offers import Act
from play.player import Player
from play.server import names


async def check_may_post(player: Player) -> int:
    """Returns the channel."""
    if not (player.channel and player.may_post):
        raise Refusal(tr("You may not write in this channel, so I have posted nothing."))
    await names.check_may_appear(player)
    return player.channel


async def share(opened: OpenGame) -> tuple[list[Notice], Slow[list[Notice]] | None]:
    """What to post about a daily, which then counts in that server, and the same with any squares still to come."""
    await announce(opened, Act.SHARE)
    await count_here(opened)

    async def marked() -> list[Notice]:
        await squares.search(opened)
        return await ending.story(opened)

    later = Slow(marked) if await squares.known(opened) is None else None
    return await ending.story(opened), later


async def announce(opened: OpenGame, act: Act) -> None:
    """Claim the game's one post in the player's channel."""
    if act is not ending.way_to_post(opened):
        raise Refusal(tr("This game cannot be posted in that way."))
    channel = await check_may_post(opened.player)
    if not await results.claim_announcement(opened.player.db.write, opened.saved.id, channel):
        raise Refusal(tr("You have posted this game in this channel already."))


async def withdraw(opened: OpenGame) -> None:
    """The channel did not get to see the post, so the player may try again."""
    player = opened.player
    assert player.channel
    await results.release_announcement(player.db.write, opened.saved.id, player.channel)
