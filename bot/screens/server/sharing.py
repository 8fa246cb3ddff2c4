"""The public message that Share sends."""

from functools import partial

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from bot.screens.game import board
from language import speaking, tr
from play.game.screens import Sharing
from play.server import sharing


def share(screen: Sharing) -> Reply:
    """The story is one text, so that it can be copied whole."""
    opened = screen.opened
    with speaking(opened.player.public_language):
        play = ui.button(tr("Play today's deal"), actions.DAILY(opened.game.rules), ui.PRIMARY)
        parts = [ui.text(board.say(opened, *screen.story)), ui.row([play])]
        return Reply(parts, private=False, unless_public=partial(sharing.withdraw, opened))
