"""The solver at the player's side: hints and the coach. Both mark a game as assisted."""

from dataclasses import replace
from functools import partial

from bot import ui
from bot.features import board, table
from bot.features.table import on_board
from bot.services import Request
from data import deals, games
from data.games import SavedGame
from engine.findings import Advice, Solution, Verdict
from engine.plans import next_decision, rest_of

HINT_SECONDS, COACH_SECONDS = 3, 1
DAILY_WARNING = "Your daily will be marked as assisted, and ranked below every unassisted win."
COACHING = {
    Verdict.WINNABLE: "🟢 Coach: this game can still be won.",
    Verdict.LOST: "🔴 Coach: this game can no longer be won. Undo, or tap Hint to see why.",
    Verdict.UNKNOWN: "⚪ Coach: I cannot tell whether this game can still be won.",
}


@on_board("hint")
async def ask_for_hint(request: Request, saved: SavedGame) -> ui.Reply:
    if saved.day and not saved.assisted:
        return board.question(saved, request.name, f"**Take a hint?** {DAILY_WARNING}", "Take the hint", "hint!")
    return await hint(request, saved)


@on_board("hint!")
async def hint(request: Request, saved: SavedGame) -> ui.Reply:
    if advice := await _known_advice(request, saved):
        return await _give_hint(request, saved, advice)
    ask = partial(_consult, request, saved, HINT_SECONDS, explain=True)
    return table.thinking(request, saved, "Thinking…", ask, partial(_give_hint, request))


@on_board("coach?")
async def confirm_coach(request: Request, saved: SavedGame) -> ui.Reply:
    asked = f"**Turn on the coach?** It says after each move whether you can still win. {DAILY_WARNING}"
    return board.question(saved, request.name, asked, "Turn it on", "coach")


@on_board("coach")
async def start_coaching(request: Request, saved: SavedGame) -> ui.Reply:
    return await coach(request, await table.save(request, replace(saved, coached=True, assisted=True)))


def is_coached(saved: SavedGame) -> bool:
    return saved.coached or (saved.preferences.coach and not saved.day)


async def coach(request: Request, saved: SavedGame) -> ui.Reply:
    async def tell(current: SavedGame, advice: Advice) -> ui.Reply:
        return board.in_play(current, request.name, COACHING[advice.solution.verdict])

    if advice := await _known_advice(request, saved):
        return await tell(saved, advice)
    ask = partial(_consult, request, saved, COACH_SECONDS, explain=False)
    return table.thinking(request, saved, "Coach: checking…", ask, tell)


async def _known_advice(request: Request, saved: SavedGame) -> Advice | None:
    """Keeping to one line while the player does is what stops hints from going round in circles."""
    game = saved.game
    line = rest_of(saved.plan, game)
    # A daily's par line is a secret, so its hints come from a search of their own.
    if not line and not saved.day and (rating := await deals.rating(request.db.read, game.rules.id, game.deal)):
        line = rest_of(rating.solution.line, game)
    return Advice(Solution(Verdict.WINNABLE, line)) if line else None


async def _consult(request: Request, saved: SavedGame, seconds: float, *, explain: bool) -> Advice:
    game = saved.game
    advice = await request.solver.advise(request.player, game, seconds, explain=explain)
    if advice.solution.line:
        await games.set_plan(request.db.write, saved.id, game.moves + advice.solution.line)
    elif slip := advice.slip:
        await games.set_plan(request.db.write, saved.id, game.rewind(slip.turns).moves + slip.better.line)
    return advice


async def _give_hint(request: Request, saved: SavedGame, advice: Advice) -> ui.Reply:
    game, solution, slip = saved.game, advice.solution, advice.slip
    if solution.verdict is Verdict.UNKNOWN:
        return board.in_play(
            saved, request.name, "🤷 I do not know: in my time I found no win, and no proof of a loss."
        )
    if not saved.assisted:
        saved = await table.save(request, replace(saved, assisted=True))
    if solution.verdict is Verdict.WINNABLE:
        decision = next_decision(game.rules, game.position, solution.line)
        score = game.cost + solution.cost
        notice = f"💡 Play **{board.describe(saved, decision)}**. It leads to a win with a score of {score}."
        return board.in_play(saved, request.name, notice, decision)
    if not slip:
        return board.in_play(
            saved, request.name, "**This position cannot be won**, and I found no earlier one that can."
        )
    turn = board.turn_name(game, slip.turns)
    cause = f"The move that lost it was {turn}." if slip.proven else f"I last know of a win before {turn}."
    rewind = ui.button("Rewind", board.board_id(saved, "rewind", slip.turns), ui.PRIMARY)
    return board.in_play(saved, request.name, f"**This position cannot be won.** {cause}", offer=rewind)
