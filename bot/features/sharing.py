"""Telling others about a finished game."""

from bot import ui
from bot.actions import action_id
from bot.calendar import day_name
from bot.features import board, ending, table
from bot.features.table import on_board
from bot.services import Request
from data.games import Outcome, SavedGame
from engine.errors import Refusal
from engine.game import Game
from engine.garden import Garden
from render.board import draw_board
from render.scene import Scene
from render.text import alt_text

STRIP = 10


@on_board("share", finished=True)
async def share(request: Request, saved: SavedGame) -> ui.Reply:
    if not saved.day:
        raise Refusal("Only a daily can be shared this way.")
    await table.count_here(request, saved)
    late = " · after the close" if saved.outcome is Outcome.LATE else ""
    lines = [
        f"**{board.title(saved)}** · {day_name(saved.day)} · {ui.plain(request.name)}",
        _strip(saved),
        ending.result_line(saved) + late if saved.won else f"Gave up · {ui.duration(saved.seconds)}",
        *await ending.streak_lines(request),
    ]
    play = ui.button("Play today's", action_id("daily", saved.game.rules.id), ui.PRIMARY)
    return ui.note("\n".join(lines), play, private=False)


@on_board("enter", finished=True)
async def add_to_server(request: Request, saved: SavedGame) -> ui.Reply:
    await table.count_here(request, saved)
    return await ending.finished(request, saved)


@on_board("challenge", finished=True)
async def challenge(request: Request, saved: SavedGame) -> ui.Reply:
    if saved.day or not saved.won:
        raise Refusal("Only a practice win can be posted as a challenge.")
    await table.count_here(request, saved)
    rules, deal = saved.game.rules, saved.game.deal
    scene = Scene(rules, Game.start(rules, deal).position, par=saved.par, four_colours=saved.preferences.four_colours)
    dare = f"{ui.plain(request.name)} won this deal of **{rules.name}**. Can you do better?"
    dare += f"\n-# {ending.result_line(saved)}"
    take = ui.button("Take the challenge", action_id("deal", rules.id, deal), ui.PRIMARY)
    return ui.Reply([ui.text(dare), ui.Picture(draw_board(scene), alt_text(scene)), *ui.rows([take])], private=False)


def _strip(saved: SavedGame) -> str:
    """A full row at par, and one fewer for each move over it. It says nothing of any card."""
    full, spent, failed = ("🌸", "🌱", "🥀") if isinstance(saved.game.rules, Garden) else ("⭐", "🌵", "🌵")
    if not saved.won:
        return failed * 3
    over = min(STRIP - 1, max(0, saved.game.cost - (saved.par or 0)))
    return full * (STRIP - over) + spent * over
