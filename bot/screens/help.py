"""One screen that leads to every way to play."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES, GAMES, MAIN_GAMES, first_daily_of
from language import tr
from play.player import Player


async def overview(player: Player, rules: Rules) -> Reply:
    daily = rules if rules in DAILY_GAMES else first_daily_of(rules)
    ways = [
        (tr("Learn"), tr("Start here: a guided win."), actions.LESSON(rules)),
        (tr("Daily"), tr("Today's {game}: one deal for all, one attempt.", game=daily.name), actions.DAILY(daily)),
        (tr("Puzzle"), tr("Find the right move in a position."), actions.PUZZLE(rules)),
        (tr("Practice"), tr("A new deal that can be won."), actions.NEW_GAME(rules, None, True)),
        (tr("Rules"), tr("How to play, on one screen."), actions.RULES(rules)),
    ]
    if not player.is_alone:
        ways[-1:-1] = [
            (tr("Race"), tr("The first to finish a deal wins."), actions.RACE(rules)),
            (tr("Challenge"), tr("The fewest moves on one deal win. It lasts a day."), actions.CHALLENGE(rules)),
            (tr("Shared board"), tr("Anyone here can move."), actions.PLAY_TOGETHER(rules, None)),
        ]
    if player.server:
        ways.insert(-2, (tr("Tournament"), tr("Several rounds, and a trophy for the winner."), actions.TOURNAMENTS()))
    others = [(game.name, actions.HELP(game)) for game in GAMES.values() if game is not rules]
    examples = ", ".join(game.name for game in MAIN_GAMES if type(game) is not type(rules))
    more = [ui.button(tr("Stats"), actions.STATS()), ui.button(tr("Settings"), actions.SETTINGS())]
    if player.server:
        more.append(ui.button(tr("Leaderboard"), actions.LEADERBOARD(None)))
    if player.server and player.may_manage:
        more.append(ui.button(tr("Set up"), actions.SET_UP()))
    return Reply(
        [
            ui.text(tr("### 🌸 Ways to play {game}", game=rules.name)),
            *(ui.section(f"**{name}**\n-# {words}", ui.button(name, action)) for name, words, action in ways),
            # Note: On a drop-down. {games} is such as "Buffalo Bill, FreeCell". At most 14 letters beside it.
            *ui.selects(tr("More games: {games}…", games=examples), others),
            *ui.rows(more, 2 if len(more) == 4 else 3),
            ui.text(tr("-# `/solitaire resume` brings back a game. `/solitaire forget` deletes your data.")),
        ]
    )


async def switch_game(player: Player, rules: Rules) -> Reply:
    return replace(await overview(player, rules), replace=True)
