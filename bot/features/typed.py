"""/solitaire move, which plays in the game that the player touched last."""

import re
from dataclasses import replace

from bot import ui
from bot.features import play, table
from bot.features.resume import latest_game
from bot.services import Request
from data.games import Outdated
from engine.cards import SUIT_LETTERS, SUIT_SYMBOLS
from engine.errors import Refusal
from engine.typed import read_moves
from render.text import label

MAX_TYPED_LENGTH = 2000
_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)


async def move(request: Request, typed: str) -> ui.Reply:
    if len(typed) > MAX_TYPED_LENGTH:
        raise Refusal(f"That is too long: type at most {MAX_TYPED_LENGTH:,} characters at a time.")
    saved = await latest_game(request)
    game, autoplay = saved.game, saved.preferences.autoplay
    line = read_moves(game.rules, game.position, typed, autoplay=autoplay)
    # Each move is a turn of its own, so that undo, hints and reviews can tell them apart.
    for count, one in enumerate(line, 1):
        game = game.play((one,), autoplay=autoplay and count == len(line))
    if saved.day:
        await table.count_here(request, saved)
    try:
        return replace(await play.advance(request, saved, game), replace=False)
    except Outdated:
        raise Refusal("Your game changed while I was reading that, so I played none of it.") from None


async def suggest_moves(request: Request, typed: str) -> list[tuple[str, str]]:
    game = (await latest_game(request)).game
    rules, position = game.rules, game.position
    named = [(label(rules, position, (move,)), str(move)) for move in rules.legal_moves(position)]
    return [names for names in named if any(_squeezed(name).startswith(_squeezed(typed)) for name in names)]


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", text.translate(_LETTERS).upper()).replace("10", "T")
