"""A server's leaderboards, and hiding players from them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply, note
from engine.results.scoring import CROWN_RULE, POINTS_RULE
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES
from language import Phrase, number, plural, speaking, tr, tr_as
from play.player import Player
from play.server import leaderboards, names
from play.server.leaderboards import Board, DayBoard, Period, Result, Standings, Total
from render.wording import ASSISTED, UNDOS

Row = TypeVar("Row", Result, Total)
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
DAY_RULE = Phrase("Unassisted wins first, then lowest score, then fewest undos.")
YOU, NOT_LISTED = Phrase("← you"), Phrase("You are not listed.")


async def leaderboard(player: Player, rules: Rules | None, period: Period = Period.TODAY, page: int = 0) -> Reply:
    """With no game, the table over all the dailies."""
    board = await leaderboards.board(player, rules, period, page)
    page, last, pager = board.standings.page, board.standings.last_page, []
    if last:
        pager = [
            ui.button(tr_as("page", "Previous"), actions.PAGE(rules, period, max(page - 1, 0)), disabled=page == 0),
            ui.button(tr_as("page", "Next"), actions.PAGE(rules, period, min(page + 1, last)), disabled=page == last),
        ]
    periods = ((other.label(), actions.PAGE(rules, other, 0)) for other in Period if other is not period)
    games = [other for other in (None, *DAILY_GAMES) if other != rules]
    buttons = [_play(rules), ui.button(tr("Post here"), actions.POST_BOARD(rules, period))]
    buttons += [ui.button(_name(other), actions.PAGE(other, period, 0)) for other in games]
    buttons.append(ui.button(tr("Puzzles"), actions.LADDER(0)))
    if rules and isinstance(board, DayBoard) and period is Period.YESTERDAY:
        buttons.append(ui.button(tr("See that deal"), actions.PAST_DAILY(rules, board.day)))
    words = ui.text(_written(board, rules, period, for_all=False))
    return Reply([words, *ui.rows(pager), *ui.selects(tr("Another period"), periods), *ui.rows(buttons, 2)])


async def turn_page(player: Player, rules: Rules | None, period: Period, page: int) -> Reply:
    return replace(await leaderboard(player, rules, period, page), replace=True)


async def post_board(player: Player, rules: Rules | None, period: Period) -> Reply:
    board = await leaderboards.board_to_post(player, rules, period)
    now, withdraw = round(player.core.calendar.now()), partial(leaderboards.withdraw_post, player, rules, period)
    with speaking(player.public_language):
        posted = tr("As it stood on {when}, posted by {name}.", when=ui.local_time(now), name=plain(player.name))
        words = f"{_written(board, rules, period, for_all=True)} {posted}"
        buttons = ui.rows([_play(rules), ui.button(tr("Leaderboard"), actions.LEADERBOARD(rules))])
        return Reply([ui.text(words), *buttons], private=False, unless_public=withdraw)


async def set_hidden(moderator: Player, player: int, name: str, hidden: bool) -> Reply:
    await names.set_hidden(moderator, player, hidden)
    if hidden:
        return note(
            tr("{name} is hidden from this server's boards. `/solitaire unhide` undoes that.", name=plain(name))
        )
    return note(tr("{name} appears on this server's boards again.", name=plain(name)))


def medal(place: int) -> str:
    return MEDALS.get(place, f"`{place}`")


def _name(rules: Rules | None) -> str:
    return rules.name if rules else tr("All dailies")


def _play(rules: Rules | None) -> ui.Component:
    return ui.button(tr("Play today's"), actions.DAILY(rules or DAILY_GAMES[0]), ui.PRIMARY)


def _written(board: Board, rules: Rules | None, period: Period, *, for_all: bool) -> str:
    if isinstance(board, DayBoard):
        lines, rule = _lines(board.standings, _day_line, board.is_hidden, for_all), DAY_RULE()
    else:
        lines, rule = _lines(board.standings, _span_line, board.is_hidden, for_all), str(POINTS_RULE)
    if not rules:
        rule = f"{CROWN_RULE} {rule}"
    if last := board.standings.last_page:
        rule = " ".join(
            [tr("Page {page} of {pages}.", page=number(board.standings.page + 1), pages=number(last + 1)), rule]
        )
    if board.closes_at:
        rule += f" {ui.closing_time(board.closes_at)}"
    title = tr("Daily {game}", game=rules.name) if rules else _name(rules)
    return "\n".join([f"### {title} · {period.label()}", *lines, f"-# {rule}"])


def _lines(standings: Standings[Row], line: Callable[[Row], str], is_hidden: bool, for_all: bool) -> list[str]:
    own = None if for_all else standings.own
    lines: list[str] = [line(row) + (f" {YOU}" if row == own else "") for row in standings.rows]
    if is_hidden:
        return [*lines, f"{NOT_LISTED} {names.HIDDEN}"]
    if not lines:
        return [tr("🌱 No wins here yet. Play today's daily and be the first!")]
    if for_all or own in standings.rows:
        return lines
    return [*lines, "⋯", f"{line(own)} {YOU}"] if own else [*lines, tr("You are not on this board yet.")]


def _day_line(row: Result) -> str:
    undos, assisted = UNDOS(row.undos) if row.undos else "", ASSISTED() if row.assisted else ""
    return " · ".join(filter(None, [_who(row), f"**{row.cost}**", undos, assisted]))


def _span_line(row: Total) -> str:
    points, wins = (
        plural("{count} point", "{count} points", row.points),
        plural("{count} win", "{count} wins", row.wins),
    )
    line = f"{_who(row)} · **{points}** · {wins}"
    return f"{line} · {UNDOS(row.undos)}" if row.undos else line


def _who(row: Result | Total) -> str:
    return f"{medal(row.place)} {plain(row.name)}"
