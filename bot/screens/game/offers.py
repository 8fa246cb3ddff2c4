"""What a situation offers, as buttons."""

from collections.abc import Iterable
from typing import Any

from discord.ui import Button

from bot import ui
from bot.buttons import actions
from bot.screens.game.packing import Row
from play.game.modes import Shared
from play.game.open_game import OpenGame
from play.offers import Act, Offer
from render.notices import label

STYLES = {
    **dict.fromkeys([Act.GO_BACK, Act.REWIND, Act.LESSON, Act.YESTERDAY], ui.PRIMARY),
    **dict.fromkeys([Act.SHARE, Act.PLAY_AGAIN, Act.REMATCH, Act.PUZZLE], ui.PRIMARY),
    **dict.fromkeys([Act.FINISH, Act.ADD_TO_SERVER], ui.GOOD),
    Act.GIVE_UP: ui.DANGER,
}


def button(opened: OpenGame, offer: Offer, *, disabled: bool = False) -> Button[Any]:
    style = ui.DANGER if offer.confirmed else STYLES.get(offer.act, ui.PLAIN)
    return ui.button(label(offer), _action(opened, offer), style, disabled=disabled)


def rows(opened: OpenGame, offers: Iterable[Offer]) -> list[ui.Component]:
    """In order, with as many in a row as a phone fits."""
    packed = [Row[Offer]()]
    for offer in offers:
        made = button(opened, offer)
        if not packed[-1].take(offer, made):
            packed.append(Row())
            packed[-1].take(offer, made)
    return [ui.row(row.buttons.values()) for row in packed if row.buttons]


def _action(opened: OpenGame, offer: Offer) -> str:
    """One that leads to another game names no board, and so outlasts this game's erasure."""
    saved, rules = opened.saved, opened.game.rules
    match offer.act:
        case Act.REWIND:
            return actions.REWIND(opened, offer.turns)
        case Act.RETRY:
            return actions.RETRY(opened, offer.turns)
        case Act.PLAY_AGAIN if isinstance(opened.mode, Shared):
            return actions.PLAY_TOGETHER(rules, saved.asked)
        case Act.NEW | Act.PLAY_AGAIN | Act.PRACTISE:
            return actions.NEW_GAME(rules, saved.asked, saved.private)
        case Act.DAILY if offer.rules:
            return actions.DAILY(offer.rules)
        case Act.PUZZLE if offer.rules:
            return actions.PUZZLE(offer.rules)
        case Act.LESSON:
            return actions.LESSON(rules)
        case Act.LEADERBOARD:
            return actions.LEADERBOARD(rules)
    return actions.FOR_OFFER[offer](opened)
