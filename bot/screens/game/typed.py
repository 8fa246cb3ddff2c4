"""/solitaire move, which plays in the game that the player touched last."""

import re

from bot.reply import Reply
from bot.screens.game import board
from engine.errors import Refusal
from engine.pasted import tidied
from engine.rules.cards import SUIT_LETTERS, SUIT_SYMBOLS
from language import tr
from play.answers import check_length
from play.game import acts, turns
from play.player import Player
from render.text import label

_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)


async def move(player: Player, typed: str) -> Reply:
    opened = await turns.last_touched(player)
    try:
        played = await turns.type_moves(opened, typed)
    except Refusal as refusal:
        unplayed = tr("Nothing was played in **{title}** · {which}.", title=opened.title, which=opened.which)
        raise Refusal(f"{refusal}\n-# {unplayed}") from None
    return await board.new_message(await acts.after_turn(played))


async def suggest_moves(player: Player, typed: str) -> list[tuple[str, str]]:
    check_length(typed)
    opened, start = await turns.last_touched(player), _squeezed(typed)
    rules, position = opened.game.rules, opened.game.position
    moves = [] if opened.saved.outcome else rules.legal_moves(position)
    named = [(label(rules, position, (move,)), str(move)) for move in moves]
    return [names for names in named if any(_squeezed(name).startswith(start) for name in names)]


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", tidied(text).translate(_LETTERS).upper()).replace("10", "T")
