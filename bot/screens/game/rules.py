"""A game's rules on one screen."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from bot.screens.game import board
from bot.screens.game.presenting import new_message
from engine.rules.base import Rules
from language import tr
from play import profile
from play.game import lessons
from play.game.open_game import OpenGame
from play.player import Player
from play.profile import Preferences
from render.lesson import button_key, draw_lesson, in_words


async def teach(player: Player, rules: Rules) -> Reply:
    play = ui.button(tr("Play {game}", game=rules.name), actions.NEW_GAME(rules, None, False), ui.PRIMARY)
    return Reply([*_explained(rules, await profile.preferences(player)), *ui.rows([_learn(rules), play], 1)])


async def lesson(player: Player, rules: Rules) -> Reply:
    return await new_message(await lessons.begin(player, rules))


async def teach_in_game(opened: OpenGame) -> Reply:
    back = ui.button(tr("Back to the game"), actions.BACK(opened), ui.PRIMARY)
    return board.of_game(
        opened, [*_explained(opened.game.rules, opened.preferences), *ui.rows([back, _learn(opened.game.rules)], 1)]
    )


def _learn(rules: Rules) -> ui.Component:
    return ui.button(tr("Learn to play"), actions.LESSON(rules))


def _explained(rules: Rules, preferences: Preferences) -> list[ui.Part]:
    text_board = preferences.text_board
    words = in_words(rules, text_board=text_board)
    key = button_key(rules, text_board=text_board)
    tips = ui.text(" ".join([key, tr("**Par** is the fewest moves in which I could win the deal.")]))
    if text_board:
        return [ui.text("\n".join(words)), tips]
    return [ui.Picture(draw_lesson(rules, preferences.four_colours), " ".join(words)), tips]
