"""Moving, taking back and giving up. Each saves the game's next state, and only then returns it."""

import asyncio
from functools import partial

from data import history
from data.games import Outcome
from engine.errors import Refusal
from engine.pasted import tidied
from engine.rules.base import is_sweep
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.typed.playing import play_typed
from language import tr
from play.answers import check_length
from play.game.open_game import NotYours, OpenGame, Outdated, count_here, look_at, save
from play.languages import read_typed
from play.player import Player

MAX_TYPED_LENGTH = 2000


async def play(opened: OpenGame, decision: Line) -> OpenGame:
    """One of the position's decisions or sweeps, or any one legal move."""
    game = opened.game
    taps = game.rules.sweeps if is_sweep(decision) else game.rules.decisions
    if len(decision) != 1 and decision not in taps(game.position):
        raise Refusal(tr("That is not a move on this board."))
    return await _advance(opened, game.play(decision, autoplay=opened.autoplay), is_move=True)


async def finish(opened: OpenGame) -> OpenGame:
    game = opened.game
    if not (line := game.rules.finish(game.position)):
        raise Refusal(tr("Free moves alone do not finish this game yet."))
    return await _advance(opened, game.play(line), is_move=True)


async def undo(opened: OpenGame) -> OpenGame:
    return await _advance(opened, opened.game.undo())


async def redo(opened: OpenGame) -> OpenGame:
    return await _advance(opened, opened.game.redo())


async def rewind(opened: OpenGame, turns: int) -> OpenGame:
    """To after that many turns."""
    return await _advance(opened, opened.game.rewind(turns))


async def give_up(opened: OpenGame) -> OpenGame:
    return await save(opened, opened.saved._replace(outcome=Outcome.GIVEN_UP))


async def last_touched(player: Player) -> OpenGame:
    """The game that typed moves are for. A finished one is not passed over, or they could land in a ranked daily."""
    if not (game_id := await history.latest(player.db.read, player.id)):
        raise Refusal(tr("You have no unfinished game. `/solitaire start` deals one."))
    try:
        return await look_at(player, game_id)
    except NotYours:
        raise Refusal(tr("You last played on another channel's shared board, so nothing was played here.")) from None


async def type_moves(opened: OpenGame, typed: str) -> OpenGame:
    """All of them, or none."""
    if opened.saved.outcome:
        raise Refusal(tr("That game is over. `/solitaire resume` brings back an unfinished one."))
    check_length(typed, MAX_TYPED_LENGTH)
    # A whole game pasted can take a tenth of a second, during which other players' taps must go on.
    game, is_move = await asyncio.to_thread(read_typed, opened.player, partial(_after_typing, opened, typed))
    if opened.mode.is_racing and game.turns > opened.game.turns + 1:
        raise Refusal(tr("A race takes one move at a time."))
    if opened.mode.counts_where_opened:
        await count_here(opened)
    try:
        return await _advance(opened, game, is_move=is_move)
    except Outdated:
        raise Refusal(tr("It changed while I was reading your moves.")) from None


def _after_typing(opened: OpenGame, typed: str) -> tuple[Game, bool]:
    """And whether that was a move."""
    steps = {"undo": Game.undo, "redo": Game.redo, tidied(tr("Undo")): Game.undo, tidied(tr("Redo")): Game.redo}
    if step := steps.get(tidied(typed).strip(" .!¡")):
        return step(opened.game), False
    return play_typed(opened.game, typed, autoplay=opened.autoplay), True


async def _advance(opened: OpenGame, game: Game, *, is_move: bool = False) -> OpenGame:
    outcome = None if game.position.cards_left else opened.mode.outcome_of_win
    return await save(opened, opened.saved._replace(game=game, outcome=outcome), is_move=is_move)
