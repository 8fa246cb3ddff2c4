"""Telling others about a finished game."""

from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply
from bot.screens.game import board, ending
from play.game.modes import Announcement
from play.game.sitting import Outcome, Sitting, count_here
from play.server import sharing
from render.board import draw_board
from render.text import alt_text, share_strip
from render.wording import duration


async def share(sitting: Sitting) -> Reply:
    """A win's picture shows no card of the deal."""
    player, saved, game = sitting.player, sitting.saved, sitting.game
    unranked = "" if saved.outcome is Outcome.WON else " · not ranked"
    lines = [
        f"**{sitting.title}** · {sitting.which} · {plain(player.name)}",
        share_strip(game.rules, game.cost, saved.par, saved.won, no_undo=saved.is_unaided),
        ending.result_line(sitting) + unranked if saved.won else f"Gave up · {duration(saved.seconds)}",
        *await ending.streak_lines(player),
    ]
    await sharing.announce(sitting, Announcement.RESULT)
    scene = board.scene_of(sitting)
    picture = [ui.Picture(draw_board(scene), alt_text(scene))] if saved.won else []
    play = ui.button("Play today's", actions.DAILY(game.rules), ui.PRIMARY)
    parts: list[ui.Part] = [ui.text("\n".join(lines)), *picture, *ui.rows([play])]
    return Reply(parts, private=False, unless_public=partial(sharing.withdraw, sitting))


async def add_to_server(sitting: Sitting) -> Reply:
    await count_here(sitting)
    reply = await ending.finished(sitting)
    return reply if sitting.mode.takes_entries else reply.headed("That day has closed, so its board is final.")
