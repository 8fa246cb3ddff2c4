"""A board's menu, and the screens that chat has beside the game."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from bot.screens.game import board, controls, offers
from language import plural, tr
from play.game import acts, links, standing
from play.game.sitting import Sitting
from play.offers import Offer


async def menu(sitting: Sitting) -> Reply:
    situation = await standing.of(sitting)
    if situation.ending:
        return board.draw(situation)
    screens = [
        ui.button(tr("All moves"), actions.ALL_MOVES(sitting)),
        ui.button(tr("Rules"), actions.GAME_RULES(sitting)),
    ]
    rows = [ui.row([_back(sitting), *screens]), *offers.rows(sitting, situation.menu)]
    footnote = tr("-# A new game leaves this one open for `/solitaire resume`.")
    if until := sitting.mode.secret_until:
        footnote += f" {ui.closing_time(until)}"
    return board.framed(situation, [*rows, ui.row([ui.button(tr("Settings"), actions.SETTINGS())]), ui.text(footnote)])


async def all_moves(sitting: Sitting) -> Reply:
    situation = await standing.of(sitting)
    if situation.ending:
        return board.draw(situation)
    moves = [(move,) for move in sitting.game.rules.legal_moves(sitting.game.position)]
    lists = ui.selects(tr("Choose any legal move"), controls.options(sitting, moves)) or [
        ui.text(tr("No move is legal."))
    ]
    return board.framed(situation, [ui.row([_back(sitting)]), *lists])


async def go_on(offer: Offer, sitting: Sitting) -> Reply:
    """The other game gets a message of its own."""
    return await board.new_message(await acts.go_on(sitting, offer))


async def send_link(sitting: Sitting) -> Reply:
    link = ui.link(tr("Open the table"), await links.create(sitting))
    warning = plural(
        "-# The link plays as you for {count} hour, so keep it to yourself.",
        "-# The link plays as you for {count} hours, so keep it to yourself.",
        links.LIFETIME // 3600,
    )
    words = "\n".join([tr("Play this game full screen, with cards that you drag."), warning])
    return await board.beside(sitting, note(words, link))


def _back(sitting: Sitting) -> ui.Component:
    return ui.button(tr("Back"), actions.BACK(sitting), ui.PRIMARY)
