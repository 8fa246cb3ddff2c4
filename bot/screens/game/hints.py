"""Hints and the coach."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from bot.screens.game import board, controls
from play.answers import Slow, Unconfirmed
from play.game import advice
from play.game.advice import Coaching, Hint
from play.game.sitting import Sitting
from render import advice as words


async def ask_for_hint(sitting: Sitting) -> Reply:
    try:
        return await _hint(sitting, confirmed=False)
    except Unconfirmed:
        asked = words.ASK_HINT.format(cost=sitting.mode.cost_of_help)
        return board.question(sitting, asked, "Take the hint", actions.TAKE_HINT)


async def take_hint(sitting: Sitting) -> Reply:
    return await _hint(sitting, confirmed=True)


async def confirm_coach(sitting: Sitting) -> Reply:
    asked = words.ASK_COACH.format(cost=sitting.mode.cost_of_help)
    return board.question(sitting, asked, "Turn it on", actions.START_COACH)


async def start_coach(sitting: Sitting) -> Reply:
    return await coach(await advice.start_coaching(sitting))


async def coach(sitting: Sitting) -> Reply:
    async def tell(coaching: Coaching) -> Reply:
        return board.in_play(coaching.sitting, words.COACHING[coaching.verdict])

    found = await advice.coach(sitting)
    return board.thinking(sitting, words.COACH_THINKING, found, tell) if isinstance(found, Slow) else await tell(found)


async def _hint(sitting: Sitting, *, confirmed: bool) -> Reply:
    found = await advice.hint(sitting, confirmed=confirmed)
    return board.thinking(sitting, words.THINKING, found, _tell) if isinstance(found, Slow) else await _tell(found)


async def _tell(hint: Hint) -> Reply:
    sitting, decision, slip = hint.sitting, hint.decision, hint.advice.slip
    notice = words.hint(sitting.game, hint.advice, controls.describe(sitting, decision) if decision else "")
    rewind = ui.button("Rewind", actions.REWIND(sitting, slip.turns), ui.PRIMARY) if slip else None
    return board.in_play(sitting, notice, decision, rewind)
