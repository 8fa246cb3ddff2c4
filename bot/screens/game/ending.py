"""The message of a finished game."""

from typing import assert_never

from discord import ButtonStyle

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply
from bot.screens.game import board
from bot.screens.match import scorecard
from engine.catalogue import DAILY_GAMES, MINI_WILDFLOWER
from play import profile
from play.daily import dailies
from play.game.modes import Daily, InMatch, Lesson, Practice, Shared
from play.game.sitting import Outcome, Sitting
from play.match import matches
from play.player import Player
from play.server import leaderboards
from render.wording import against_par, counted, duration, grade_of, score_line

MOST_CREDITED = 15
UNRANKED = {
    Outcome.LATE: "-# This win keeps your streak, and is not ranked.",
    Outcome.OVERDUE: "-# Won more than a day after its close: it is not ranked, and keeps no streak.",
}


async def current(sitting: Sitting, notice: str = "") -> Reply:
    """The game as it stands."""
    return await finished(sitting) if sitting.saved.outcome else board.in_play(sitting, notice)


async def finished(sitting: Sitting) -> Reply:
    match sitting.mode:
        case Practice():
            lines, rows = await _after_practice(sitting)
        case Daily():
            lines, rows = await _after_daily(sitting, sitting.mode)
        case Lesson():
            lines, rows = _after_lesson()
        case Shared():
            lines, rows = _after_shared(sitting, sitting.mode)
        case InMatch():
            lines, rows = await _after_match(sitting, sitting.mode)
        case _:
            assert_never(sitting.mode)
    return board.framed(sitting, "", [ui.text("\n".join([_verdict(sitting), *lines])), *rows])


def play_again(sitting: Sitting, label: str, style: ButtonStyle = ui.PRIMARY) -> ui.Component:
    saved, rules = sitting.saved, sitting.game.rules
    if isinstance(sitting.mode, Shared):
        return ui.button(label, actions.PLAY_TOGETHER(rules, saved.asked), style)
    return ui.button(label, actions.NEW_GAME(rules, saved.asked, saved.private), style)


def result_line(sitting: Sitting) -> str:
    saved, game = sitting.saved, sitting.game
    facts = [score_line(game.cost, saved.par), counted(game.undos, "undo"), duration(saved.seconds)]
    return " · ".join(facts + ["assisted"] * saved.assisted)


async def streak_lines(player: Player) -> list[str]:
    streak = await profile.streak(player)
    return [f"🔥 Streak: {counted(streak, 'day')}"] if streak else []


async def left_over_button(player: Player) -> ui.Component | None:
    left_over = await dailies.left_over(player)
    return ui.button("Yesterday's", actions.OWN_ATTEMPT(*left_over), ui.GOOD) if left_over else None


def _verdict(sitting: Sitting) -> str:
    saved, game = sitting.saved, sitting.game
    if not saved.won:
        return f"**You gave up** with {counted(game.position.cards_left, 'card')} to go."
    return f"### 🎉 {grade_of(game.cost, saved.par).headline}\n{result_line(sitting)}"


async def _own_best(sitting: Sitting) -> list[str]:
    saved, name = sitting.saved, sitting.game.rules.name
    if not saved.won or saved.par is None:
        return []
    best, over = await profile.earlier_best(sitting), saved.game.cost - saved.par
    if best is None:
        return [] if saved.assisted else [f"⭐ That is your first {name} win without help, and your best to beat."]
    if saved.assisted or over > best:
        return [f"-# Your best at {name} is {against_par(best, 0)}."]
    return [f"⭐ That {'equals' if over == best else 'beats'} your best at {name}, which was {against_par(best, 0)}."]


def _looking_back(sitting: Sitting) -> list[ui.Component]:
    if sitting.mode.secret_until:
        return []
    buttons = [ui.button("Review", actions.REVIEW(sitting)), ui.button("Replay", actions.REPLAY(sitting))]
    if sitting.saved.par is not None:
        buttons.append(ui.button("Par line", actions.PAR_LINE(sitting)))
    return buttons


def _after_lesson() -> tuple[list[str], list[ui.Component]]:
    lines = ["Those are all the rules. Today's Mini takes about two minutes, and starts your streak."]
    return lines, ui.rows([ui.button("Play today's Mini", actions.DAILY(MINI_WILDFLOWER), ui.PRIMARY)])


def _after_shared(sitting: Sitting, shared: Shared) -> tuple[list[str], list[ui.Component]]:
    names = [plain(mover.name) for mover in reversed(shared.movers) if mover.name][:MOST_CREDITED]
    if unnamed := len(shared.movers) - len(names):
        names.append(counted(unnamed, "other"))
    lines = [f"🤝 Played by {', '.join(names)}."] if names else []
    return lines, ui.rows([*_looking_back(sitting), play_again(sitting, "Play again")])


async def _after_match(sitting: Sitting, mode: InMatch) -> tuple[list[str], list[ui.Component]]:
    lines = [scorecard.verdict(await matches.scorecard(sitting.player.core, mode.match.id), sitting.player.id)]
    if mode.secret_until:
        lines.append(f"-# Its review and replays open when the {mode.match.kind} is over.")
    # Nothing redraws this message then, so it has the button already.
    looking_back = _looking_back(sitting) or [ui.button("Review", actions.REVIEW(sitting))]
    return lines, ui.rows([*looking_back, play_again(sitting, "Practice game", ui.PLAIN)])


async def _after_practice(sitting: Sitting) -> tuple[list[str], list[ui.Component]]:
    lines, buttons = await _own_best(sitting), [*_looking_back(sitting), play_again(sitting, "Play again")]
    if until := sitting.mode.secret_until:
        lines.append(f"-# Its review and replays open when the challenge closes, {ui.countdown(until)}.")
    if sitting.saved.won:
        buttons.append(ui.button("Challenge others", actions.CHALLENGE(sitting)))
        if best := await leaderboards.best_here(sitting):
            lines.append(f"-# Best in this server on this deal: {best.cost}, by {plain(best.name)}")
    return lines, ui.rows(buttons)


async def _after_daily(sitting: Sitting, daily: Daily) -> tuple[list[str], list[ui.Component]]:
    player, saved, rules = sitting.player, sitting.saved, sitting.game.rules
    lines = [*await _own_best(sitting), *await streak_lines(player)]
    buttons = [ui.button("Share", actions.SHARE(sitting), ui.PRIMARY)]
    if saved.outcome in UNRANKED:
        lines.append(UNRANKED[saved.outcome])
    if player.server:
        buttons.append(ui.button("Leaderboard", actions.LEADERBOARD(rules)))
        if daily.takes_entries and await dailies.is_missing_here(player, saved):
            buttons.append(ui.button("Add to this server", actions.ADD_TO_SERVER(sitting), ui.GOOD))
    elif daily.takes_entries and saved.outcome is Outcome.WON:
        lines.append("-# To add this result to a server's leaderboard, use `/solitaire daily` there.")
    if daily.secret_until:
        lines.append(f"-# The next daily, and this one's review and replay, open {ui.countdown(daily.secret_until)}.")
    buttons += _looking_back(sitting)
    if left_over := await left_over_button(player):
        lines.append("-# You can still finish yesterday's daily, for your streak.")
        buttons.append(left_over)
    others = [other for other in DAILY_GAMES if other != rules or not daily.is_open]
    more = [ui.button(f"Daily {other.name}", actions.DAILY(other)) for other in others]
    return lines, [*ui.rows([*buttons, play_again(sitting, "Practice game", ui.PLAIN)], 2), *ui.rows(more, 1)]
