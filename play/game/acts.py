"""The one door into a game. Every button, typed move and drag comes through `perform`."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from engine.errors import Refusal
from engine.results.findings import Verdict
from engine.typed.notation import parked_elsewhere
from language import tr
from play import notices
from play.answers import Slow
from play.daily import dailies
from play.game import advice, onward, review, stuck, table, turns
from play.game.advice import Coaching, Hint
from play.game.open_game import OpenGame, Outdated, count_here, look_at, own_copy, unchanged
from play.game.screens import Board, Declined, Playing, Screen, Watching, ask, current, keep_hint
from play.game.starting import check_deal
from play.match import challenges
from play.notices import Choice, Notice, Question
from play.offers import Act, Drag, Offer
from play.server import sharing

Value = TypeVar("Value")
REACTION_SECONDS = 1  # Nobody can see another player's turn and decide to take it back sooner than this.
COACHING = {
    Verdict.WINNABLE: notices.COACH_WINNABLE,
    Verdict.LOST: notices.COACH_LOST,
    Verdict.UNKNOWN: notices.COACH_UNKNOWN,
}


async def perform(opened: OpenGame, offer: Offer) -> Screen:
    """Does what the player chose, and returns what to show them. A rule that says no raises a `Refusal`."""
    if offer.act is Act.TYPE:
        return await _type(opened, offer.text)
    if opened.is_everyones and offer.is_personal:
        opened = await own_copy(opened)
    return await _unless_stale(opened, offer)


async def private_copy(opened: OpenGame) -> Screen | None:
    """Returns a copy of a shared board for a player whose text board or coach the public one cannot show."""
    if not opened.is_everyones:
        return None
    own = await own_copy(opened)
    return await _after_turn(own) if own.preferences.text_board or own.is_coached else None


async def _type(opened: OpenGame, text: str) -> Screen:
    """Typed moves on a shared board are answered in private, and the public board changes where it is."""
    if opened.is_everyones:
        opened = await own_copy(opened)
    try:
        offer = turns.read_offer(opened, text)
        if opened.mode.counts_where_opened:
            await count_here(opened)
        return await _unless_stale(opened, offer)
    except Refusal as refusal:
        unplayed = tr("Nothing was played in **{title}**.", title=opened.title)
        raise Refusal(f"{refusal}\n-# {unplayed}") from None


async def _unless_stale(opened: OpenGame, offer: Offer) -> Screen:
    if not _is_stale(opened, offer):
        with suppress(Outdated):
            return await opened.mode.perform(opened, offer) or await _in_any_game(opened, offer)
        opened = await look_at(opened.player, opened.saved.id)
    return Declined(await current(opened), opened.mode.too_late)


def _is_stale(opened: OpenGame, offer: Offer) -> bool:
    saved, player = opened.saved, opened.player
    if not offer.needs_position:
        return False
    if saved.outcome or offer.revision not in (None, saved.revision):
        return True
    # Undo and Redo may not say which revision the player saw, so the time since another player's turn must tell.
    is_anothers_turn = player.core.last_to_act.get(saved.id, player.id) != player.id
    is_too_soon = abs(player.core.calendar.now() - saved.touched_at) < REACTION_SECONDS
    return offer.act in (Act.UNDO, Act.REDO) and is_anothers_turn and is_too_soon


async def _in_any_game(opened: OpenGame, offer: Offer) -> Screen:
    match offer.act:
        case Act.NEW:
            return await onward.choice_of_games(opened)
        case act if act in onward.ACTS:
            return await onward.go_on(opened, offer)
        case Act.REVIEW:
            return await review.review(opened)
        case Act.REPLAY:
            return Watching(await current(opened), await review.own_game(opened), is_own=True)
        case Act.PAR_LINE:
            return Watching(await current(opened), await review.par_line(opened), is_own=False)
        case Act.SHARE:
            return await sharing.share(opened)
        case Act.CHALLENGE:
            return await challenges.follow_win(opened)
        case Act.ADD_TO_SERVER:
            await dailies.add_to_server(opened)
    return await current(opened) if opened.saved.outcome else await _in_open_game(opened, offer)


async def _in_open_game(opened: OpenGame, offer: Offer) -> Screen:
    match offer.act:
        case Act.MOVE:
            line = table.line_for(opened.game, offer.move) if isinstance(offer.move, Drag) else offer.move
            return await _after_turn(await turns.play(opened, line))
        case Act.TYPE:
            played = await turns.type_moves(opened, offer.text)
            elsewhere = parked_elsewhere(opened.game, played.game, offer.text)
            return await _after_turn(played, notices.ParkedElsewhere(*elsewhere) if elsewhere else None)
        case Act.FINISH:
            return await _after_turn(await turns.finish(opened))
        case Act.UNDO:
            return await _after_turn(await turns.undo(opened))
        case Act.REDO:
            return await _after_turn(await turns.redo(opened))
        case Act.REWIND:
            return await _after_turn(await turns.rewind(opened, offer.turns), notices.REWOUND)
        case Act.GO_BACK:
            return await _when_ready(opened, notices.FINDING_WAY_BACK, await stuck.go_back(opened), _gone_back)
        case Act.RESTART | Act.GIVE_UP:
            return await _restart_or_give_up(opened, offer)
        case Act.HINT | Act.COACH if opened.saved.verdict is Verdict.LOST:
            pass  # An older message may still have the button.
        case Act.HINT:
            if not offer.confirmed and await advice.must_ask(opened):
                return await ask(opened, Question(notices.ASK_HINT, opened.mode.cost_of_help), offer)
            return await _when_ready(opened, notices.THINKING, await advice.hint(opened), _show_hint)
        case Act.COACH if offer.confirmed:
            return await _after_turn(await advice.set_coach(opened, on=True))
        case Act.COACH:
            advice.check_allowed(opened)
            return await ask(opened, Question(notices.ASK_COACH, opened.mode.cost_of_help), offer)
        case Act.STOP_COACH:
            return await _after_turn(await advice.set_coach(opened, on=False), notices.COACH_STOPPED)
    return await current(opened)


async def _after_turn(opened: OpenGame, notice: Notice | None = None) -> Screen:
    """The coach speaks, or else the `notice` is shown, unless the board has something more important to say."""
    board = await current(opened)
    if not isinstance(board, Playing) or board.marked or board.notice in (notices.STUCK, notices.DEAL_LOST):
        return board
    if not (opened.is_coached and opened.mode.has_coach):
        return board.saying(notice) if notice else board

    async def show(coaching: Coaching) -> Board:
        if coaching.verdict is Verdict.WINNABLE and notice and notices.outranks_all_clear(notice):
            return await _saying(coaching.opened, notice)
        return await _saying(coaching.opened, COACHING[coaching.verdict])

    return await _when_ready(opened, notices.COACH_THINKING, await advice.coach(opened), show)


async def _saying(opened: OpenGame, notice: Notice) -> Board:
    board = await current(opened)
    return board.saying(notice) if isinstance(board, Playing) else board


async def _when_ready(
    opened: OpenGame, meanwhile: Notice, value: Value | Slow[Value], show: Callable[[Value], Awaitable[Screen]]
) -> Screen:
    """The game stays playable while the solver works."""
    if not isinstance(value, Slow):
        return await show(value)

    async def later() -> Screen:
        try:
            return await show(await value.wait())
        except Outdated:
            return await current(await look_at(opened.player, opened.saved.id))

    board = await current(opened)
    return board.until(meanwhile, Slow(later)) if isinstance(board, Playing) else board


async def _restart_or_give_up(opened: OpenGame, offer: Offer) -> Screen:
    if not opened.may_end:
        raise Refusal(tr("Only whoever started this board, or a moderator, can restart or end it."))
    if offer.act is Act.GIVE_UP:
        if offer.confirmed:
            return await current(await turns.give_up(opened))
        return await ask(opened, Question(notices.ASK_GIVE_UP, opened.mode.cost_of_giving_up), offer)
    if offer.confirmed:
        return await _after_turn(await turns.rewind(opened, 0), notices.REWOUND)
    return await ask(opened, notices.AskRestart(opened.game.turns), offer)


async def _gone_back(opened: OpenGame) -> Screen:
    """The board names the move that came next, or the player would make it again."""
    board, game = await current(opened), opened.game
    if opened.saved.verdict is Verdict.WINNABLE and isinstance(board, Playing) and not board.marked:
        return board.saying(notices.WayBack(Choice(game, game.undone[0])))
    return await _after_turn(opened, notices.REWOUND)


async def _show_hint(hint: Hint) -> Screen:
    opened, solution, slip = hint.opened, hint.advice.solution, hint.advice.slip
    game, board = opened.game, await current(opened)
    if not isinstance(board, Playing):
        return board
    # A deal that was chosen by its number may still be waiting for its par.
    later = None if opened.saved.verdict else check_deal(opened).then(lambda _: _show_hint_again(hint))
    board = replace(board, later=later, is_awaited=False)
    if hint.decision:
        notice = notices.Hinted(Choice(game, hint.decision), game.cost + solution.cost)
        return keep_hint(replace(board, notice=notice, marked=hint.decision))
    if not slip:
        return keep_hint(board.saying(notices.HINT_LOST if solution.verdict is Verdict.LOST else notices.HINT_UNKNOWN))
    move = Choice(game.rewind(slip.turns), game.steps[slip.turns + 1])
    lost = (notices.LostBy if slip.proven else notices.LostAfter)(game.move_number(slip.turns), move)
    return keep_hint(replace(board, notice=lost, offers=(Offer(Act.REWIND, turns=slip.turns),)))


async def _show_hint_again(hint: Hint) -> Screen | None:
    with suppress(Outdated):
        return await _show_hint(replace(hint, opened=await unchanged(hint.opened)))
    return None
