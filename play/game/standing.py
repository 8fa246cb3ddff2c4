"""How a game stands: the one thing that is most worth saying about it, and what that offers."""

from dataclasses import replace
from typing import assert_never

from data import shared
from engine.findings import Verdict
from play.answers import Slow
from play.daily import dailies
from play.game import advice, ending, lessons, starting, stuck
from play.game.modes import Daily, InMatch, InPuzzle, Lesson, Practice, Shared, WholeGame
from play.game.sitting import Outcome, Outdated, Sitting, unchanged
from play.game.situation import Situation
from play.match import matches
from play.match.matches import MatchKind
from play.notices import Notice, Say
from play.offers import Act, Offer
from play.puzzle import attempts
from play.server import names

OPENING_TURNS = 3  # for which words about the deal or the game stay on the board


async def of(sitting: Sitting) -> Situation:
    saved, mode = sitting.saved, sitting.mode
    if isinstance(mode, InPuzzle):
        return await attempts.situation(sitting, mode)
    if saved.outcome:
        return await ending.of(sitting, mode)
    if saved.verdict is Verdict.LOST:
        return Situation(sitting, Say.DEAL_LOST(), offers=(Offer(Act.NEW),))
    is_stuck = stuck.is_stuck(sitting)
    situation = _stuck(sitting) if is_stuck is True else await _in_play(sitting, mode)
    if not saved.verdict:
        rated = _after(starting.check_deal(sitting), sitting)
        return replace(situation, later=rated) if saved.game.turns else situation.until(Say.CHECKING_DEAL(), rated)
    if isinstance(is_stuck, Slow) and not situation.later:
        return replace(situation, later=_after(is_stuck, sitting))
    return situation


def _after(news: Slow[bool], sitting: Sitting) -> Slow[Situation | None]:
    async def look_again() -> Situation | None:
        try:
            return await of(await unchanged(sitting)) if await news.wait() else None
        except Outdated:
            return None

    return Slow(look_again)


def _stuck(sitting: Sitting) -> Situation:
    if sitting.game.turns:
        return Situation(sitting, Say.STUCK(), offers=(Offer(Act.GO_BACK),))
    return Situation(sitting, Say.STUCK_AS_DEALT(), offers=(Offer(Act.NEW),))


async def _in_play(sitting: Sitting, mode: WholeGame) -> Situation:
    match mode:
        case Practice():
            situation = _ordinary(sitting)
        case Daily():
            situation = await _in_daily(sitting, mode)
        case Lesson():
            situation = _in_lesson(sitting)
        case Shared():
            situation = await _on_shared_board(sitting)
        case InMatch():
            situation = await _in_match(sitting, mode)
        case _:
            assert_never(mode)
    game = sitting.game
    if not sitting.autoplay and game.rules.finish(game.position):
        return replace(situation, offers=(Offer(Act.FINISH),))
    return situation


def _ordinary(sitting: Sitting, opening: Notice | None = None) -> Situation:
    """A newcomer's first words matter more than any other `opening`."""
    saved, game = sitting.saved, sitting.game
    if game.turns < OPENING_TURNS:
        learn = (Offer(Act.LESSON),) if saved.first and sitting.mode.offers_lesson else ()
        if saved.verdict is Verdict.UNKNOWN and not saved.assisted:
            return Situation(sitting, Say.DEAL_UNKNOWN(), offers=learn)
        if saved.first:
            return Situation(sitting, Say.FIRST_WORDS(rules=game.rules), offers=learn)
        if opening:
            return Situation(sitting, opening)
    if not game.turns:
        return Situation(sitting, Say.READY(count=game.position.cards_left))
    return Situation(sitting, Say.UNDER_WAY(count=game.position.cards_left, turns=game.turns, undos=game.undos))


async def _in_daily(sitting: Sitting, daily: Daily) -> Situation:
    if daily.outcome_of_win is Outcome.OVERDUE:
        return Situation(sitting, Say.DAILY_OVERDUE())
    if daily.outcome_of_win is Outcome.LATE:
        return Situation(sitting, Say.DAILY_REVEALED() if daily.secret_until else Say.DAILY_LATE())
    if not sitting.game.turns and await dailies.left_over(sitting.player):
        return Situation(sitting, Say.DAILY_LEFT_OVER(), offers=(Offer(Act.YESTERDAY),))
    return _ordinary(sitting, Say.DAILY_TERMS(closes=daily.closes_at))


def _in_lesson(sitting: Sitting) -> Situation:
    """Off the lesson's path, the solver takes over the guiding."""
    if step := lessons.step_at(sitting.game):
        return Situation(sitting, Say.LESSON_STEP(tap=step.tap), step.rest)
    astray = Situation(sitting, Say.LESSON_LEFT(), offers=(Offer(Act.REWIND, lessons.last_on_path(sitting.game)),))

    async def guide_on() -> Situation | None:
        found = await advice.hint(sitting, confirmed=True)
        try:
            hint = await found.wait() if isinstance(found, Slow) else found
        except Outdated:
            return None
        if not hint.decision:
            return astray.saying(Say.LESSON_LOST())
        return replace(astray, notice=Say.LESSON_DETOUR(move=(sitting.game, hint.decision)), marked=hint.decision)

    return replace(astray, later=Slow(guide_on))


async def _on_shared_board(sitting: Sitting) -> Situation:
    last = (await shared.movers(sitting.player.db.instant, sitting.saved.id))[-1:]
    name = next(iter((await names.called(sitting.player, last)).values()), "")
    if not name:
        return Situation(sitting, Say.ANYONE_CAN_MOVE())
    return Situation(sitting, Say.LAST_MOVE_BY(name=name, count=sitting.game.position.cards_left))


async def _in_match(sitting: Sitting, mode: InMatch) -> Situation:
    is_race = mode.match.kind is MatchKind.RACE
    if not (is_race or mode.is_open):
        return Situation(sitting, Say.CHALLENGE_CLOSED())
    leader = await matches.leader(sitting.player, mode.match)
    if not is_race and leader:
        return Situation(sitting, Say.SCORE_TO_BEAT(score=leader.cost, name=leader.name))
    if not is_race:
        return Situation(sitting, Say.CHALLENGE_OPEN(closes=mode.match.ends_at))
    if mode.is_open and not leader:
        return Situation(sitting, Say.RACE_ON(closes=mode.match.ends_at))
    notice = Say.RACE_DECIDED(name=leader.name) if leader else Say.RACE_TIME_UP()
    return Situation(sitting, notice, offers=ending.rematch(sitting, mode))
