"""A board's menu, and what only it leads to."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from bot.screens.game import board, controls, ending
from play.game import turns
from play.game.sitting import Sitting
from render.advice import ASK_GIVE_UP


async def menu(sitting: Sitting) -> Reply:
    buttons = [
        _back(sitting),
        ui.button("All moves", actions.ALL_MOVES(sitting)),
        ui.button("Rules", actions.GAME_RULES(sitting)),
        ui.button("Settings", actions.SETTINGS()),
        ending.play_again(sitting, "New game", ui.PLAIN),
        ui.button("Restart", actions.REWIND(sitting, 0), disabled=not sitting.game.turns),
        ui.button("Give up", actions.ASK_TO_GIVE_UP(sitting), ui.DANGER),
    ]
    if sitting.mode.allows_help and not (sitting.mode.follows_coach_setting or sitting.saved.coached):
        buttons.append(ui.button("Coach", actions.ASK_FOR_COACH(sitting)))
    footnote = "-# A new game leaves this one open for `/solitaire resume`. Restart counts as undoing every turn."
    if until := sitting.mode.secret_until:
        footnote += f" It closes {ui.countdown(until)}."
    return board.framed(sitting, "", [*ui.rows(buttons), ui.text(footnote)])


async def back(sitting: Sitting) -> Reply:
    return board.in_play(sitting)


async def all_moves(sitting: Sitting) -> Reply:
    moves = [(move,) for move in sitting.game.rules.legal_moves(sitting.game.position)]
    lists = ui.selects("Choose any legal move", controls.options(sitting, moves)) or [ui.text("No move is legal.")]
    return board.framed(sitting, "", [*ui.rows([_back(sitting)]), *lists])


async def confirm_giving_up(sitting: Sitting) -> Reply:
    turns.check_may_end(sitting)
    asked = ASK_GIVE_UP.format(cost=sitting.mode.cost_of_giving_up)
    return board.question(sitting, asked, "Give up", actions.GIVE_UP)


async def give_up(sitting: Sitting) -> Reply:
    return await ending.finished(await turns.give_up(sitting))


def _back(sitting: Sitting) -> ui.Component:
    return ui.button("Back", actions.BACK(sitting), ui.PRIMARY)
