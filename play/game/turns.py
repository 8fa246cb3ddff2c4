"""Moving, taking back and giving up. Each saves the game's next state, and only then returns it."""

import asyncio
from functools import partial

from data import history
from data.games import Outcome
from engine.errors import Refusal
from engine.rules.base import is_sweep
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.typed.playing import play_typed
from engine.typed.undoing import undo_or_redo
from language import speaking, tr
from play.answers import check_length
from play.game.open_game import NotYours, OpenGame, look_at, save
from play.languages import read_typed
from play.offers import Act, Offer
from play.player import Player

MAX_TYPED_LENGTH = 2000


async def play(opened: OpenGame, decision: Line) -> OpenGame:
    """Plays one of the position's decisions or sweeps, or any one legal move."""
    game = opened.game
    taps = game.rules.sweeps if is_sweep(decision) else game.rules.decisions
    if len(decision) != 1 and decision not in taps(game.position):
        raise Refusal(tr("That is not a move on this board."))
    return await _advance(opened, game.play(decision, autoplay=opened.autoplay), is_move=True)


async def finish(opened: OpenGame) -> OpenGame:
    game = opened.game
    if not (line := game.rules.finish(game.position)):
        raise Refusal(tr("You cannot finish this game yet just by sending cards home."))
    return await _advance(opened, game.play(line), is_move=True)


async def undo(opened: OpenGame) -> OpenGame:
    return await _advance(opened, opened.game.undo())


async def redo(opened: OpenGame) -> OpenGame:
    return await _advance(opened, opened.game.redo())


async def rewind(opened: OpenGame, turns: int) -> OpenGame:
    """Takes back all but that many turns."""
    return await _advance(opened, opened.game.rewind(turns))


async def give_up(opened: OpenGame) -> OpenGame:
    return await save(opened, opened.saved._replace(outcome=Outcome.GIVEN_UP))


async def last_touched(player: Player) -> OpenGame:
    """Returns the game that typed moves go to, even if it is over. Otherwise they could land in a ranked daily."""
    if not (game_id := await history.latest(player.db.read, player.id)):
        raise Refusal(tr("You have no unfinished game. `/solitaire start` deals one."))
    try:
        return await look_at(player, game_id)
    except NotYours:
        raise Refusal(tr("You last played on another channel's shared board, so nothing was played here.")) from None


def read_offer(opened: OpenGame, typed: str) -> Offer:
    """Tells a typed Undo or Redo from typed moves."""
    if opened.saved.outcome:
        raise Refusal(tr("That game is over. `/solitaire resume` brings back an unfinished one."))
    check_length(typed, MAX_TYPED_LENGTH)
    for language in (opened.player.language, opened.player.public_language):
        with speaking(language):
            if step := undo_or_redo(typed):
                return Offer(Act(step))
    return Offer(Act.TYPE, text=typed)


async def type_moves(opened: OpenGame, typed: str) -> OpenGame:
    """Plays all of the typed moves, or none of them."""
    # A whole game pasted can take a tenth of a second, during which other players' taps must go on.
    play_all = partial(play_typed, opened.game, typed, autoplay=opened.autoplay)
    game = await asyncio.to_thread(read_typed, opened.player, play_all)
    if opened.mode.is_racing and game.turns > opened.game.turns + 1:
        raise Refusal(tr("A race takes one move at a time."))
    return await _advance(opened, game, is_move=True)


async def _advance(opened: OpenGame, game: Game, *, is_move: bool = False) -> OpenGame:
    outcome = None if game.position.cards_left else opened.mode.outcome_of_win
    return await save(opened, opened.saved._replace(game=game, outcome=outcome), is_move=is_move)
