"""`/solitaire move` plays in the game that the player touched last."""

import re
from contextlib import suppress

from bot.reply import Reply
from bot.screens.game.presenting import present
from engine.errors import Refusal
from engine.pasted import tidied
from engine.rules.cards import SUIT_LETTERS, SUIT_SYMBOLS
from engine.rules.game import Game
from engine.rules.moves import Move
from engine.typed.notation import read_notation
from engine.typed.playing import play_typed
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
    named = {move: (label(rules, position, (move,)), str(move)) for move in moves}
    begun = [move for move in moves if any(_squeezed(name).startswith(start) for name in named[move])]
    meant = _in_notation(opened.game, typed) if moves else []
    return [named[move] for move in dict.fromkeys(meant + begun)]


def _in_notation(game: Game, typed: str) -> list[Move]:
    """Returns the one move that text such as `5h` would play. It must come first, since Enter may pick the first."""
    with suppress(Refusal):
        if len(read_notation(game.rules, typed) or ()) == 1:
            return [*play_typed(game, typed, autoplay=False).steps[-1]]
    return []


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", tidied(text).translate(_LETTERS).upper()).replace("10", "T")
