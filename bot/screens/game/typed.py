"""`/solitaire move` plays in the game that the player touched last."""

import re

from bot.reply import Reply
from bot.screens.game.presenting import present
from engine.pasted import tidied
from engine.rules.cards import SUIT_LETTERS, SUIT_SYMBOLS
from play.answers import check_length
from play.game import acts, turns
from play.offers import Act, Offer
from play.player import Player
from render.text import label

_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)


async def move(player: Player, typed: str) -> Reply:
    return await present(await acts.perform(await turns.last_touched(player), Offer(Act.TYPE, text=typed)))


async def suggest_moves(player: Player, typed: str) -> list[tuple[str, str]]:
    check_length(typed)
    opened, start = await turns.last_touched(player), _squeezed(typed)
    rules, position = opened.game.rules, opened.game.position
    moves = [] if opened.saved.outcome else rules.legal_moves(position)
    named = [(label(rules, position, (move,)), str(move)) for move in moves]
    return [names for names in named if any(_squeezed(name).startswith(start) for name in names)]


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", tidied(text).translate(_LETTERS).upper()).replace("10", "T")
