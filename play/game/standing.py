"""How a game stands: the one thing that is most worth saying about it, and what that offers."""

from dataclasses import replace
from typing import assert_never

from data import shared
from engine.results.findings import Verdict
from play.answers import Slow
from play.daily import dailies
from play.game import advice, ending, lessons, starting, stuck
from play.game.modes import Daily, InMatch, InPuzzle, Lesson, Practice, Shared, WholeGame
from play.game.open_game import OpenGame, Outcome, Outdated, unchanged
from play.game.situation import Situation
from play.match import matches
from play.match.matches import MatchKind
from play.notices import Notice, Say
from play.offers import Act, Offer
from play.puzzle import attempts
from play.server import names

OPENING_TURNS = 3  # for which words about the deal or the game stay on the board


async def of(opened: OpenGame) -> Situation:
    saved, mode = opened.saved, opened.mode
    if isinstance(mode, InPuzzle):
        return await attempts.situation(opened, mode)
    if saved.outcome:
        return await ending.of(opened, mode)
    if saved.verdict is Verdict.LOST:
        return Situation(opened, Say.DEAL_LOST(), offers=(Offer(Act.NEW),))
    is_stuck = stuck.is_stuck(opened)
    situation = _stuck(opened) if is_stuck is True else await _in_play(opened, mode)
    if not saved.verdict:
        rated = _after(starting.check_deal(opened), opened)
        return replace(situation, later=rated) if saved.game.turns else situation.until(Say.CHECKING_DEAL(), rated)
    if isinstance(is_stuck, Slow) and not situation.later:
        return replace(situation, later=_after(is_stuck, opened))
    return situation


def _after(news: Slow[bool], opened: OpenGame) -> Slow[Situation | None]:
    async def look_again() -> Situation | None:
        try:
            return await of(await unchanged(opened)) if await news.wait() else None
        except Outdated:
            return None

    return Slow(look_again)


def _stuck(opened: OpenGame) -> Situation:
    if opened.game.turns:
        return Situation(opened, Say.STUCK(), offers=(Offer(Act.GO_BACK),))
    return Situation(opened, Say.STUCK_AS_DEALT(), offers=(Offer(Act.NEW),))


async def _in_play(opened: OpenGame, mode: WholeGame) -> Situation:
    match mode:
        case Practice():
            situation = _ordinary(opened)
        case Daily():
            situation = await _in_daily(opened, mode)
        case Lesson():
            situation = _in_lesson(opened)
        case Shared():
            situation = await _on_shared_board(opened)
        case InMatch():
            situation = await _in_match(opened, mode)
        case _:
            assert_never(mode)
    game = opened.game
    if not opened.autoplay and game.rules.finish(game.position):
        return replace(situation, offers=(Offer(Act.FINISH),))
    return situation


def _ordinary(opened: OpenGame, opening: Notice | None = None) -> Situation:
    """A newcomer's first words matter more than any other `opening`."""
    saved, game = opened.saved, opened.game
    if game.turns < OPENING_TURNS:
        learn = (Offer(Act.LESSON),) if saved.first and opened.mode.offers_lesson else ()
        if saved.verdict is Verdict.UNKNOWN and not saved.assisted:
            return Situation(opened, Say.DEAL_UNKNOWN(), offers=learn)
        if saved.first:
            return Situation(opened, Say.FIRST_WORDS(rules=game.rules), offers=learn)
        if opening:
            return Situation(opened, opening)
    if not game.turns:
        return Situation(opened, Say.READY(count=game.position.cards_left))
    return Situation(opened, Say.UNDER_WAY(count=game.position.cards_left, turns=game.turns, undos=game.undos))


async def _in_daily(opened: OpenGame, daily: Daily) -> Situation:
    if daily.outcome_of_win is Outcome.OVERDUE:
        return Situation(opened, Say.DAILY_OVERDUE())
    if daily.outcome_of_win is Outcome.LATE:
        return Situation(opened, Say.DAILY_REVEALED() if daily.secret_until else Say.DAILY_LATE())
    if not opened.game.turns and await dailies.left_over(opened.player):
        return Situation(opened, Say.DAILY_LEFT_OVER(), offers=(Offer(Act.YESTERDAY),))
    return _ordinary(opened, Say.DAILY_TERMS(closes=daily.closes_at))


def _in_lesson(opened: OpenGame) -> Situation:
    """Off the lesson's path, the solver takes over the guiding."""
    if step := lessons.step_at(opened.game):
        return Situation(opened, Say.LESSON_STEP(tap=step.tap), step.rest)
    astray = Situation(opened, Say.LESSON_LEFT(), offers=(Offer(Act.REWIND, lessons.last_on_path(opened.game)),))

    async def guide_on() -> Situation | None:
        found = await advice.hint(opened, confirmed=True)
        try:
            hint = await found.wait() if isinstance(found, Slow) else found
        except Outdated:
            return None
        if not hint.decision:
            return astray.saying(Say.LESSON_LOST())
        return replace(astray, notice=Say.LESSON_DETOUR(move=(opened.game, hint.decision)), marked=hint.decision)

    return replace(astray, later=Slow(guide_on))


async def _on_shared_board(opened: OpenGame) -> Situation:
    last = (await shared.movers(opened.player.db.instant, opened.saved.id))[-1:]
    name = next(iter((await names.called(opened.player, last)).values()), "")
    if not name:
        return Situation(opened, Say.ANYONE_CAN_MOVE())
    return Situation(opened, Say.LAST_MOVE_BY(name=name, count=opened.game.position.cards_left))


async def _in_match(opened: OpenGame, mode: InMatch) -> Situation:
    is_race = mode.match.kind is MatchKind.RACE
    if not (is_race or mode.is_open):
        return Situation(opened, Say.CHALLENGE_CLOSED())
    leader = await matches.leader(opened.player, mode.match)
    if not is_race and leader:
        return Situation(opened, Say.SCORE_TO_BEAT(score=leader.cost, name=leader.name))
    if not is_race:
        return Situation(opened, Say.CHALLENGE_OPEN(closes=mode.match.ends_at))
    if mode.is_open and not leader:
        return Situation(opened, Say.RACE_ON(closes=mode.match.ends_at))
    notice = Say.RACE_DECIDED(name=leader.name) if leader else Say.RACE_TIME_UP()
    return Situation(opened, notice, offers=ending.rematch(opened, mode))
