"""A board's menu, and the screens that chat has beside the game."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from bot.screens.game import board, controls, offers
from language import plural, tr
from play.game import acts, links, standing
from play.game.open_game import OpenGame
from play.offers import Offer


async def menu(opened: OpenGame) -> Reply:
    situation = await standing.of(opened)
    if situation.ending:
        return board.draw(situation)
    screens = [
        ui.button(tr("All moves"), actions.ALL_MOVES(opened)),
        ui.button(tr("Rules"), actions.GAME_RULES(opened)),
    ]
    rows = [ui.row([_back(opened), *screens]), *offers.rows(opened, situation.menu)]
    footnote = tr("-# A new game leaves this one open for `/solitaire resume`.")
    if until := opened.mode.secret_until:
        footnote += f" {ui.closing_time(until)}"
    return board.framed(situation, [*rows, ui.row([ui.button(tr("Settings"), actions.SETTINGS())]), ui.text(footnote)])


async def all_moves(opened: OpenGame) -> Reply:
    situation = await standing.of(opened)
    if situation.ending:
        return board.draw(situation)
    moves = [(move,) for move in opened.game.rules.legal_moves(opened.game.position)]
    lists = ui.selects(tr("Choose any legal move"), controls.options(opened, moves)) or [
        ui.text(tr("No move is legal."))
    ]
    return board.framed(situation, [ui.row([_back(opened)]), *lists])


async def go_on(offer: Offer, opened: OpenGame) -> Reply:
    """The other game gets a message of its own."""
    return await board.new_message(await acts.go_on(opened, offer))


async def send_link(opened: OpenGame) -> Reply:
    link = ui.link(tr("Open the table"), await links.create(opened))
    warning = plural(
        "-# The link plays as you for {count} hour, so keep it to yourself.",
        "-# The link plays as you for {count} hours, so keep it to yourself.",
        links.LIFETIME // 3600,
    )
    words = "\n".join([tr("Play this game full screen, with cards that you drag."), warning])
    return await board.beside(opened, note(words, link))


def _back(opened: OpenGame) -> ui.Component:
    return ui.button(tr("Back"), actions.BACK(opened), ui.PRIMARY)
