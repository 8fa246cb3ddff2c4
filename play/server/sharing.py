"""Telling a channel about a finished game: once, and only where the player could have written it themselves."""

from data import members, results
from engine.errors import Refusal
from play.game.modes import Announcement
from play.game.sitting import Sitting, count_here
from play.player import Player


async def check_may_appear(player: Player) -> None:
    if player.server and await members.is_hidden(player.db.read, player.server, player.id):
        raise Refusal("A moderator has hidden you from this server's boards, posts and cards.")


async def check_may_post(player: Player) -> int:
    """Returns the channel."""
    if not (player.channel and player.may_post):
        raise Refusal("You may not write in this channel, so I have posted nothing.")
    await check_may_appear(player)
    return player.channel


async def announce(sitting: Sitting, kind: Announcement) -> None:
    """Claim the game's one post in the player's channel."""
    player, saved = sitting.player, sitting.saved
    if not saved.outcome or sitting.mode.announcement(saved) is not kind:
        raise Refusal("This game cannot be posted in that way.")
    channel = await check_may_post(player)
    await count_here(sitting)
    if not await results.claim_announcement(player.db.write, saved.id, channel):
        raise Refusal("You have posted this game in this channel already.")


async def withdraw(sitting: Sitting) -> None:
    """The channel did not get to see the post, so the player may try again."""
    player = sitting.player
    assert player.channel
    await results.release_announcement(player.db.write, sitting.saved.id, player.channel)
