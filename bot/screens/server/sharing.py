"""Telling others about a finished daily."""

from dataclasses import replace
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Later, Reply
from bot.screens.game import board
from language import speaking, tr
from play.game.open_game import OpenGame, count_here
from play.notices import Notice
from play.server import sharing


async def share(opened: OpenGame) -> Reply:
    """The result is one text, so that it can be copied whole. The name is beside the button, and takes no line."""

    async def told(story: list[Notice]) -> Reply:
        with speaking(opened.player.public_language):
            play = ui.button(tr("Play today's"), actions.DAILY(opened.game.rules), ui.PRIMARY)
            name = plain(opened.player.name, 2 * board.LONGEST_NAME)
            words = "\n".join(board.say(opened, line) for line in story)
            return Reply([ui.text(words), ui.section(f"-# {name}", play)], private=False)

    story, marked = await sharing.share(opened)
    later = Later(marked.then(told).wait) if marked else None
    return replace(await told(story), later=later, unless_public=partial(sharing.withdraw, opened))


async def add_to_server(opened: OpenGame) -> Reply:
    await count_here(opened)
    reply = await board.current(opened)
    return reply if opened.mode.takes_entries else reply.headed(tr("That day has closed, so its board is final."))
