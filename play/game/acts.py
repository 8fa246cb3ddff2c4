"""Doing what a player has chosen. Every tap in chat and every request from the table comes through `perform`."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from engine.errors import Refusal
from engine.findings import Verdict
from language import tr
from play.answers import Slow, Unconfirmed
from play.daily import dailies
from play.game import advice, lessons, review, standing, starting, stuck, table, turns
from play.game.advice import Coaching, Hint
from play.game.modes import InPuzzle, Lesson
from play.game.sitting import Outdated, Sitting, bring_here, look_at, own_copy, unchanged
from play.game.situation import Situation
from play.notices import Notice, Say
from play.offers import TO_ANOTHER_GAME, Act, Drag, Offer
from play.puzzle import attempts, choosing

Value = TypeVar("Value")
REACTION_SECONDS = 1  # nobody sees another's turn on a shared board and takes it back sooner
COACHING = {Verdict.WINNABLE: Say.COACH_WINNABLE, Verdict.LOST: Say.COACH_LOST, Verdict.UNKNOWN: Say.COACH_UNKNOWN}


async def perform(sitting: Sitting, offer: Offer, seen: int | None = None) -> Situation:
    """`seen` is the revision that the player had before them, if that is known."""
    if not _is_stale(sitting, offer, seen):
        with suppress(Outdated):
            return await _perform(sitting, offer)
        sitting = await look_at(sitting.player, sitting.saved.id)
    return (await standing.of(sitting)).saying(Say.STALE())


async def after_turn(sitting: Sitting, notice: Notice | None = None) -> Situation:
    """The coach speaks, or else the `notice`, unless the game has something weightier to say."""
    situation = await standing.of(sitting)
    is_guided = situation.marked or isinstance(sitting.mode, InPuzzle)
    if situation.ending or is_guided or situation.notice in (Say.STUCK(), Say.DEAL_LOST()):
        return situation
    if not sitting.is_coached:
        return situation.saying(notice) if notice else situation

    async def tell(coaching: Coaching) -> Situation:
        return (await standing.of(coaching.sitting)).saying(COACHING[coaching.verdict]())

    return await _when_ready(sitting, Say.COACH_THINKING(), await advice.coach(sitting), tell)


async def aside(sitting: Sitting) -> Situation | None:
    """A copy of a shared board for one whose text board or coach it cannot show."""
    if not sitting.is_everyones:
        return None
    own = await own_copy(sitting)
    return await after_turn(own) if own.preferences.text_board or own.is_coached else None


async def go_on(sitting: Sitting, offer: Offer) -> Situation | Slow[Situation]:
    """To another game."""
    begun = await _begin(sitting, offer)
    if isinstance(begun, Slow):
        return begun.then(standing.of)
    situation = await standing.of(begun)
    return situation.saying(Say.RETRYING()) if offer.act is Act.RETRY and not situation.later else situation


def _is_stale(sitting: Sitting, offer: Offer, seen: int | None) -> bool:
    saved, player = sitting.saved, sitting.player
    if not offer.needs_position:
        return False
    if saved.outcome or seen not in (None, saved.revision):
        return True
    # Discord says what the message holds now, which may not have reached this player's screen.
    is_anothers_turn = sitting.is_everyones and player.core.last_to_act.get(saved.id, player.id) != player.id
    is_too_soon = abs(player.core.calendar.now() - saved.touched_at) < REACTION_SECONDS
    return offer.act in (Act.UNDO, Act.REDO) and is_anothers_turn and is_too_soon


async def _perform(sitting: Sitting, offer: Offer) -> Situation:
    if offer.act in TO_ANOTHER_GAME:
        onward = await go_on(sitting, offer)
        return (await standing.of(sitting)).until(Say.DEALING(), onward) if isinstance(onward, Slow) else onward
    if offer.act is Act.REVIEW:
        return await _review(sitting)
    if sitting.saved.outcome:
        return await standing.of(sitting)
    if isinstance(sitting.mode, InPuzzle) and offer.act not in (Act.MOVE, Act.UNDO, Act.REDO):
        return await _in_puzzle(sitting, sitting.mode, offer)
    match offer.act:
        case Act.MOVE:
            move = offer.move
            line = table.line_for(sitting.game, move) if isinstance(move, Drag) else move
            return await after_turn(await turns.play(sitting, line))
        case Act.FINISH:
            return await after_turn(await turns.finish(sitting))
        case Act.UNDO:
            return await after_turn(await turns.undo(sitting))
        case Act.REDO:
            return await after_turn(await turns.redo(sitting))
        case Act.REWIND:
            return await after_turn(await turns.rewind(sitting, offer.turns), Say.REWOUND())
        case Act.GO_BACK:
            return await _when_ready(sitting, Say.FINDING_WAY_BACK(), await stuck.go_back(sitting), _gone_back)
        case Act.RESTART | Act.GIVE_UP:
            return await _end(sitting, offer)
        case Act.HINT:
            return await _hint(sitting, offer)
        case Act.COACH if offer.confirmed:
            return await after_turn(await advice.set_coach(sitting, on=True))
        case Act.COACH:
            advice.check_allowed(sitting)
            return await _ask(sitting, Say.ASK_COACH(cost=sitting.mode.cost_of_help()), offer)
        case Act.STOP_COACH:
            return await after_turn(await advice.set_coach(sitting, on=False), Say.COACH_STOPPED())
    return await standing.of(sitting)


async def _in_puzzle(sitting: Sitting, mode: InPuzzle, offer: Offer) -> Situation:
    if offer.act is Act.HINT:
        if mode.attempt.solved is None and not offer.confirmed:
            return await _ask(sitting, Say.ASK_HINT(cost=mode.cost_of_help()), offer)
        return await attempts.hint(sitting, mode)
    if offer.act in (Act.TRY_AGAIN, Act.SHOW_ME):
        sitting = await attempts.set_guided(sitting, mode, on=offer.act is Act.SHOW_ME)
        if sitting.game.turns:
            sitting = await turns.rewind(sitting, 0)
    return await standing.of(sitting)


async def _begin(sitting: Sitting, offer: Offer) -> Sitting | Slow[Sitting]:
    player, rules = sitting.player, sitting.game.rules
    match offer.act:
        case Act.RETRY:
            return await review.retry(sitting, offer.turns)
        case Act.PUZZLE:
            return await choosing.next_puzzle(player, offer.rules, leaving=sitting.saved.id)
        case Act.LESSON:
            return await lessons.begin(player, rules)
        case Act.DAILY:
            return await dailies.attempt(player, offer.rules or await dailies.next_after(sitting))
        case Act.YESTERDAY:
            if not (saved := await dailies.left_over(player)):
                raise Refusal(tr("Your streak does not depend on any unfinished daily."))
            return await bring_here(player, saved.id)
    return await starting.start(player, starting.NewGame(rules, sitting.saved.asked, sitting.saved.private), None)


async def _when_ready(
    sitting: Sitting, meanwhile: Notice, value: Value | Slow[Value], then: Callable[[Value], Awaitable[Situation]]
) -> Situation:
    """The game stays playable while the solver works."""
    if not isinstance(value, Slow):
        return await then(value)

    async def later() -> Situation:
        try:
            return await then(await value.wait())
        except Outdated:
            return await standing.of(await look_at(sitting.player, sitting.saved.id))

    return (await standing.of(sitting)).until(meanwhile, Slow(later))


async def _ask(sitting: Sitting, question: Notice, offer: Offer) -> Situation:
    yes = offer._replace(confirmed=True)
    return replace(await standing.of(sitting), question=question, offers=(yes,), later=None)


async def _end(sitting: Sitting, offer: Offer) -> Situation:
    """Restart or give up."""
    if not sitting.may_end:
        raise Refusal(tr("Only whoever started this board, or a moderator, can restart or end it."))
    if offer.act is Act.GIVE_UP:
        if offer.confirmed:
            return await standing.of(await turns.give_up(sitting))
        return await _ask(sitting, Say.ASK_GIVE_UP(cost=sitting.mode.cost_of_giving_up()), offer)
    if offer.confirmed:
        return await after_turn(await turns.rewind(sitting, 0), Say.REWOUND())
    return await _ask(sitting, Say.ASK_RESTART(count=sitting.game.turns), offer)


async def _gone_back(sitting: Sitting) -> Situation:
    """Without word of the move that came next, a player would make it again."""
    game = sitting.game
    if sitting.saved.verdict is not Verdict.WINNABLE or isinstance(sitting.mode, Lesson):
        return await after_turn(sitting, Say.REWOUND())
    return (await standing.of(sitting)).saying(Say.WAY_BACK(move=(game, game.undone[0])))


async def _hint(sitting: Sitting, offer: Offer) -> Situation:
    if sitting.saved.verdict is Verdict.LOST:
        return await standing.of(sitting)
    try:
        found = await advice.hint(sitting, confirmed=offer.confirmed)
    except Unconfirmed:
        return await _ask(sitting, Say.ASK_HINT(cost=sitting.mode.cost_of_help()), offer)
    return await _when_ready(sitting, Say.THINKING(), found, _tell)


async def _tell(hint: Hint) -> Situation:
    game, solution, slip = hint.sitting.game, hint.advice.solution, hint.advice.slip
    later = None if hint.sitting.saved.verdict else starting.check_deal(hint.sitting).then(lambda _: _tell_again(hint))
    situation = replace(await standing.of(hint.sitting), later=later, is_awaited=False)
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
        return await _tell(replace(hint, sitting=await unchanged(hint.sitting)))
    return None


async def _review(sitting: Sitting) -> Situation:
    going_over, situation = await review.review(sitting), await standing.of(sitting)

    async def later() -> Situation:
        return replace(situation, review=await going_over.wait())

    return situation.until(Say.REVIEWING(), Slow(later))
