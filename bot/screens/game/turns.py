"""Moves by tap, and taking them back."""

from bot.reply import Reply
from bot.screens.game import board, ending, hints
from engine.moves import Line
from play.answers import Slow
from play.game import advice, stuck, turns
from play.game.sitting import Sitting
from render.advice import FINDING_THE_WAY_BACK


async def after_turn(sitting: Sitting, notice: str = "") -> Reply:
    if advice.is_coached(sitting) and not sitting.saved.outcome:
        return await hints.coach(sitting)
    return await ending.current(sitting, notice)


async def play(sitting: Sitting, decision: Line) -> Reply:
    return await after_turn(await turns.play(sitting, decision))


async def finish(sitting: Sitting) -> Reply:
    return await after_turn(await turns.finish(sitting))


async def undo(sitting: Sitting) -> Reply:
    return await after_turn(await turns.undo(sitting))


async def redo(sitting: Sitting) -> Reply:
    return await after_turn(await turns.redo(sitting))


async def rewind(sitting: Sitting, to_turn: int) -> Reply:
    return await after_turn(await turns.rewind(sitting, to_turn), "-# Redo plays your moves again, one at a time.")


async def go_back(sitting: Sitting) -> Reply:
    freed = await stuck.go_back(sitting)
    if isinstance(freed, Slow):
        return board.thinking(sitting, FINDING_THE_WAY_BACK, freed, after_turn)
    return await after_turn(freed)
