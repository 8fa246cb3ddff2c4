"""Today's deals, and those of days that have closed."""

from datetime import date

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply, note
from bot.screens.game import board
from engine.catalogue import DAILY_GAMES
from engine.rules import Rules
from language import day_name
from play.daily import dailies
from play.daily.days import read_day
from play.player import Player


async def daily(player: Player, rules: Rules | None, day: str | None) -> Reply:
    today = await player.core.calendar.today()
    if day and (chosen := read_day(day, today)) != today:
        return await past_daily(player, rules or DAILY_GAMES[0], chosen)
    return await play_daily(player, rules or await dailies.to_show(player))


async def play_daily(player: Player, rules: Rules) -> Reply:
    return await board.new_message(await dailies.attempt(player, rules))


async def past_daily(player: Player, rules: Rules, day: date) -> Reply:
    past = await dailies.past_daily(player, rules, day)
    lines = [f"**Daily {rules.name}** · {day_name(day)} {day.year}", f"Par {past.rating.par} · Deal {past.rating.deal}"]
    buttons = [
        ui.button("Play as practice", actions.NUMBERED_GAME(rules, past.rating.deal), ui.PRIMARY),
        ui.button("Par line", actions.PAST_PAR_LINE(rules, day)),
    ]
    if past.best:
        lines.append(f"Best in this server: {past.best.cost}, by {plain(past.best.name)}")
        buttons.append(ui.button("Server's best", actions.PAST_BEST(rules, day)))
    if past.attempted:
        buttons.append(ui.button("Your attempt", actions.OWN_ATTEMPT(rules, day)))
    lines.append("-# Once you have watched a deal being won, your own play of it counts as assisted.")
    return note("\n".join(lines), *buttons)


async def own_attempt(player: Player, rules: Rules, day: date) -> Reply:
    return await board.new_message(await dailies.own_attempt(player, rules, day))


async def suggest_days(player: Player, typed: str) -> list[tuple[str, str]]:
    return [(f"{day} ({day:%A})", str(day)) for day in await dailies.past_days(player, typed, ui.MAX_OPTIONS)]
