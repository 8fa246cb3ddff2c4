"""Doing what a player has chosen. Every tap in chat and every request from the table comes through `perform`."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from engine.errors import Refusal
from engine.results.findings import Verdict
from language import tr
from play.answers import Slow, Unconfirmed
from play.daily import dailies
from play.game import advice, lessons, review, standing, starting, stuck, table, turns
from play.game.advice import Coaching, Hint
from play.game.modes import InPuzzle, Lesson
from play.game.open_game import OpenGame, Outdated, bring_here, look_at, own_copy, unchanged
from play.game.situation import Situation
from play.notices import Notice, Say
from play.offers import TO_ANOTHER_GAME, Act, Drag, Offer
from play.puzzle import attempts, choosing

Value = TypeVar("Value")
REACTION_SECONDS = 1  # nobody sees another's turn on a shared board and takes it back sooner
COACHING = {Verdict.WINNABLE: Say.COACH_WINNABLE, Verdict.LOST: Say.COACH_LOST, Verdict.UNKNOWN: Say.COACH_UNKNOWN}


async def perform(opened: OpenGame, offer: Offer, seen: int | None = None) -> Situation:
    """`seen` is the revision that the player had before them, if that is known."""
    if not _is_stale(opened, offer, seen):
        with suppress(Outdated):
            return await _perform(opened, offer)
        opened = await look_at(opened.player, opened.saved.id)
    return (await standing.of(opened)).saying(Say.STALE())


async def after_turn(opened: OpenGame, notice: Notice | None = None) -> Situation:
    """The coach speaks, or else the `notice`, unless the game has something weightier to say."""
    situation = await standing.of(opened)
    is_guided = situation.marked or isinstance(opened.mode, InPuzzle)
    if situation.ending or is_guided or situation.notice in (Say.STUCK(), Say.DEAL_LOST()):
        return situation
    if not opened.is_coached:
        return situation.saying(notice) if notice else situation

    async def tell(coaching: Coaching) -> Situation:
        return (await standing.of(coaching.opened)).saying(COACHING[coaching.verdict]())

    return await _when_ready(opened, Say.COACH_THINKING(), await advice.coach(opened), tell)


async def aside(opened: OpenGame) -> Situation | None:
    """A copy of a shared board for one whose text board or coach it cannot show."""
    if not opened.is_everyones:
        return None
    own = await own_copy(opened)
    return await after_turn(own) if own.preferences.text_board or own.is_coached else None


async def go_on(opened: OpenGame, offer: Offer) -> Situation | Slow[Situation]:
    """To another game."""
    begun = await _begin(opened, offer)
    if isinstance(begun, Slow):
        return begun.then(standing.of)
    situation = await standing.of(begun)
    return situation.saying(Say.RETRYING()) if offer.act is Act.RETRY and not situation.later else situation


def _is_stale(opened: OpenGame, offer: Offer, seen: int | None) -> bool:
    saved, player = opened.saved, opened.player
    if not offer.needs_position:
        return False
    if saved.outcome or seen not in (None, saved.revision):
        return True
    # Discord says what the message holds now, which may not have reached this player's screen.
    is_anothers_turn = opened.is_everyones and player.core.last_to_act.get(saved.id, player.id) != player.id
    is_too_soon = abs(player.core.calendar.now() - saved.touched_at) < REACTION_SECONDS
    return offer.act in (Act.UNDO, Act.REDO) and is_anothers_turn and is_too_soon


async def _perform(opened: OpenGame, offer: Offer) -> Situation:
    if offer.act in TO_ANOTHER_GAME:
        onward = await go_on(opened, offer)
        return (await standing.of(opened)).until(Say.DEALING(), onward) if isinstance(onward, Slow) else onward
    if offer.act is Act.REVIEW:
        return await _review(opened)
    if opened.saved.outcome:
        return await standing.of(opened)
    if isinstance(opened.mode, InPuzzle) and offer.act not in (Act.MOVE, Act.UNDO, Act.REDO):
        return await _in_puzzle(opened, opened.mode, offer)
    match offer.act:
        case Act.MOVE:
            move = offer.move
            line = table.line_for(opened.game, move) if isinstance(move, Drag) else move
            return await after_turn(await turns.play(opened, line))
        case Act.FINISH:
            return await after_turn(await turns.finish(opened))
        case Act.UNDO:
            return await after_turn(await turns.undo(opened))
        case Act.REDO:
            return await after_turn(await turns.redo(opened))
        case Act.REWIND:
            return await after_turn(await turns.rewind(opened, offer.turns), Say.REWOUND())
        case Act.GO_BACK:
            return await _when_ready(opened, Say.FINDING_WAY_BACK(), await stuck.go_back(opened), _gone_back)
        case Act.RESTART | Act.GIVE_UP:
            return await _end(opened, offer)
        case Act.HINT:
            return await _hint(opened, offer)
        case Act.COACH if offer.confirmed:
            return await after_turn(await advice.set_coach(opened, on=True))
        case Act.COACH:
            advice.check_allowed(opened)
            return await _ask(opened, Say.ASK_COACH(cost=opened.mode.cost_of_help()), offer)
        case Act.STOP_COACH:
            return await after_turn(await advice.set_coach(opened, on=False), Say.COACH_STOPPED())
    return await standing.of(opened)


async def _in_puzzle(opened: OpenGame, mode: InPuzzle, offer: Offer) -> Situation:
    if offer.act is Act.HINT:
        if mode.attempt.solved is None and not offer.confirmed:
            return await _ask(opened, Say.ASK_HINT(cost=mode.cost_of_help()), offer)
        return await attempts.hint(opened, mode)
    if offer.act in (Act.TRY_AGAIN, Act.SHOW_ME):
        opened = await attempts.set_guided(opened, mode, on=offer.act is Act.SHOW_ME)
        if opened.game.turns:
            opened = await turns.rewind(opened, 0)
    return await standing.of(opened)


async def _begin(opened: OpenGame, offer: Offer) -> OpenGame | Slow[OpenGame]:
    player, rules = opened.player, opened.game.rules
    match offer.act:
        case Act.RETRY:
            return await review.retry(opened, offer.turns)
        case Act.PUZZLE:
            return await choosing.next_puzzle(player, offer.rules, leaving=opened.saved.id)
        case Act.LESSON:
            return await lessons.begin(player, rules)
        case Act.DAILY:
            return await dailies.attempt(player, offer.rules or await dailies.next_after(opened))
        case Act.YESTERDAY:
            if not (saved := await dailies.left_over(player)):
                raise Refusal(tr("Your streak does not depend on any unfinished daily."))
            return await bring_here(player, saved.id)
    return await starting.start(player, starting.NewGame(rules, opened.saved.asked, opened.saved.private), None)


async def _when_ready(
    opened: OpenGame, meanwhile: Notice, value: Value | Slow[Value], then: Callable[[Value], Awaitable[Situation]]
) -> Situation:
    """The game stays playable while the solver works."""
    if not isinstance(value, Slow):
        return await then(value)

    async def later() -> Situation:
        try:
            return await then(await value.wait())
        except Outdated:
            return await standing.of(await look_at(opened.player, opened.saved.id))

    return (await standing.of(opened)).until(meanwhile, Slow(later))


async def _ask(opened: OpenGame, question: Notice, offer: Offer) -> Situation:
    yes = offer._replace(confirmed=True)
    return replace(await standing.of(opened), question=question, offers=(yes,), later=None)


async def _end(opened: OpenGame, offer: Offer) -> Situation:
    """Restart or give up."""
    if not opened.may_end:
        raise Refusal(tr("Only whoever started this board, or a moderator, can restart or end it."))
    if offer.act is Act.GIVE_UP:
        if offer.confirmed:
            return await standing.of(await turns.give_up(opened))
        return await _ask(opened, Say.ASK_GIVE_UP(cost=opened.mode.cost_of_giving_up()), offer)
    if offer.confirmed:
        return await after_turn(await turns.rewind(opened, 0), Say.REWOUND())
    return await _ask(opened, Say.ASK_RESTART(count=opened.game.turns), offer)


async def _gone_back(opened: OpenGame) -> Situation:
    """Without word of the move that came next, a player would make it again."""
    game = opened.game
    if opened.saved.verdict is not Verdict.WINNABLE or isinstance(opened.mode, Lesson):
        return await after_turn(opened, Say.REWOUND())
    return (await standing.of(opened)).saying(Say.WAY_BACK(move=(game, game.undone[0])))


async def _hint(opened: OpenGame, offer: Offer) -> Situation:
    if opened.saved.verdict is Verdict.LOST:
        return await standing.of(opened)
    try:
        found = await advice.hint(opened, confirmed=offer.confirmed)
    except Unconfirmed:
        return await _ask(opened, Say.ASK_HINT(cost=opened.mode.cost_of_help()), offer)
    return await _when_ready(opened, Say.THINKING(), found, _tell)


async def _tell(hint: Hint) -> Situation:
    game, solution, slip = hint.opened.game, hint.advice.solution, hint.advice.slip
    later = None if hint.opened.saved.verdict else starting.check_deal(hint.opened).then(lambda _: _tell_again(hint))
    situation = replace(await standing.of(hint.opened), later=later, is_awaited=False)
    if hint.decision:
        notice = Say.HINT(move=(game, hint.decision), score=game.cost + solution.cost)
        offers = tuple(offer for offer in situation.offers if offer.act is not Act.LESSON)  # the hint stands out alone
        return replace(situation, notice=notice, marked=hint.decision, offers=offers)
    if slip:
        kind = Say.HINT_LOST_BY if slip.proven else Say.HINT_LOST_AFTER
        notice = kind(turn=slip.turns + 1, move=(game.rewind(slip.turns), game.steps[slip.turns + 1]))
        return replace(situation, notice=notice, offers=(Offer(Act.REWIND, slip.turns),))
    return situation.saying(Say.HINT_LOST() if solution.verdict is Verdict.LOST else Say.HINT_UNKNOWN())


async def _tell_again(hint: Hint) -> Situation | None:
    """With the par that the deal's check has found meanwhile."""
    with suppress(Outdated):
        return await _tell(replace(hint, opened=await unchanged(hint.opened)))
    return None


async def _review(opened: OpenGame) -> Situation:
    going_over, situation = await review.review(opened), await standing.of(opened)

    async def later() -> Situation:
        return replace(situation, review=await going_over.wait())

    return situation.until(Say.REVIEWING(), Slow(later))
