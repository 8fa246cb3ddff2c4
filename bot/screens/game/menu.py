"""A board's menu, and the screens that it leads to."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from bot.screens.game import board, controls, offers
from language import plural, tr
from play.game import links
from play.game.open_game import OpenGame
from play.game.screens import Choosing, Ended, current


async def menu(opened: OpenGame) -> Reply:
    shown = await current(opened)
    if isinstance(shown, Ended):
        return board.ended(shown)
    views = [ui.button(tr("All moves"), actions.ALL_MOVES(opened)), ui.button(tr("Rules"), actions.GAME_RULES(opened))]
    entries = [*(offers.button(opened, offer) for offer in shown.menu), ui.button(tr("Settings"), actions.SETTINGS())]
    rows = [ui.row([_back(opened), *views]), *ui.rows(entries, 2)]
    if until := opened.mode.secret_until:
        rows.append(ui.text(f"-# {ui.deadline(until)}"))
    elif "…" in opened.subtitle:
        rows.append(ui.text("-# " + tr("Deal {number}", number=opened.game.deal)))
    return board.framed(shown, [], rows)


async def all_moves(opened: OpenGame) -> Reply:
    shown = await current(opened)
    if isinstance(shown, Ended):
        return board.ended(shown)
    moves = [(move,) for move in opened.game.rules.legal_moves(opened.game.position)]
    lists = ui.selects(tr("Choose any legal move"), controls.options(opened, moves))
    return board.framed(
        shown, [], [ui.row([_back(opened)]), *(lists or [ui.text(tr("No move is legal."))])], has_moves=True
    )


def choosing(screen: Choosing) -> Reply:
    opened = screen.opened
    open_games = [(name, offers.action_for(opened, offer)) for offer, name in screen.open_games.items()]
    heading = ui.text(tr("**Start a new game.** Your unfinished games stay open."))
    choices = [*offers.rows(opened, screen.new_games), *ui.selects(tr("Or go back to an unfinished game"), open_games)]
    return board.of_game(opened, [heading, *choices, ui.row([_back(opened)])])


async def send_link(opened: OpenGame) -> Reply:
    link = ui.link(tr("Open the table"), await links.create(opened))
    warning = plural(
        "-# The link plays as you for {count} hour, so keep it to yourself.",
        "-# The link plays as you for {count} hours, so keep it to yourself.",
        links.LIFETIME // 3600,
    )
    return note("\n".join([tr("Play this game full screen, with cards that you drag."), warning]), link)


def _back(opened: OpenGame) -> ui.Component:
    return ui.button(tr("Back"), actions.BACK(opened), ui.PRIMARY)
