"""How an attempt at a puzzle stands, and what can be done about it."""

import asyncio
from dataclasses import replace

from data import games, ladder, players
from engine.errors import Refusal
from engine.results.findings import Reach, Ruling
from engine.rules.catalogue import DAILY_GAMES
from engine.rules.moves import Line
from engine.rules.plans import next_tap, rest_of
from play.answers import Slow
from play.game.modes import InPuzzle
from play.game.open_game import OpenGame, Outdated, look_at, unchanged
from play.game.situation import Situation
from play.notices import Notice, Say
from play.offers import Act, Offer
from play.puzzle import scoring
from play.solver.jobs import JudgePuzzle

JUDGING_SECONDS = 2
PATIENCE = 0.25  # for a ruling, which mostly comes within that, and so is part of the tap's own answer
WARM_UP = 3  # puzzles, after which a newcomer is led on to a daily
LONGEST_MISTAKE = 4  # paid moves. Past that, one is solved by getting past the turn that went wrong


async def situation(opened: OpenGame, mode: InPuzzle) -> Situation:
    if opened.saved.outcome:
        return await _ending(opened, mode)
    ruling = _evident(opened, mode)
    if not ruling:
        judging = _judging(opened, mode)
        await asyncio.wait([judging], timeout=PATIENCE)
        if not judging.done():
            meanwhile = _in_reach(opened, mode, ())
            return replace(meanwhile, later=Slow(lambda: _once_judged(meanwhile, judging)))
        ruling = judging.result()
    if ruling.reach is Reach.NO:
        return await _missed(*await _decided(opened, mode, solved=False), ruling)
    if _is_long_mistake(mode) and ruling.reach is Reach.YES and opened.score == 1:
        opened, mode = await _decided(opened, mode, solved=True)
        if mode.attempt.solved:
            return Situation(opened, Say.MISTAKE_MENDED(), offers=(Offer(Act.PUZZLE),))
    return _in_reach(opened, mode, ruling.line if opened.saved.coached else ())


async def hint(opened: OpenGame, mode: InPuzzle) -> Situation:
    """It makes the attempt a miss, unless it has no advice."""
    ruling = _evident(opened, mode) or await asyncio.shield(_judging(opened, mode))
    if ruling.reach is Reach.UNKNOWN:
        return _in_reach(opened, mode, ()).saying(Say.HINT_UNKNOWN())
    opened, mode = await _decided(opened, mode, solved=False)
    return await _missed(opened, mode, ruling) if ruling.reach is Reach.NO else _in_reach(opened, mode, ruling.line)


async def set_guided(opened: OpenGame, mode: InPuzzle, *, on: bool) -> OpenGame:
    """While it is, each move of a win is marked."""
    await _decided(opened, mode, solved=False)
    await games.set_coached(opened.player.db.write, opened.saved.id, opened.player.id, on)
    return await look_at(opened.player, opened.saved.id)


def _is_long_mistake(mode: InPuzzle) -> bool:
    return mode.attempt.stocked.is_mistake and mode.puzzle.target > LONGEST_MISTAKE


def _evident(opened: OpenGame, mode: InPuzzle) -> Ruling | None:
    rest = rest_of(mode.puzzle.game.moves + mode.puzzle.line, opened.game)
    return Ruling(Reach.YES, rest) if rest else None


def _judging(opened: OpenGame, mode: InPuzzle) -> asyncio.Task[Ruling]:
    """Each position is judged once, however often it is shown."""
    core, key = opened.player.core, (opened.saved.id, opened.saved.revision)

    async def judge() -> Ruling:
        try:
            job = JudgePuzzle(mode.puzzle, opened.game, seconds=JUDGING_SECONDS)
            return await core.solver.ask(opened.player.id, job)
        except Refusal:
            core.rulings.pop(key, None)
            return Ruling(Reach.NO if opened.score > mode.puzzle.target else Reach.UNKNOWN)

    if key not in core.rulings:
        core.rulings[key] = core.background.start("Judging a puzzle", judge())
    return core.rulings[key]


