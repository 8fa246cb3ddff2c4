"""A review's message, and the animations that it leads to."""

from dataclasses import replace
from datetime import date

from bot import ui
from bot.reply import Reply, waiting
from bot.screens.game import board, offers
from engine.rules.base import Rules
from language import tr
from play import profile
from play.answers import Slow
from play.game import review
from play.game.open_game import OpenGame
from play.game.screens import Finding, Recording, Reviewing
from play.offers import Offer
from play.player import Player
from render.replay import Replay
from render.scene import Scene


def reviewing(screen: Reviewing) -> Reply:
    opened, heading = screen.opened, tr("**Review: {title}**", title=screen.opened.title)
    parts: list[ui.Part] = [ui.text(f"{heading}\n{board.say(opened, screen.summary)}")]
    for finding in screen.findings:
        parts += _finding(opened, finding)
    if screen.more:
        parts.append(ui.text(board.say(opened, screen.more)))
    return Reply([*parts, *offers.rows(opened, [*map(Offer, screen.recordings)])])


async def past_par_line(player: Player, rules: Rules, day: date) -> Reply:
    return await watch(player, await review.past_par_line(player, rules, day))


async def past_best(player: Player, rules: Rules, day: date) -> Reply:
    return await watch(player, await review.past_best(player, rules, day))


async def watch(player: Player, recording: Recording, *, private: bool = True) -> Reply:
    caption, rules, deal, steps, par, is_praised = recording
    job = Replay(rules, deal, steps, par, (await profile.preferences(player)).four_colours, is_praised)

    async def show(gif: bytes) -> Reply:
        words = board.VOICES[False].say(caption) + (f"\n-# {job.note}" if job.note else "")
        return Reply([ui.text(words), ui.Picture(gif, job.description, "gif")])

    return waiting(tr("⏳ Drawing the replay…"), Slow(lambda: player.core.solver.ask(player.id, job)), show, private)


def _finding(opened: OpenGame, finding: Finding) -> list[ui.Part]:
    words, retry = ui.text(board.say(opened, finding.notice)), offers.rows(opened, [finding.retry])
    scene = Scene(opened.game.rules, finding.position, finding.moves_made, opened.saved.par, hint=finding.better)
    scene = replace(scene, named=finding.named, seats=finding.seats, four_colours=opened.preferences.four_colours)
    shown = board.show(scene, opened.preferences)
    if finding.is_worst:
        return [words, shown, *retry]
    # Three boards in words would pass Discord's limit on text.
    return [words, replace(shown, in_words=None), *retry] if isinstance(shown, ui.Picture) else [words, *retry]
