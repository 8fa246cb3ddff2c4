"""Looking back at a finished game: the review, retries and replays."""

from dataclasses import replace
from datetime import date

from bot import ui
from bot.names import plain
from bot.reply import Reply, waiting
from bot.screens.game import board, offers
from engine.results.findings import Rating
from engine.rules.base import Rules
from engine.rules.plans import as_steps
from language import Phrase, tr
from play import profile
from play.answers import Slow
from play.game import acts, ending
from play.game import review as looking_back
from play.game.open_game import OpenGame, SavedGame
from play.game.review import Finding, Review
from play.notices import Say
from play.offers import Act, Offer
from play.player import Player
from render.replay import Replay
from render.scene import Scene
from render.wording import ASSISTED, score_line

PROVEN_PAR = Phrase("**{game}**: par {par}, proven best")
FOUND_PAR = Phrase("**{game}**: par {par}, the best that the solver found")


async def review(opened: OpenGame) -> Reply:
    async def tell(found: Review) -> Reply:
        heading = tr("**Review: {title}**", title=opened.title)
        parts: list[ui.Part] = [ui.text(f"{heading}\n{board.say(opened, found.summary)}")]
        for finding in found.findings:
            parts += _show(opened, finding)
        return Reply([*parts, *offers.rows(opened, ending.replays(opened))])

    return waiting(tr("Going over your game…"), await looking_back.review(opened), tell)


async def retry(opened: OpenGame, turns: int) -> Reply:
    return await board.new_message(await acts.go_on(opened, Offer(Act.RETRY, turns)))


async def replay(opened: OpenGame) -> Reply:
    saved, players = await looking_back.own_game(opened), await ending.played_by(opened)
    caption = board.say(opened, Say.REPLAY_OF(title=opened.title, names=players or [""]))
    reply = await _watch_game(opened.player, saved, caption, is_praised=opened.par_to_grade_by is not None)
    return replace(reply, private=opened.is_private)


async def par_line(opened: OpenGame) -> Reply:
    return await _watch_par(opened.player, opened.game.rules, await looking_back.par_line(opened))


async def past_par_line(player: Player, rules: Rules, day: date) -> Reply:
    return await _watch_par(player, rules, await looking_back.past_par_line(player, rules, day))


async def past_best(player: Player, rules: Rules, day: date) -> Reply:
    saved, name = await looking_back.past_best(player, rules, day)
    caption = tr("**{game}**, played by {name}", game=rules.name, name=plain(name))
    return await _watch_game(player, saved, caption, is_praised=True)


async def _watch_game(player: Player, saved: SavedGame, caption: str, *, is_praised: bool) -> Reply:
    game = saved.game
    outcome = score_line(game.cost, saved.par) if saved.won else tr("Given up")
    caption += f"\n-# {outcome} · {ASSISTED}" if saved.assisted else f"\n-# {outcome}"
    return await _animate(player, caption, Replay(game.rules, game.deal, game.steps, saved.par, is_praised=is_praised))


async def _watch_par(player: Player, rules: Rules, rating: Rating) -> Reply:
    caption = PROVEN_PAR if rating.solution.optimal else FOUND_PAR
    job = Replay(rules, rating.deal, as_steps(rules, rating.deal, rating.solution.line), rating.par)
    return await _animate(player, caption(game=rules.name, par=rating.par), job)


async def _animate(player: Player, caption: str, job: Replay) -> Reply:
    job = replace(job, four_colours=(await profile.preferences(player)).four_colours)

    async def show(gif: bytes) -> Reply:
        words = f"{caption}\n-# {job.note}" if job.note else caption
        return Reply([ui.text(words), ui.Picture(gif, job.description, "gif")])

    return waiting(tr("Drawing the replay…"), Slow(lambda: player.core.solver.ask(player.id, job)), show)


def _show(opened: OpenGame, finding: Finding) -> list[ui.Part]:
    words, again = ui.text(board.say(opened, finding.notice)), offers.rows(opened, [finding.retry])
    scene = Scene(opened.game.rules, finding.position, finding.cost, opened.saved.par, hint=finding.marked)
    shown = board.show(
        replace(scene, named=finding.named, four_colours=opened.preferences.four_colours), opened.preferences
    )
    if finding.is_costliest:
        return [words, shown, *again]
    # Three boards in words would pass Discord's limit on text.
    return [words, replace(shown, in_words=None), *again] if isinstance(shown, ui.Picture) else [words, *again]
