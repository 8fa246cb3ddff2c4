"""A server's leaderboards, and hiding players from them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import PostOf, Reply, note
from engine.results.scoring import CROWN_RULE, POINTS_RULE
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES
from language import Phrase, Plural, number, speaking, tr, tr_as
from play.player import Player
from play.server import leaderboards, names, posted_boards
from play.server.leaderboards import Listed, Period, ranks_by_moves
from play.server.posted_boards import PostedBoard
from render.wording import ASSISTED, MOVES, UNDOS

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
YOU, NOT_LISTED = Phrase("← you"), Phrase("You are not listed.")
POINTS = Plural("{count} point", "{count} points")
TIE_BREAK = Phrase("The tie-break is the points of each day's second-best daily.")


async def leaderboard(player: Player, rules: Rules | None, period: Period, page: int = 0) -> Reply:
    """Shows one game's board, or with no game the board over all the dailies."""
    board = await leaderboards.board(player, rules, period, page)
    lines = [_title(rules, period)]
    for line in board.lines:
        lines.append(f"{_written(line, rules, period)} {YOU}" if line == board.own else _written(line, rules, period))
    if board.is_hidden:
        lines.append(f"{NOT_LISTED} {names.HIDDEN}")
    elif not board.lines:
        lines.append(tr("🌱 No wins here yet."))
    elif not board.own:
        lines.append(tr("You are not on this board yet."))
    elif board.own not in board.lines:
        lines += ["⋯", f"{_written(board.own, rules, period)} {YOU}"]
    lines += _legend([*board.lines, *filter(None, [board.own])])
    if board.closes_at:
        lines.append(f"-# {ui.deadline(board.closes_at)}")

    buttons = [_play(rules), ui.button(tr("How ranking works"), actions.RANKING_RULES(rules, period))]
    if board.lines:
        buttons.append(ui.button(tr("Post here"), actions.POST_BOARD(rules, period)))
    if rules and board.closed_day:
        buttons.append(ui.button(tr("See that deal"), actions.PAST_DAILY(rules, board.closed_day)))
    periods = [(other.label(), actions.PAGE(rules, other, 0)) for other in Period if other is not period]
    boards = [(_name(other), actions.PAGE(other, period, 0)) for other in (None, *DAILY_GAMES) if other != rules]
    boards += [(tr("Puzzle ladder"), actions.LADDER(0)), (tr("Tournaments"), actions.TOURNAMENTS())]
    return Reply(
        [
            ui.text("\n".join(lines)),
            *pager(board.page, board.last_page, partial(actions.PAGE, rules, period)),
            *ui.selects(tr("Another period"), periods),
            *ui.selects(tr("Another board"), boards, name="boards"),
            *ui.rows(buttons, 2),
        ]
    )


async def latest_board(player: Player, rules: Rules | None) -> Reply:
    """Answers a Leaderboard button with the most recent board that has someone on it."""
    if period := await leaderboards.latest_with_wins(player, rules):
        return await leaderboard(player, rules, period)
    ladder = ui.button(tr("Puzzle ladder"), actions.LADDER(0))
    return note(
        tr("🌱 The leaderboard begins with the first daily won here. That could be yours!"), _play(rules), ladder
    )


async def turn_page(player: Player, rules: Rules | None, period: Period, page: int) -> Reply:
    return replace(await leaderboard(player, rules, period, page), replace=True)


async def ranking_rules(_: Player, rules: Rules | None, period: Period) -> Reply:
    lines = [
        tr("### How ranking works"),
        tr("**One daily**\nThe fewest moves win, then the fewest undos. Assisted wins come after all others."),
        tr("**Points**\n{rule}", rule=POINTS_RULE),
        tr("**All dailies**\n{rule}", rule=CROWN_RULE),
        tr("**Ties**\nThe points of your second-best daily on those days decide, and then the fewest undos."),
        tr("-# Par is the fewest moves in which the deal can be won. Sending a card home is not counted as a move."),
    ]
    return note("\n".join(lines), ui.button(tr("Back"), actions.PAGE(rules, period, 0)), replace=True)


