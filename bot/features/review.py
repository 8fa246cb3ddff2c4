"""Looking back at a finished game: the review, retries and replays."""

from collections.abc import Sequence
from dataclasses import replace

from bot import ui
from bot.actions import number
from bot.features import board, starting
from bot.features.table import on_board
from bot.services import Request
from data import deals, games, players
from data.games import SavedGame
from engine.errors import Refusal
from engine.findings import Rating, Slip, Verdict
from engine.moves import Line, cost_of
from engine.plans import as_steps, next_decision
from engine.rules import Rules
from render import text
from render.scene import Scene

REVIEW_SECONDS = 3


@on_board("review", finished=True)
async def review(request: Request, saved: SavedGame) -> ui.Reply:
    rating = await _open_rating(request, saved)

    async def work() -> ui.Reply:
        par_line = rating.solution.line if rating else ()
        slips = await request.solver.review(request.player, saved.game, REVIEW_SECONDS, par_line)
        parts: list[ui.Part] = [ui.text(f"**Review of {board.title(saved)}**\n{_summary(saved, rating, slips)}")]
        # Three text boards would pass Discord's limit on text.
        for slip in slips[: 1 if saved.preferences.text_board else None]:
            parts += _show_slip(saved, slip)
        return ui.Reply(parts)

    return ui.waiting("Going over your game…", work)


@on_board("retry", number, finished=True)
async def retry(request: Request, saved: SavedGame, turns: int) -> ui.Reply:
    await _open_rating(request, saved)
    async with request.db.transaction() as sql:
        await starting.check_pace(request, sql)
        game, now = saved.game.rewind(turns), request.calendar.now()
        copy = await games.create(sql, request.player, game, now, private=saved.private, assisted=True)
    return starting.new_message(request, copy, "-# A new game from that point. Your finished one stays as it was.")


@on_board("replay", finished=True)
async def replay(request: Request, saved: SavedGame) -> ui.Reply:
    await _open_rating(request, saved)
    return replace(watch_game(request, saved, request.name), private=saved.private)


@on_board("par-line", finished=True)
async def par_line(request: Request, saved: SavedGame) -> ui.Reply:
    return watch_par(request, saved.game.rules, await _open_rating(request, saved))


def watch_game(request: Request, saved: SavedGame, name: str) -> ui.Reply:
    game = saved.game
    outcome = ui.against_par(game.cost, saved.par) if saved.won else "Given up"
    caption = f"**{board.title(saved)}**, played by {ui.plain(name)}\n-# {outcome}{' · assisted' * saved.assisted}"
    return _animate(request, caption, game.rules, game.deal, game.steps, saved.par)


def watch_par(request: Request, rules: Rules, rating: Rating | None) -> ui.Reply:
    if not rating or rating.par is None:
        raise Refusal("I know of no way to win this deal.")
    quality = "proven best" if rating.solution.optimal else "the best that the solver found"
    steps = as_steps(rules, rating.deal, rating.solution.line)
    return _animate(request, f"**{rules.name}**: par {rating.par}, {quality}", rules, rating.deal, steps, rating.par)


def _animate(
    request: Request, caption: str, rules: Rules, deal: int, steps: Sequence[Line], par: int | None
) -> ui.Reply:
    async def work() -> ui.Reply:
        preferences = await players.preferences(request.db.read, request.player)
        gif = await request.solver.draw_replay(request.player, rules, deal, steps, par, preferences.four_colours)
        alt = f"An animation of a game of {rules.name}, move by move, to a score of {sum(map(cost_of, steps))}."
        return ui.Reply([ui.text(caption), ui.Picture(gif, alt, "gif")])

    return ui.waiting("Drawing the replay…", work)


async def _open_rating(request: Request, saved: SavedGame) -> Rating | None:
    """The deal's rating. Everything here asks for it first, because it is refused while a daily is open."""
    if saved.day and saved.day >= await request.calendar.today():
        raise Refusal(f"Reviews and replays of a daily open when it closes, {request.calendar.countdown(saved.day)}.")
    return await deals.rating(request.db.read, saved.game.rules.id, saved.game.deal)


def _summary(saved: SavedGame, rating: Rating | None, slips: list[Slip]) -> str:
    game = saved.game
    if not saved.won:
        if rating and rating.solution.verdict is Verdict.LOST:
            return "This deal cannot be won, so no move of yours lost it."
        blameless = "" if any(slip.extra_cost is None for slip in slips) else " I found no move that lost it."
        return f"You gave up at a score of {game.cost}.{blameless}"
    score = f"{ui.against_par(game.cost, saved.par)}."
    if rating and rating.solution.optimal and game.cost == rating.par:
        return f"{score} That is perfect: no lower score is possible."
    return score if slips else f"{score} I found no single move that cost you."


def _show_slip(saved: SavedGame, slip: Slip) -> list[ui.Part]:
    before = saved.game.rewind(slip.turns)
    better = next_decision(before.rules, before.position, slip.better.line)
    if slip.extra_cost is None:
        effect = "lost the game" if slip.proven else "is where I last know of a win"
    else:
        effect = f"cost you {slip.extra_cost}" if slip.proven else f"seems to have cost you {slip.extra_cost}"
    advice = (
        f"Your {board.turn_name(saved.game, slip.turns)}, {effect}. "
        f"**{text.label(before.rules, before.position, better)}** wins "
        f"with a score of {before.cost + slip.better.cost}."
    )
    scene = Scene(before.rules, before.position, before.cost, saved.par, (), better, saved.preferences.four_colours)
    again = ui.button(f"Retry from turn {slip.turns + 1}", board.board_id(saved, "retry", slip.turns))
    return [ui.text(advice), board.show(scene, saved.preferences), *ui.rows([again])]
