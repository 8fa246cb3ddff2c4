"""What a server sees when the bot joins it."""

from bot import ui
from bot.buttons import actions
from engine.rules.catalogue import DAILY_GAMES, MAIN_GAMES
from language import tr
from render.welcome import WELCOME_IN_WORDS, draw_welcome


def welcome(*, pictured: bool) -> list[ui.Part]:
    mini = DAILY_GAMES[0]
    above = tr(
        "### 🌸 Solitaire with every card face up\nLearn it in a minute, then play today's deal against each other."
    )
    below = tr("-# `/solitaire help` shows everything. Managers: **Set up** turns on a daily post.")
    picture = [ui.Picture(draw_welcome(), WELCOME_IN_WORDS())] if pictured else []
    buttons = [
        ui.button(tr("Learn"), actions.LESSON(mini), ui.PRIMARY),
        ui.button(tr("Today's Mini"), actions.DAILY(mini)),
        ui.button(tr("Set up"), actions.SET_UP()),
    ]
    games = [ui.button(rules.name, actions.NEW_GAME(rules, None, True)) for rules in MAIN_GAMES]
    return [ui.text(above), *picture, ui.row(buttons), *ui.rows(games), ui.text(below)]
