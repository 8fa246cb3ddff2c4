"""Asking the solver whether a puzzle can still be won in its number of moves."""

import asyncio

from engine.errors import Refusal
from engine.puzzles.puzzle import Puzzle
from engine.results.findings import Reach, Ruling
from engine.rules.plans import rest_of
from play.game.open_game import OpenGame
from play.solver.jobs import JudgePuzzle

SECONDS = 2


def ruling_on(opened: OpenGame, puzzle: Puzzle) -> asyncio.Future[Ruling]:
    """Each position is judged once, however often it is shown. One on the puzzle's own line needs no solver."""
    core, key = opened.player.core, (opened.saved.id, opened.saved.revision)
    if rest := rest_of(puzzle.game.moves + puzzle.line, opened.game):
        evident = asyncio.Future[Ruling]()
        evident.set_result(Ruling(Reach.YES, rest))
        return evident

    async def judge() -> Ruling:
        try:
            return await core.solver.ask(opened.player.id, JudgePuzzle(puzzle, opened.game, seconds=SECONDS))
        except Refusal:
            core.rulings.pop(key, None)
            return Ruling(Reach.NO if opened.moves_made > puzzle.target else Reach.UNKNOWN)

    if key not in core.rulings:
        core.rulings[key] = core.background.start("Judging a puzzle", judge())
    return core.rulings[key]
