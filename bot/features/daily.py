"""Today's deals, and those of days that have closed."""

import sqlite3
from datetime import date

from bot import ui
from bot.actions import action, action_id
from bot.calendar import day_name
from bot.features import ending, review, starting, table
from bot.features.resume import bring_here
from bot.services import Request
from data import deals, games, players, results, standings
from engine.catalogue import DAILY_GAMES, find_game
from engine.errors import Refusal
from engine.findings import Rating
from engine.rules import Rules
from engine.scoring import DAY


def daily_game(name: str) -> Rules:
    if (rules := find_game(name)) not in DAILY_GAMES:
        raise Refusal(f"{rules.name} has no daily. Choose {' or '.join(game.name for game in DAILY_GAMES)}.")
    return rules


async def daily(request: Request, game: str | None, day: str | None) -> ui.Reply:
    today = await request.calendar.today()
    rules = daily_game(game) if game else DAILY_GAMES[0]
    if day and (chosen := _read_day(day, today)) != today:
        return await past_daily(request, rules, chosen)
    return await play_daily(request, rules if game else await _next_up(request, today))


async def _next_up(request: Request, today: date) -> Rules:
    """The daily in play, else a win that could be added to this server, else one not yet tried."""
    attempts = {rules: await games.attempt(request.db.read, request.player, rules.id, today) for rules in DAILY_GAMES}
    for rules, saved in attempts.items():
        if saved and (not saved.outcome or await ending.can_be_added(request, saved)):
            return rules
    return next((rules for rules, saved in attempts.items() if not saved), DAILY_GAMES[0])


@action("daily", daily_game)
async def play_daily(request: Request, rules: Rules) -> ui.Reply:
    today = await request.calendar.today()
    if not (dealt := await deals.daily(request.db.read, rules.id, today)):

        async def deal() -> ui.Reply:
            await request.dealer.deal_today(rules, await request.calendar.today())
            return await play_daily(request, rules)

        return ui.waiting("Dealing today's daily, and proving that it can be won…", deal)

    notice = f"-# One attempt, and undos are counted. It closes {request.calendar.countdown(today)}."
    async with request.db.transaction() as sql:
        if not (saved := await games.attempt(sql, request.player, rules.id, today)):
            if await players.has_spent_attempt(sql, request.player, dealt.rating.deal):
                raise Refusal(
                    f"You have had your attempt at this daily. The next opens {request.calendar.countdown(today)}."
                )
            await deals.fix_par(sql, rules.id, today)
            begun = await starting.open_game(request, sql, rules, dealt.rating.deal, private=True, day=today)
            if request.member:
                await results.enter(sql, begun, request.member)
    return await bring_here(request, saved, notice) if saved else starting.new_message(request, begun, notice)


@action("past", daily_game, date.fromisoformat)
async def past_daily(request: Request, rules: Rules, day: date) -> ui.Reply:
    rating = await _closed_daily(request, rules, day)
    lines = [f"**Daily {rules.name}** · {day_name(day)} {day.year}", f"Par {rating.par} · Deal {rating.deal}"]
    buttons = [
        ui.button("Play as practice", action_id("deal", rules.id, rating.deal), ui.PRIMARY),
        ui.button("Par line", action_id("past-par", rules.id, day)),
    ]
    if best := await _best_here(request, rules, day):
        lines.append(f"Best in this server: {best['cost']}, by {ui.plain(best['name'])}")
        buttons.append(ui.button("Server's best", action_id("past-best", rules.id, day)))
    if await games.attempt(request.db.read, request.player, rules.id, day):
        buttons.append(ui.button("Your attempt", action_id("attempt", rules.id, day)))
    return ui.note("\n".join(lines), *buttons)


@action("attempt", daily_game, date.fromisoformat)
async def own_attempt(request: Request, rules: Rules, day: date) -> ui.Reply:
    if not (saved := await games.attempt(request.db.read, request.player, rules.id, day)):
        raise Refusal(table.GONE)
    return await bring_here(request, saved)


@action("past-par", daily_game, date.fromisoformat)
async def watch_par(request: Request, rules: Rules, day: date) -> ui.Reply:
    return review.watch_par(request, rules, await _closed_daily(request, rules, day))


@action("past-best", daily_game, date.fromisoformat)
async def watch_best(request: Request, rules: Rules, day: date) -> ui.Reply:
    await _closed_daily(request, rules, day)
    if not (best := await _best_here(request, rules, day)):
        raise Refusal("Nobody on this server's board won that daily.")
    return review.watch_game(request, await table.load(request, best["game_id"]), best["name"])


async def suggest_days(request: Request, typed: str) -> list[tuple[str, str]]:
    days = await deals.past_days(request.db.read, await request.calendar.today(), typed.strip(), ui.MAX_OPTIONS)
    return [(f"{day} ({day:%A})", str(day)) for day in days]


def _read_day(typed: str, today: date) -> date:
    word = next(iter(typed.lower().split()), "today")
    try:
        return {"today": today, "yesterday": today - DAY}.get(word) or date.fromisoformat(word)
    except ValueError:
        raise Refusal(f"Give the day as `yesterday`, or year first: `{today - DAY}`.") from None


async def _closed_daily(request: Request, rules: Rules, day: date) -> Rating:
    if day >= await request.calendar.today():
        raise Refusal("That day has not closed yet. `/solitaire daily` plays today's deal.")
    if not (dealt := await deals.daily(request.db.read, rules.id, day)):
        raise Refusal(f"There was no {rules.name} daily on {day}.")
    return dealt.rating


async def _best_here(request: Request, rules: Rules, day: date) -> sqlite3.Row | None:
    if not request.server:
        return None
    return next(iter((await standings.for_day(request.db.report, request.server, rules.id, day)).rows), None)