async def _once_judged(shown: Situation, judging: asyncio.Task[Ruling]) -> Situation | None:
    if (await asyncio.shield(judging)).reach is Reach.UNKNOWN:
        return None
    try:
        opened = await unchanged(shown.opened)
    except Outdated:
        return None
    assert isinstance(opened.mode, InPuzzle)
    judged = await situation(opened, opened.mode)
    return None if judged.notice == shown.notice else judged


async def _decided(opened: OpenGame, mode: InPuzzle, *, solved: bool) -> tuple[OpenGame, InPuzzle]:
    if mode.attempt.solved is not None:
        return opened, mode
    async with opened.player.db.transaction() as sql:
        await scoring.decide(sql, opened.saved.id, solved=solved)
    decided = (await look_at(opened.player, opened.saved.id)).mode
    assert isinstance(decided, InPuzzle)
    return replace(opened, mode=decided), decided


def _in_reach(opened: OpenGame, mode: InPuzzle, shown: Line) -> Situation:
    game, target = opened.game, mode.puzzle.target
    if shown:
        tap = next_tap(game.rules, game.position, shown)
        return Situation(opened, Say.PUZZLE_SHOWN(move=(game, tap), target=target), tap)
    if game.turns:
        return Situation(opened, Say.PUZZLE_UNDER_WAY(target=target, spent=opened.score))
    if mode.attempt.solved is not None:
        return Situation(opened, Say.PUZZLE_AGAIN(target=target))
    if _is_long_mistake(mode):
        return Situation(opened, Say.LONG_MISTAKE(target=target))
    kind = Say.MISTAKE if mode.attempt.stocked.is_mistake else Say.PUZZLE
    return Situation(opened, kind(target=target))


async def _missed(opened: OpenGame, mode: InPuzzle, ruling: Ruling) -> Situation:
    slip, remarks = ruling.slip, list[Notice]()
    if slip and slip.reason:
        remarks.append(Say.REASON(reason=slip.reason))
    elif slip:
        remarks.append(Say.BETTER_WAS(move=(opened.game.rewind(slip.turns), slip.better.line)))
    if slip and slip.turns + 1 < opened.game.turns:
        move = opened.game.rewind(slip.turns), opened.game.steps[slip.turns + 1]
        remarks.insert(0, Say.MISSED_EARLIER(move=move))
    lines, onward = await _afterwards(opened, mode)
    return Situation(
        opened,
        Say.PUZZLE_MISSED(target=mode.puzzle.target),
        named=slip.reason.cards if slip and slip.reason else (),
        offers=(Offer(Act.TRY_AGAIN), Offer(Act.SHOW_ME), *onward),
        remarks=(*remarks, *lines),
    )


async def _ending(opened: OpenGame, mode: InPuzzle) -> Situation:
    if not opened.saved.won:
        headline = Say.PUZZLE_LEFT()
    elif opened.score > mode.puzzle.target:
        headline = Say.PUZZLE_OVERSPENT(spent=opened.score, target=mode.puzzle.target)
    else:
        headline = Say.PUZZLE_SOLVED() if mode.attempt.solved else Say.PUZZLE_FINISHED()
    lines, onward = await _afterwards(opened, mode)
    return Situation(opened, offers=onward, ending=(headline, *lines))


async def _afterwards(opened: OpenGame, mode: InPuzzle) -> tuple[list[Notice], tuple[Offer, ...]]:
    """What the attempt counted for, what it turned on, and where to go next."""
    player, attempt, themes = opened.player, mode.attempt, mode.puzzle.themes
    if attempt.rating is None:
        return [Say.MISTAKE_GONE() if attempt.solved else Say.MISTAKE_RETURNS()], (Offer(Act.PUZZLE),)
    skill, attempts = await ladder.skill_of(player.db.instant, player.id)
    kind = Say.RATING if skill.is_settled else Say.RATING_UNSETTLED
    lines = [kind(rating=round(attempt.rating), change=attempt.change)]
    if themes:
        lines.append(Say.THEMES(themes=themes))
    if attempts < WARM_UP or await players.has_tried_a_daily(player.db.instant, player.id):
        return lines, (Offer(Act.PUZZLE),)
    daily = next(daily for daily in DAILY_GAMES if type(daily) is type(opened.game.rules))
    return [*lines, Say.READY_FOR_DAILY()], (Offer(Act.DAILY, rules=daily), Offer(Act.PUZZLE))
