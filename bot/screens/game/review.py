"""Looking back at a finished game: the review, retries and replays."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply, waiting
from bot.screens.game import board, starting
from engine.findings import Rating, Slip, Verdict
from engine.moves import Line
from engine.plans import as_steps
from engine.rules import Rules
from play import profile
from play.answers import Slow
from play.game import review as looking_back
from play.game.review import Review
from play.game.sitting import SavedGame, Sitting
from play.player import Player
from render import advice as words
from render.replay import Replay
from render.scene import Scene
from render.wording import score_line


async def review(sitting: Sitting) -> Reply:
    async def tell(found: Review) -> Reply:
        parts: list[ui.Part] = [ui.text(f"**Review of {sitting.title}**\n{_summary(sitting, found)}")]
        for slip in found.slips:
            parts += _show_slip(sitting, slip, is_costliest=slip is found.costliest)
        return Reply(parts)

    return waiting("Going over your game…", await looking_back.review(sitting), tell)


async def retry(sitting: Sitting, turns: int) -> Reply:
    copy = await looking_back.retry(sitting, turns)
    return await starting.new_message(copy, "-# A new game from that point. Your finished one stays as it was.")


async def replay(sitting: Sitting) -> Reply:
    player, saved = sitting.player, await looking_back.own_game(sitting)
    return replace(await _watch_game(player, saved, sitting.title, player.name), private=saved.private)


async def par_line(sitting: Sitting) -> Reply:
    return await _watch_par(sitting.player, sitting.game.rules, await looking_back.par_line(sitting))


async def past_par_line(player: Player, rules: Rules, day: date) -> Reply:
    return await _watch_par(player, rules, await looking_back.past_par_line(player, rules, day))


async def past_best(player: Player, rules: Rules, day: date) -> Reply:
    saved, name = await looking_back.past_best(player, rules, day)
    return await _watch_game(player, saved, rules.name, name)


async def _watch_game(player: Player, saved: SavedGame, title: str, name: str) -> Reply:
    game = saved.game
    outcome = score_line(game.cost, saved.par) if saved.won else "Given up"
    caption = f"**{title}**, played by {plain(name)}\n-# {outcome}{' · assisted' * saved.assisted}"
    return await _animate(player, caption, game.rules, game.deal, game.steps, saved.par)


async def _watch_par(player: Player, rules: Rules, rating: Rating) -> Reply:
    quality = "proven best" if rating.solution.optimal else "the best that the solver found"
    caption, steps = (
        f"**{rules.name}**: par {rating.par}, {quality}",
        as_steps(rules, rating.deal, rating.solution.line),
    )
    return await _animate(player, caption, rules, rating.deal, steps, rating.par)


async def _animate(
    player: Player, caption: str, rules: Rules, deal: int, steps: Sequence[Line], par: int | None
) -> Reply:
    job = Replay(rules, deal, steps, par, (await profile.preferences(player)).four_colours)

    async def show(gif: bytes) -> Reply:
        return Reply(
            [ui.text(f"{caption}\n-# {job.note}" if job.note else caption), ui.Picture(gif, job.description, "gif")]
        )

    return waiting("Drawing the replay…", Slow(lambda: player.core.solver.ask(player.id, job)), show)


def _summary(sitting: Sitting, found: Review) -> str:
    game, rating = sitting.game, found.rating
    if not sitting.saved.won:
        if rating and rating.solution.verdict is Verdict.LOST:
            return "This deal cannot be won, so no move of yours lost it."
        blameless = "" if any(slip.extra_cost is None for slip in found.slips) else " I found no move that lost it."
        return f"You gave up at a score of {game.cost}.{blameless}"
    score = f"{score_line(game.cost, sitting.saved.par)}."
    if rating and rating.solution.optimal and game.cost == rating.par:
        return f"{score} That is perfect: no lower score is possible."
    return score if found.slips else f"{score} I found no single move that cost you."


def _show_slip(sitting: Sitting, slip: Slip, *, is_costliest: bool) -> list[ui.Part]:
    before, preferences = sitting.game.rewind(slip.turns), sitting.preferences
    blame = f"Your {words.turn_name(sitting.game, slip)}, {words.effect(slip)}."
    advice = ui.text(f"{blame} {words.remedy(sitting.game, slip)}")
    again = ui.rows([ui.button(f"Retry from turn {slip.turns + 1}", actions.RETRY(sitting, slip.turns))])
    marked = () if slip.twin or (slip.came_next and slip.needless) else slip.instead  # only a move that the words name
    position = before.position.after(slip.lead_in)
    scene = Scene(before.rules, position, before.cost, sitting.saved.par, (), marked, preferences.four_colours)
    shown = board.show(scene, preferences)
    if is_costliest:
        return [advice, shown, *again]
    # Three boards in words would pass Discord's limit on text.
    return [advice, replace(shown, in_words=None), *again] if isinstance(shown, ui.Picture) else [advice, *again]
