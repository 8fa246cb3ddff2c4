"""Today's deals, and those of days that have closed."""

from datetime import date

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply, note, waiting
from bot.screens.game import ending, starting
from engine.catalogue import DAILY_GAMES
from engine.days import day_name
from engine.rules import Rules
from play.answers import Slow
from play.daily import dailies
from play.daily.days import read_day
from play.game.modes import Daily
from play.game.sitting import Sitting
from play.player import Player


async def daily(player: Player, rules: Rules | None, day: str | None) -> Reply:
    today = await player.core.calendar.today()
    if day and (chosen := read_day(day, today)) != today:
        return await past_daily(player, rules or DAILY_GAMES[0], chosen)
    return await play_daily(player, rules or await dailies.next_up(player))


async def play_daily(player: Player, rules: Rules) -> Reply:
    begun = await dailies.attempt(player, rules)
    if isinstance(begun, Slow):
        return waiting("Dealing today's daily, and proving that it can be won…", begun, _todays_board)
    return await _todays_board(begun)


async def _todays_board(sitting: Sitting) -> Reply:
    mode = sitting.mode
    assert isinstance(mode, Daily)
    notice = f"-# One attempt, and undos are counted. It closes {ui.countdown(mode.closes_at)}."
    if sitting.saved.first:
        notice = ""  # a newcomer's first words matter more
    if mode.revealed:
        notice = "-# A wrong clock gave this deal away, so a win now keeps your streak and is not ranked."
    if left_over := await ending.left_over_button(sitting.player):
        notice = "-# One attempt, and undos are counted. You can still finish yesterday's, for your streak."
    return await starting.new_message(sitting, notice, left_over)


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
    return await starting.new_message(await dailies.own_attempt(player, rules, day))


async def suggest_days(player: Player, typed: str) -> list[tuple[str, str]]:
    return [(f"{day} ({day:%A})", str(day)) for day in await dailies.past_days(player, typed, ui.MAX_OPTIONS)]
