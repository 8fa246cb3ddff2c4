"""What a tournament's buttons show to the player who taps them."""

from dataclasses import replace
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from bot.screens.game.board import VOICES
from bot.screens.game.presenting import new_message, present
from bot.screens.server.leaderboard import NOT_LISTED, POINTS, pager
from bot.screens.tournament import wording
from engine.results.scoring import ASSISTED, AT_PAR, LEAST
from language import tr
from play.game import acts
from play.match import matches
from play.match.matches import Round
from play.modes.tournament import RoundOpens
from play.offers import Act, Offer
from play.player import Player
from play.server import names
from play.tournament import rounds, standings
from play.tournament.standings import Attempt, Standings


async def play(player: Player, match_id: int) -> Reply:
    """A player who has no round to play is told why, above their standings."""
    match, _ = await standings.load_for(player, match_id)
    if round := await rounds.next_for(player, match):
        return await new_message(await rounds.play(player, match, round))
    scores = await standings.of(player.core, match.id, player.id)
    if not scores.is_open:
        player.core.signals.match_changed.announce(match.id)  # The message that offered Play may be out of date.
    if not (scores.is_open and scores.begun):
        return await _standings(player, scores)
    done = [tr("You have played every round that is open.")]
    if scores.coming:
        done.append(VOICES[False].say(RoundOpens(int(scores.coming.opens_at))))
    return (await _standings(player, scores)).headed(" ".join(done))


async def show_standings(player: Player, match_id: int, page: int = 0) -> Reply:
    await standings.load_for(player, match_id)
    return await _standings(player, await standings.of(player.core, match_id, player.id, page))


async def turn_page(player: Player, match_id: int, page: int) -> Reply:
    return replace(await show_standings(player, match_id, page), replace=True)


async def _standings(player: Player, scores: Standings) -> Reply:
    match, own = scores.match, scores.own
    # The winners are on the first page, so a later page does not say who they are.
    lines = [wording.heading(scores.plan), *([wording.state(scores)] if scores.is_open or not scores.page else [])]
    if match.is_cancelled:
        return note("\n".join(lines))
    lines += [wording.line(scores, standing) for standing in scores.lines]
    if await names.is_hidden(player):
        lines.append(f"{NOT_LISTED} {names.HIDDEN}")
    elif own and own not in scores.lines:
        lines += ["⋯", wording.line(scores, own)]
    elif scores.is_open and not scores.begun:
        lines.append(tr("Nobody needs to sign up. Come back and tap **Play** once it has started."))
    elif scores.is_open and not own:
        lines.append(tr("You have not played yet. Anyone can still join."))
    rule = tr(
        "A win in time earns {most} × par ÷ your moves, and at least {least} points. An assisted win earns {few}.",
        most=AT_PAR,
        least=LEAST,
        few=ASSISTED,
    )
    lines.append(f"-# {' '.join([*wording.legend(scores, scores.lines), rule])}")
    buttons = [ui.button(tr("Rounds"), actions.ROUNDS(match.id))]
    if await rounds.next_for(player, match):
        buttons.insert(0, ui.button(tr("Play"), actions.PLAY_ROUND(match.id, False), ui.PRIMARY))
    if scores.is_open and matches.may_end(player, match):  # The scoreboard, which also has this, may have been deleted.
        buttons.append(ui.button(tr("Manage"), actions.ASK_TO_END(match.id)))
    pages = pager(scores.page, scores.last_page, partial(actions.STANDINGS_PAGE, match.id))
    return Reply([ui.text("\n".join(lines)), *pages, ui.row(buttons)])


async def list_rounds(player: Player, match_id: int) -> Reply:
    await standings.load_for(player, match_id)
    scores, attempts = await standings.of(player.core, match_id), await standings.own_attempts(player, match_id)
    shown = scores.match.rounds if scores.is_open else scores.begun
    return Reply(
        [ui.text(wording.heading(scores.plan)), *(_round(scores, each, attempts.get(each.number)) for each in shown)]
    )


def _round(scores: Standings, round: Round, attempt: Attempt | None) -> ui.Part:
    name = tr("**Round {number}** · {game}", number=round.number, game=round.rules.name)
    if round not in scores.begun:
        # Note: It is said of a round. {when} is a date and a time, and may lie in the past.
        return ui.text(f"{name}\n-# " + tr("Open from {when}.", when=ui.local_time(int(round.opens_at))))
    is_over = scores.match.is_over(round, scores.now)
    if not attempt:
        outcome, label = tr("Not played"), tr("Play this deal") if is_over else tr("Play")
    elif attempt.is_over:
        outcome, label = POINTS(attempt.points or 0), tr("Review") if is_over else tr("My board")
    else:
        outcome, label = tr("Not finished"), tr("My board")
    words = f"{name}\n-# {outcome}"
    if is_over and not round.deal:
        return ui.text(words)
    return ui.section(words, ui.button(label, actions.OPEN_ROUND(scores.match.id, round.number)))


async def open_round(player: Player, match_id: int, number: int) -> Reply:
    """Shows the player's own game, or its review once that is open. A round that they missed is dealt as practice."""
    match, _ = await standings.load_for(player, match_id)
    if own := await matches.own_game(player, match.id, number):
        if own.saved.outcome and not own.mode.secret_until:
            return replace(await present(await acts.perform(own, Offer(Act.REVIEW))), replace=False)
        return await new_message(own)
    for round in match.open_rounds(player.core.calendar.now()):
        if round.number == number:
            return await new_message(await rounds.play(player, match, round))
    return await new_message(await matches.practise(player, match.id, number))
