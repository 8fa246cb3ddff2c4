"""One screen that leads to every way to play."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from engine.catalogue import DAILY_GAMES, GAMES
from engine.rules import Rules
from play.player import Player


async def overview(player: Player, rules: Rules) -> Reply:
    daily = rules if rules in DAILY_GAMES else DAILY_GAMES[0]
    ways = [
        ("Learn", "A guided win, in a minute.", actions.LESSON(rules)),
        ("Daily", f"Today's {daily.name}: one deal for all, one attempt.", actions.DAILY(daily)),
        ("Puzzle", "A thirty-second position.", actions.PUZZLE(rules)),
        ("Practice", "A new deal that can be won.", actions.NEW_GAME(rules, None, True)),
        ("Race", "The first to finish wins.", actions.RACE(rules)),
        ("Challenge", "The channel has a day to beat your score.", actions.CHALLENGE(rules)),
        ("Shared board", "Anyone here can move.", actions.PLAY_TOGETHER(rules, None)),
        ("Rules", "All on one screen.", actions.RULES(rules)),
    ]
    others = [(game.name, actions.HELP(game)) for game in GAMES.values() if game is not rules]
    more = [ui.button("Settings", actions.SETTINGS())]
    if player.server:
        more.append(ui.button("Leaderboard", actions.LEADERBOARD(None)))
    if player.server and player.may_manage:
        more.append(ui.button("Set up", actions.SET_UP()))
    return Reply(
        [
            ui.text(f"### 🌸 Ways to play {rules.name}"),
            *(ui.section(words, ui.button(label, action)) for label, words, action in ways),
            *ui.selects("Another game", others),
            ui.row(more),
            ui.text("-# Also `/solitaire resume`, `move`, `stats` and `forget`."),
        ]
    )


async def switch_game(player: Player, rules: Rules) -> Reply:
    return replace(await overview(player, rules), replace=True)
