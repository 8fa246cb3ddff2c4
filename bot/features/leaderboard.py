"""A server's leaderboards, and hiding players from them."""

import sqlite3
from dataclasses import replace
from enum import StrEnum

from bot import ui
from bot.actions import action, action_id, number
from bot.features.daily import daily_game
from bot.services import Request
from data import results, standings
from engine.catalogue import DAILY_GAMES
from engine.errors import Refusal
from engine.rules import Rules
from engine.scoring import DAY, POINTS_RULE, Span
from render.text import counted


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    @property
    def label(self) -> str:
        return {"week": "This week", "month": "This month", "all": "All time"}.get(self, self.capitalize())


MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
DAY_RULE = "Unassisted wins first, then lowest score, fewest undos and shortest time."


def server_of(request: Request) -> int:
    if not request.server:
        raise Refusal("This belongs to a server, so use it in one. `/solitaire stats` has your own record.")
    return request.server


@action("top", daily_game)
async def leaderboard(request: Request, rules: Rules, period: Period = Period.TODAY, page: int = 0) -> ui.Reply:
    server, today, sql = server_of(request), await request.calendar.today(), request.db.report
    buttons = [ui.button("Play today's", action_id("daily", rules.id), ui.PRIMARY)]
    if period in (Period.TODAY, Period.YESTERDAY):
        day = today if period is Period.TODAY else today - DAY
        table = await standings.for_day(sql, server, rules.id, day, page, request.player)
        line, rule = day_line, DAY_RULE
        if day == today:
            rule += f" Closes {request.calendar.countdown(today)}."
        else:
            buttons.append(ui.button("See that deal", action_id("past", rules.id, day)))
    else:
        table = await standings.for_span(sql, server, rules.id, Span[period.name].key(today), page, request.player)
        line, rule = _span_line, POINTS_RULE

    lines = [line(row) + (" ← you" if row["player"] == request.player else "") for row in table.rows]
    if not lines:
        lines = ["🌱 No wins here yet. Play today's daily and be the first!"]
    elif not table.own:
        lines.append("You are not on this board yet.")
    elif table.own not in table.rows:
        lines += ["⋯", f"{line(table.own)} ← you"]

    def link(rules: Rules = rules, period: Period = period, page: int = 0) -> str:
        return action_id("page", rules.id, period, page)

    buttons += [ui.button(other.name, link(other)) for other in DAILY_GAMES if other != rules]
    last, pager = (table.players - 1) // standings.PAGE, []
    if last > 0:
        rule = f"Page {table.page + 1} of {last + 1:,}. {rule}"
        pager = [
            ui.button("Previous", link(page=max(table.page - 1, 0)), disabled=table.page == 0),
            ui.button("Next", link(page=min(table.page + 1, last)), disabled=table.page == last),
        ]
    heading = f"### Daily {rules.name} · {period.label}"
    periods = ui.selects("Another period", ((other.label, link(period=other)) for other in Period))
    return ui.Reply([ui.text("\n".join([heading, *lines, f"-# {rule}"])), *ui.rows(pager), *periods, *ui.rows(buttons)])


@action("page", daily_game, Period, number)
async def turn_page(request: Request, rules: Rules, period: Period, page: int) -> ui.Reply:
    return replace(await leaderboard(request, rules, period, page), replace=True)


async def set_hidden(request: Request, player: int, name: str, hidden: bool) -> ui.Reply:
    server, permissions = server_of(request), request.permissions
    if not (permissions.administrator or permissions.manage_guild or permissions.moderate_members):
        raise Refusal("That takes the Manage Server or Timeout Members permission.")
    await results.set_hidden(request.db.write, server, player, hidden)
    if hidden:
        return ui.note(f"{ui.plain(name)} is hidden from this server's boards. `/solitaire unhide` undoes that.")
    return ui.note(f"{ui.plain(name)} appears on this server's boards again.")


def day_line(row: sqlite3.Row) -> str:
    undos, assisted = row["undos"] and counted(row["undos"], "undo"), row["assisted"] and "assisted"
    return " · ".join(filter(None, [_who(row), f"**{row['cost']}**", undos, ui.duration(row["seconds"]), assisted]))


def _span_line(row: sqlite3.Row) -> str:
    return f"{_who(row)} · **{counted(row['points'], 'point')}** · {counted(row['wins'], 'win')}"


def _who(row: sqlite3.Row) -> str:
    place = row["place"]
    return f"{MEDALS.get(place, f'`{place}`')} {ui.plain(row['name'])}"
