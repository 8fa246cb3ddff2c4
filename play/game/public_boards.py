"""Remembering which public message shows a game, so that it can be redrawn after a restart."""

from data import board_messages
from data.board_messages import BoardMessage
from language import language_for
from play import languages
from play.core import Core
from play.player import Player


async def remember(player: Player, game_id: int, message: int) -> None:
    if player.channel:
        shown = BoardMessage(player.server, player.channel, message, player.discord_language.code)
        await board_messages.save(player.db.write, game_id, shown)


async def recall(core: Core, game_id: int) -> tuple[Player, int] | None:
    """Returns the game's player as they were in that message's channel, and the message."""
    if not (found := await board_messages.find(core.db.instant, game_id)):
        return None
    owner, (server, channel, message, language) = found
    player = Player(core, owner, "", server, channel, may_post=True, discord_language=language_for(language))
    return await languages.with_choices(player), message
