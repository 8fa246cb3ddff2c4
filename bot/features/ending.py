"""The message of a finished game."""

from discord import ButtonStyle

from bot import ui
from bot.actions import action_id
from bot.features import board
from bot.services import Request
from data import players, results, standings
from data.games import Outcome, SavedGame
from engine.catalogue import DAILY_GAMES
from engine.scoring import streaks
from render.text import counted


async def finished(request: Request, saved: SavedGame) -> ui.Reply:
    lines, buttons = await (_after_daily if saved.day else _after_practice)(request, saved)
    return board.framed(
        saved, request.name, [ui.text("\n".join([_verdict(saved), *lines])), *ui.rows(buttons, 2 if saved.day else 3)]
    )


def play_again(saved: SavedGame, label: str, style: ButtonStyle = ui.PRIMARY) -> ui.Component:
    return ui.button(label, action_id("new", saved.game.rules.id, saved.difficulty or "", saved.private), style)


def result_line(saved: SavedGame) -> str:
    game = saved.game
    facts = [ui.against_par(game.cost, saved.par), counted(game.undos, "undo"), ui.duration(saved.seconds)]
    return " · ".join(facts + ["assisted"] * saved.assisted)


async def streak_lines(request: Request) -> list[str]:
    streak, _ = streaks(await players.dailies(request.db.read, request.player), await request.calendar.today())
    return [f"🔥 Streak: {counted(streak, 'day')}"] if streak else []


async def can_be_added(request: Request, saved: SavedGame) -> bool:
    """Whether this is a ranked win that is not on the board of the server that the player is in."""
    if saved.outcome is not Outcome.WON or not request.server:
        return False
    return not await results.is_entered(request.db.read, saved.id, request.server)


def _verdict(saved: SavedGame) -> str:
    if not saved.won:
        return f"**You gave up** with {counted(saved.game.position.cards_left, 'card')} to go."
    cost, par = saved.game.cost, saved.par
    cheer = "You won!" if par is None or cost > par else "You won, at par!" if cost == par else "You beat the solver!"
    return f"### 🎉 {cheer}\n{result_line(saved)}"


def _looking_back(saved: SavedGame) -> list[ui.Component]:
    buttons = [
        ui.button("Review", board.board_id(saved, "review")),
        ui.button("Replay", board.board_id(saved, "replay")),
    ]
    if saved.par is not None:
        buttons.append(ui.button("Par line", board.board_id(saved, "par-line")))
    return buttons


async def _after_practice(request: Request, saved: SavedGame) -> tuple[list[str], list[ui.Component]]:
    lines, buttons = [], [*_looking_back(saved), play_again(saved, "Play again")]
    if saved.won:
        buttons.append(ui.button("Challenge others", board.board_id(saved, "challenge")))
        game = saved.game
        if request.server and (
            best := await standings.best_score(request.db.read, request.server, game.rules.id, game.deal)
        ):
            lines.append(f"-# Best in this server on this deal: {best['cost']}, by {ui.plain(best['name'])}")
    return lines, buttons


async def _after_daily(request: Request, saved: SavedGame) -> tuple[list[str], list[ui.Component]]:
    rules, today = saved.game.rules, await request.calendar.today()
    lines, buttons = await streak_lines(request), [ui.button("Share", board.board_id(saved, "share"), ui.PRIMARY)]
    if saved.outcome is Outcome.LATE:
        lines.append("-# Won after its day closed: it keeps your streak, and is not ranked.")
    if request.server:
        buttons.append(ui.button("Leaderboard", action_id("top", rules.id)))
        if await can_be_added(request, saved):
            buttons.append(ui.button("Add to this server", board.board_id(saved, "enter"), ui.GOOD))
    elif saved.outcome is Outcome.WON:
        lines.append("-# To add this result to a server's leaderboard, use `/solitaire daily` there.")
    if saved.day == today:
        lines.append(f"-# The next daily, and this one's review and replay, open {request.calendar.countdown(today)}.")
    else:
        buttons += _looking_back(saved)
    others = [other for other in DAILY_GAMES if other != rules or saved.day != today]
    buttons += [ui.button(f"Daily {other.name}", action_id("daily", other.id)) for other in others]
    return lines, [*buttons, play_again(saved, "Practice game", ui.PLAIN)]
