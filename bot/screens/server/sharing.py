"""Telling others about a finished daily."""

from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply
from bot.screens.game import board
from play.game.sitting import Sitting, count_here
from play.game.situation import Situation
from play.server import sharing
from render.board import draw_board
from render.text import alt_text


async def share(sitting: Sitting) -> Reply:
    """A win's picture shows no card of the deal."""
    heading, *lines = [board.say(sitting, line) for line in await sharing.share(sitting)]
    words = ui.text("\n".join([f"{heading} · {plain(sitting.player.name)}", *lines]))
    scene = board.scene_of(Situation(sitting))
    picture = [ui.Picture(draw_board(scene), alt_text(scene))] if sitting.saved.won else []
    play = ui.row([ui.button("Play today's", actions.DAILY(sitting.game.rules), ui.PRIMARY)])
    return Reply([words, *picture, play], private=False, unless_public=partial(sharing.withdraw, sitting))


async def add_to_server(sitting: Sitting) -> Reply:
    await count_here(sitting)
    reply = await board.current(sitting)
    return reply if sitting.mode.takes_entries else reply.headed("That day has closed, so its board is final.")
