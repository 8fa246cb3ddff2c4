"""The way from a board in chat to the table."""

from dataclasses import replace

from bot import ui
from bot.reply import Reply, note
from bot.screens.game import ending
from play.game import links
from play.game.sitting import Sitting


async def send_link(sitting: Sitting) -> Reply:
    """The board is the answer, so that it has a fresh token to catch up with. The link follows in private."""
    link = ui.link("Open the table", await links.create(sitting))
    words = (
        "Play this game full screen, with cards that you drag.\n"
        f"-# The link plays as you for {links.LIFETIME // 3600} hours, so keep it to yourself."
    )
    return replace(await ending.current(sitting), also=[note(words, link)])
