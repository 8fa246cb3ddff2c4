"""Moving, taking back and giving up. Each saves the game's next state, and only then returns it."""

import asyncio
from functools import partial

from data import history
from data.games import Outcome
from engine.errors import Refusal
from engine.game import Game
from engine.moves import Line
from engine.pasted import tidied
from engine.rules import is_sweep
from engine.typed import play_typed
from language import tr
from play.answers import check_length
from play.game.sitting import NotYours, Outdated, Sitting, count_here, look_at, save
from play.languages import read_typed
from play.player import Player

MAX_TYPED_LENGTH = 2000


async def play(sitting: Sitting, decision: Line) -> Sitting:
    """One of the position's decisions or sweeps, or any one legal move."""
    game = sitting.game
    taps = game.rules.sweeps if is_sweep(decision) else game.rules.decisions
    if len(decision) != 1 and decision not in taps(game.position):
        raise Refusal(tr("That is not a move on this board."))
    return await _advance(sitting, game.play(decision, autoplay=sitting.autoplay), is_move=True)


async def finish(sitting: Sitting) -> Sitting:
    game = sitting.game
    if not (line := game.rules.finish(game.position)):
        raise Refusal(tr("Free moves alone do not finish this game yet."))
    return await _advance(sitting, game.play(line), is_move=True)


async def undo(sitting: Sitting) -> Sitting:
    return await _advance(sitting, sitting.game.undo())


async def redo(sitting: Sitting) -> Sitting:
    return await _advance(sitting, sitting.game.redo())


async def rewind(sitting: Sitting, turns: int) -> Sitting:
    """To after that many turns."""
    return await _advance(sitting, sitting.game.rewind(turns))


async def give_up(sitting: Sitting) -> Sitting:
    return await save(sitting, sitting.saved._replace(outcome=Outcome.GIVEN_UP))


async def last_touched(player: Player) -> Sitting:
    """The game that typed moves are for. A finished one is not passed over, or they could land in a ranked daily."""
    if not (game_id := await history.latest(player.db.read, player.id)):
        raise Refusal(tr("You have no unfinished game. `/solitaire start` deals one."))
    try:
        return await look_at(player, game_id)
    except NotYours:
        raise Refusal(tr("You last played on another channel's shared board, so nothing was played here.")) from None


async def type_moves(sitting: Sitting, typed: str) -> Sitting:
    """All of them, or none."""
    if sitting.saved.outcome:
        raise Refusal(tr("That game is over. `/solitaire resume` brings back an unfinished one."))
    check_length(typed, MAX_TYPED_LENGTH)
    # A whole game pasted can take a tenth of a second, during which other players' taps must go on.
    game, is_move = await asyncio.to_thread(read_typed, sitting.player, partial(_after_typing, sitting, typed))
    if sitting.mode.is_racing and game.turns > sitting.game.turns + 1:
        raise Refusal(tr("A race takes one move at a time."))
    if sitting.mode.counts_where_opened:
        await count_here(sitting)
    try:
        return await _advance(sitting, game, is_move=is_move)
    except Outdated:
        raise Refusal(tr("It changed while I was reading your moves.")) from None


def _after_typing(sitting: Sitting, typed: str) -> tuple[Game, bool]:
    """And whether that was a move."""
    steps = {"undo": Game.undo, "redo": Game.redo, tidied(tr("Undo")): Game.undo, tidied(tr("Redo")): Game.redo}
    if step := steps.get(tidied(typed).strip(" .!¡")):
        return step(sitting.game), False
    return play_typed(sitting.game, typed, autoplay=sitting.autoplay), True


async def _advance(sitting: Sitting, game: Game, *, is_move: bool = False) -> Sitting:
    outcome = None if game.position.cards_left else sitting.mode.outcome_of_win
    return await save(sitting, sitting.saved._replace(game=game, outcome=outcome), is_move=is_move)
