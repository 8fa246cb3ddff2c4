"""One screen that leads to every way to play."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES, GAMES
from language import tr
from play.player import Player


async def overview(player: Player, rules: Rules) -> Reply:
    daily = rules if rules in DAILY_GAMES else DAILY_GAMES[0]
    ways = [
        (tr("Learn"), tr("A guided win, in a minute."), actions.LESSON(rules)),
        (tr("Daily"), tr("Today's {game}: one deal for all, one attempt.", game=daily.name), actions.DAILY(daily)),
        (tr("Puzzle"), tr("A thirty-second position."), actions.PUZZLE(rules)),
        (tr("Practice"), tr("A new deal that can be won."), actions.NEW_GAME(rules, None, True)),
        (tr("Race"), tr("The first to finish wins."), actions.RACE(rules)),
        (tr("Challenge"), tr("The channel has a day to beat your score."), actions.CHALLENGE(rules)),
        (tr("Shared board"), tr("Anyone here can move."), actions.PLAY_TOGETHER(rules, None)),
        (tr("Rules"), tr("All on one screen."), actions.RULES(rules)),
    ]
    others = [(game.name, actions.HELP(game)) for game in GAMES.values() if game is not rules]
    more = [ui.button(tr("Settings"), actions.SETTINGS())]
    if player.server:
        more.append(ui.button(tr("Leaderboard"), actions.LEADERBOARD(None)))
    if player.server and player.may_manage:
        more.append(ui.button(tr("Set up"), actions.SET_UP()))
    return Reply(
        [
            ui.text(tr("### 🌸 Ways to play {game}", game=rules.name)),
            *(ui.section(words, ui.button(label, action)) for label, words, action in ways),
            *ui.selects(tr("Another game"), others),
            ui.row(more),
            ui.text(tr("-# Also `/solitaire resume`, `move`, `stats` and `forget`.")),
        ]
    )


async def switch_game(player: Player, rules: Rules) -> Reply:
    return replace(await overview(player, rules), replace=True)
