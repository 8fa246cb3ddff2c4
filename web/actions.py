"""What each request does. All of it goes through `play`."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar, assert_never

from engine.errors import Refusal
from play.answers import Slow, Unconfirmed
from play.daily import dailies
from play.game import advice, review, starting, stuck, table, turns
from play.game.advice import Coaching, Hint
from play.game.sitting import Outdated, Sitting
from render import advice as advice_words
from render import text
from render.table import words
from web import views
from web.messages import Action, Request
from web.views import View

Value = TypeVar("Value")
_AT_ANY_REVISION = {Action.LOOK, Action.REVIEW, Action.DAILY, Action.NEW}


async def act(sitting: Sitting, request: Request) -> View:
    if request.action not in _AT_ANY_REVISION and (request.revision != sitting.saved.revision or sitting.saved.outcome):
        raise Outdated
    match request.action:
        case Action.LOOK:
            return await views.current(sitting)
        case Action.MOVE:
            assert request.move, "the reader requires one"
            card, source, target = request.move
            return await _after_turn(await table.move(sitting, table.Spot(source, card, request.depth), target))
        case Action.UNDO:
            return await _after_turn(await turns.undo(sitting))
        case Action.REDO:
            return await _after_turn(await turns.redo(sitting))
        case Action.REWIND:
            return await _after_turn(await turns.rewind(sitting, request.turns))
        case Action.FINISH:
            return await _after_turn(await turns.finish(sitting))
        case Action.GO_BACK:
            return await _when_ready(
                sitting, advice_words.FINDING_THE_WAY_BACK, await stuck.go_back(sitting), _after_turn
            )
        case Action.HINT:
            return await _hint(sitting, request.confirmed)
        case Action.COACH:
            return await _start_coach(sitting, request.confirmed)
        case Action.GIVE_UP:
            return await _give_up(sitting, request.confirmed)
        case Action.REVIEW:
            return await _review(sitting)
        case Action.DAILY:
            if not (rules := await table.next_daily(sitting.player)):
                raise Refusal(words.NO_MORE_DAILIES)
            return await _when_ready(
                sitting, words.DEALING, await dailies.attempt(sitting.player, rules), views.current
            )
        case Action.NEW:
            begun = await starting.start(
                sitting.player, starting.NewGame(sitting.game.rules, sitting.saved.asked), None
            )
            return await _when_ready(sitting, words.DEALING, begun, views.current)
        case _:
            assert_never(request.action)


async def _when_ready(
    sitting: Sitting, meanwhile: str, value: Value | Slow[Value], then: Callable[[Value], Awaitable[View]]
) -> View:
    if not isinstance(value, Slow):
        return await then(value)

    async def later() -> View:
        try:
            return await then(await value.wait())
        except Refusal as refusal:
            return replace(await views.current(sitting, str(refusal)), later=None)

    return replace(await views.current(sitting), said=meanwhile, choices=(), later=later)


async def _after_turn(sitting: Sitting) -> View:
    async def tell(coaching: Coaching) -> View:
        return views.in_play(coaching.sitting, advice_words.COACHING[coaching.verdict])

    if sitting.saved.outcome or not advice.is_coached(sitting):
        return await views.current(sitting)
    return await _when_ready(sitting, advice_words.COACH_THINKING, await advice.coach(sitting), tell)


async def _hint(sitting: Sitting, confirmed: bool) -> View:
    async def tell(hint: Hint) -> View:
        game, decision, slip = hint.sitting.game, hint.decision, hint.advice.slip
        said = advice_words.hint(game, hint.advice, text.label(game.rules, game.position, decision) if decision else "")
        rewind = [views.choice("Rewind", Action.REWIND, turns=slip.turns)] if slip else []
        return views.in_play(hint.sitting, said, decision, rewind)

    try:
        return await _when_ready(sitting, advice_words.THINKING, await advice.hint(sitting, confirmed=confirmed), tell)
    except Unconfirmed:
        asked = advice_words.ASK_HINT.format(cost=sitting.mode.cost_of_help)
        return views.question(sitting, asked, "Take the hint", Action.HINT)


async def _start_coach(sitting: Sitting, confirmed: bool) -> View:
    if confirmed:
        return await _after_turn(await advice.start_coaching(sitting))
    return views.question(
        sitting, advice_words.ASK_COACH.format(cost=sitting.mode.cost_of_help), "Turn it on", Action.COACH
    )


async def _give_up(sitting: Sitting, confirmed: bool) -> View:
    if confirmed:
        return await views.current(await turns.give_up(sitting))
    turns.check_may_end(sitting)
    asked = advice_words.ASK_GIVE_UP.format(cost=sitting.mode.cost_of_giving_up)
    return views.question(sitting, asked, "Give up", Action.GIVE_UP)


async def _review(sitting: Sitting) -> View:
    game = (await review.own_game(sitting)).game
    rules, dealt = game.rules, game.rules.deal(game.deal)
    lines = [views.replay("Yours", rules, dealt.after(game.steps[0]), game.steps[1:])]
    if sitting.saved.par is not None:
        line = (await review.par_line(sitting)).solution.line
        opening, *steps = table.in_turns(rules, game.deal, line)
        lines.append(views.replay("Par", rules, dealt.after(opening), steps))
    view = await views.current(sitting)
    return replace(view, extra={**(view.extra or {}), "review": lines})
