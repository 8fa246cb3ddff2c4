"""Today's deals, and those of days that have closed."""

from datetime import date
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply
from bot.screens.game.presenting import new_message
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES
from language import format_day, plural, tr, weekday_name
from play.daily import dailies
from play.daily.days import read_day
from play.languages import read_typed
from play.player import Player


async def daily(player: Player, rules: Rules | None, day: str | None) -> Reply:
    today = await player.core.calendar.today()
    if day and (chosen := read_typed(player, partial(read_day, day, today))) != today:
        return await past_daily(player, rules or DAILY_GAMES[0], chosen)
    return await play_daily(player, rules or await dailies.to_show(player))


async def play_daily(player: Player, rules: Rules) -> Reply:
    return await new_message(await dailies.attempt(player, rules))


async def past_daily(player: Player, rules: Rules, day: date) -> Reply:
    past = await dailies.past_daily(player, rules, day)
    title = tr("Daily {game}", game=rules.name)
    lines = [
        f"### {title}",
        format_day(day, "yMMMMEEEEd"),
        tr("Par {par} · Deal {number}", par=past.rating.stated_par, number=past.rating.deal),
    ]
    buttons = [
        ui.button(tr("Play as practice"), actions.NUMBERED_GAME(rules, past.rating.deal), ui.PRIMARY),
        ui.button(tr("Watch a par win"), actions.PAST_PAR_LINE(rules, day)),
    ]
    if past.best:
        lines.append(
            plural(
                "Best in this server: {count} move, by {name}",
                "Best in this server: {count} moves, by {name}",
                past.best.cost,
                name=plain(past.best.name),
            )
        )
        buttons.append(ui.button(tr("Watch the best"), actions.PAST_BEST(rules, day)))
    if past.attempted:
        buttons.append(ui.button(tr("Your attempt"), actions.OWN_ATTEMPT(rules, day)))
    lines.append(tr("-# Once you have watched a deal being won, your own play of it counts as assisted."))
    return Reply([ui.text("\n".join(lines)), *ui.rows(buttons, 2)])


async def own_attempt(player: Player, rules: Rules, day: date) -> Reply:
    return await new_message(await dailies.own_attempt(player, rules, day))


async def suggest_days(player: Player, typed: str) -> list[tuple[str, str]]:
    return [
        (f"{day} ({weekday_name(day)})", str(day)) for day in await dailies.past_days(player, typed, ui.MAX_OPTIONS)
    ]