async def post_board(player: Player, rules: Rules | None, period: Period) -> Reply:
    board = await posted_boards.post(player, rules, period)
    return replace(post(board), unless_public=partial(posted_boards.withdraw, player.core, board.id))


def post(board: PostedBoard) -> Reply:
    with speaking(board.language):
        return Reply(_posted_parts(board), private=False, subject=PostOf(board.id))


def _posted_parts(board: PostedBoard) -> list[ui.Part]:
    rules, period, when = board.rules, board.period, ui.local_time(round(board.posted_at))
    if board.poster is None:
        posted = tr("As it stood on {when}.", when=when)
    else:
        posted = tr("As it stood on {when}, posted by {name}.", when=when, name=plain(board.poster))
    lines = [_title(rules, period), *(_written(line, rules, period) for line in board.lines), *_legend(board.lines)]
    buttons = [_play(rules), ui.button(tr("Leaderboard"), actions.LEADERBOARD(rules))]
    return [ui.text("\n".join([*lines, f"-# {posted}"])), ui.row(buttons)]


async def set_hidden(moderator: Player, player: int, name: str, hidden: bool) -> Reply:
    await names.set_hidden(moderator, player, hidden)
    if not hidden:
        return note(tr("{name} appears on this server's leaderboards again.", name=plain(name)))
    done = tr("{name} is hidden from this server's leaderboards. `/solitaire unhide` undoes that.", name=plain(name))
    stays = tr(
        "I am taking the name off my daily posts, and off posted leaderboards, puzzles and stats. It stays on results "
        "that they shared, on their old games and matches, and in messages that I cannot edit."
    )
    return note(f"{done}\n\n{stays}")


def medal(place: int) -> str:
    return MEDALS.get(place, f"`{place}`")


def pager(page: int, last_page: int, action: Callable[[int], str]) -> list[ui.Component]:
    if not last_page:
        return []
    where = tr("Page {page} of {pages}.", page=number(page + 1), pages=number(last_page + 1))
    previous = ui.button(tr_as("page", "Previous"), action(max(page - 1, 0)), disabled=page == 0)
    following = ui.button(tr_as("page", "Next"), action(min(page + 1, last_page)), disabled=page == last_page)
    return [ui.text(f"-# {where}"), ui.row([previous, following])]


def tie_breaks(line: Listed) -> list[str]:
    """Words each figure that decides the line's place among those with the same points or moves."""
    # Note: {points} is a number of points, shown after a player's own points on a leaderboard. Keep it short.
    second_best = [] if line.second_best is None else [tr("tie-break {points}", points=number(line.second_best))]
    return [*second_best, UNDOS(line.undos)] if line.undos else second_best


def _name(rules: Rules | None) -> str:
    return rules.name if rules else tr("All dailies")


def _title(rules: Rules | None, period: Period) -> str:
    name = tr("Daily {game}", game=rules.name) if rules else _name(rules)
    return f"### {name} · {period.label()}"


def _play(rules: Rules | None) -> ui.Component:
    return ui.button(tr("Play the daily"), actions.DAILY(rules or DAILY_GAMES[0]), ui.PRIMARY)


def _written(line: Listed, rules: Rules | None, period: Period) -> str:
    figure = MOVES(line.figure) if ranks_by_moves(rules, period) else POINTS(line.figure)
    facts = [f"{medal(line.place)} {plain(line.name)}", f"**{figure}**", *tie_breaks(line)]
    return " · ".join([*facts, ASSISTED()] if line.assisted else facts)


def _legend(lines: Sequence[Listed]) -> list[str]:
    return [f"-# {TIE_BREAK}"] if any(line.second_best is not None for line in lines) else []
