"""A screen's offers, as buttons."""

from collections.abc import Sequence
from typing import Any

from discord.ui import Button

from bot import ui
from bot.buttons import actions
from bot.screens.game.packing import Row
from play.game.onward import game_to_start
from play.game.open_game import OpenGame
from play.offers import Act, Offer
from render.notices import label

STYLES = {
    **dict.fromkeys([Act.GO_BACK, Act.REWIND, Act.YESTERDAY], ui.PRIMARY),
    **dict.fromkeys([Act.SHARE, Act.PLAY_AGAIN, Act.REMATCH, Act.NEXT_ROUND, Act.PUZZLE], ui.PRIMARY),
    **dict.fromkeys([Act.FINISH, Act.ADD_TO_SERVER], ui.GOOD),
    Act.GIVE_UP: ui.DANGER,
}


def button(opened: OpenGame, offer: Offer, *, disabled: bool = False) -> Button[Any]:
    style = ui.DANGER if offer.confirmed else STYLES.get(offer.act, ui.PLAIN)
    return ui.button(label(offer), action_for(opened, offer), style, disabled=disabled)


def rows(opened: OpenGame, offers: Sequence[Offer]) -> list[ui.Component]:
    """Keeps the offers in order, with as many in a row as fit a phone."""
    packed = [Row[Offer]()]
    for offer in offers:
        made = button(opened, offer)
        if offer.act is Act.SHARE and sum(STYLES.get(each.act) is ui.PRIMARY for each in offers) > 1:
            made.style = ui.PLAIN  # The way onward stands out alone.
        if not packed[-1].take(offer, made):
            packed.append(Row())
            packed[-1].take(offer, made)
    return [ui.row(row.buttons.values()) for row in packed if row.buttons]


def action_for(opened: OpenGame, offer: Offer) -> str:
    """A button that only starts another game names no board, so anyone can tap it, even once this game is erased."""
    rules = opened.game.rules
    match offer.act:
        case Act.REWIND:
            return actions.REWIND(opened, offer.turns)
        case Act.RETRY if offer.number:
            return actions.RETRY_DEAD_END(opened, offer.number, offer.turns)
        case Act.RETRY:
            return actions.RETRY(opened, offer.turns)
        case Act.RESUME:
            return actions.RESUME(opened, offer.number)
        case Act.START | Act.PLAY_AGAIN | Act.PRACTISE | Act.SKIP_LESSON:
            wanted = game_to_start(opened, offer)
            if wanted.together:
                return actions.PLAY_TOGETHER(wanted.rules, wanted.difficulty)
            return actions.NEW_GAME(wanted.rules, wanted.difficulty, wanted.private)
        case Act.DAILY if offer.rules:
            return actions.DAILY(offer.rules)
        case Act.PUZZLE if offer.rules:
            return actions.PUZZLE(offer.rules)
        case Act.LESSON:
            return actions.LESSON(rules)
        case Act.STANDINGS:
            return actions.STANDINGS(offer.number, False)
        case Act.LEADERBOARD:
            return actions.LEADERBOARD(rules)
    return actions.FOR_OFFER[offer._replace(revision=None)](opened)
