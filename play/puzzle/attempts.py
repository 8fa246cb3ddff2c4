"""How an attempt at a puzzle stands, and what can be done about it."""

import asyncio
from dataclasses import replace

from data import games, ladder, players
from engine.catalogue import DAILY_GAMES
from engine.errors import Refusal
from engine.findings import Reach, Ruling
from engine.moves import Line
from engine.plans import next_tap, rest_of
from play.answers import Slow
from play.game.modes import InPuzzle
from play.game.sitting import Outdated, Sitting, look_at, unchanged
from play.game.situation import Situation
from play.notices import Notice, Say
from play.offers import Act, Offer
from play.puzzle import scoring
from play.solver.jobs import JudgePuzzle

JUDGING_SECONDS = 2
PATIENCE = 0.25  # for a ruling, which mostly comes within that, and so is part of the tap's own answer
WARM_UP = 3  # puzzles, after which a newcomer is led on to a daily
LONGEST_MISTAKE = 4  # paid moves. Past that, one is solved by getting past the turn that went wrong


async def situation(sitting: Sitting, mode: InPuzzle) -> Situation:
    if sitting.saved.outcome:
        return await _ending(sitting, mode)
    ruling = _evident(sitting, mode)
    if not ruling:
        judging = _judging(sitting, mode)
        await asyncio.wait([judging], timeout=PATIENCE)
        if not judging.done():
            meanwhile = _in_reach(sitting, mode, ())
            return replace(meanwhile, later=Slow(lambda: _once_judged(meanwhile, judging)))
        ruling = judging.result()
    if ruling.reach is Reach.NO:
        return await _missed(*await _decided(sitting, mode, solved=False), ruling)
    if _is_long_mistake(mode) and ruling.reach is Reach.YES and sitting.score == 1:
        sitting, mode = await _decided(sitting, mode, solved=True)
        if mode.attempt.solved:
            return Situation(sitting, Say.MISTAKE_MENDED(), offers=(Offer(Act.PUZZLE),))
    return _in_reach(sitting, mode, ruling.line if sitting.saved.coached else ())


async def hint(sitting: Sitting, mode: InPuzzle) -> Situation:
    """It makes the attempt a miss, unless it has no advice."""
    ruling = _evident(sitting, mode) or await asyncio.shield(_judging(sitting, mode))
    if ruling.reach is Reach.UNKNOWN:
        return _in_reach(sitting, mode, ()).saying(Say.HINT_UNKNOWN())
    sitting, mode = await _decided(sitting, mode, solved=False)
    return await _missed(sitting, mode, ruling) if ruling.reach is Reach.NO else _in_reach(sitting, mode, ruling.line)


async def set_guided(sitting: Sitting, mode: InPuzzle, *, on: bool) -> Sitting:
    """While it is, each move of a win is marked."""
    await _decided(sitting, mode, solved=False)
    await games.set_coached(sitting.player.db.write, sitting.saved.id, sitting.player.id, on)
    return await look_at(sitting.player, sitting.saved.id)


def _is_long_mistake(mode: InPuzzle) -> bool:
    return mode.attempt.stocked.is_mistake and mode.puzzle.target > LONGEST_MISTAKE


def _evident(sitting: Sitting, mode: InPuzzle) -> Ruling | None:
    rest = rest_of(mode.puzzle.game.moves + mode.puzzle.line, sitting.game)
    return Ruling(Reach.YES, rest) if rest else None


def _judging(sitting: Sitting, mode: InPuzzle) -> asyncio.Task[Ruling]:
    """Each position is judged once, however often it is shown."""
    core, key = sitting.player.core, (sitting.saved.id, sitting.saved.revision)

    async def judge() -> Ruling:
        try:
            job = JudgePuzzle(mode.puzzle, sitting.game, seconds=JUDGING_SECONDS)
            return await core.solver.ask(sitting.player.id, job)
        except Refusal:
            core.rulings.pop(key, None)
            return Ruling(Reach.NO if sitting.score > mode.puzzle.target else Reach.UNKNOWN)

    if key not in core.rulings:
        core.rulings[key] = core.background.start("Judging a puzzle", judge())
    return core.rulings[key]


async def _once_judged(shown: Situation, judging: asyncio.Task[Ruling]) -> Situation | None:
    if (await asyncio.shield(judging)).reach is Reach.UNKNOWN:
        return None
    try:
        sitting = await unchanged(shown.sitting)
    except Outdated:
        return None
    assert isinstance(sitting.mode, InPuzzle)
    judged = await situation(sitting, sitting.mode)
    return None if judged.notice == shown.notice else judged


async def _decided(sitting: Sitting, mode: InPuzzle, *, solved: bool) -> tuple[Sitting, InPuzzle]:
    if mode.attempt.solved is not None:
        return sitting, mode
    async with sitting.player.db.transaction() as sql:
        await scoring.decide(sql, sitting.saved.id, solved=solved)
    decided = (await look_at(sitting.player, sitting.saved.id)).mode
    assert isinstance(decided, InPuzzle)
    return replace(sitting, mode=decided), decided


def _in_reach(sitting: Sitting, mode: InPuzzle, shown: Line) -> Situation:
    game, target = sitting.game, mode.puzzle.target
    if shown:
        tap = next_tap(game.rules, game.position, shown)
        return Situation(sitting, Say.PUZZLE_SHOWN(move=(game, tap), target=target), tap)
    if game.turns:
        return Situation(sitting, Say.PUZZLE_UNDER_WAY(target=target, spent=sitting.score))
    if mode.attempt.solved is not None:
        return Situation(sitting, Say.PUZZLE_AGAIN(target=target))
    if _is_long_mistake(mode):
        return Situation(sitting, Say.LONG_MISTAKE(target=target))
    kind = Say.MISTAKE if mode.attempt.stocked.is_mistake else Say.PUZZLE
    return Situation(sitting, kind(target=target))


async def _missed(sitting: Sitting, mode: InPuzzle, ruling: Ruling) -> Situation:
    slip, remarks = ruling.slip, list[Notice]()
    if slip and slip.reason:
        remarks.append(Say.REASON(reason=slip.reason))
    elif slip:
        remarks.append(Say.BETTER_WAS(move=(sitting.game.rewind(slip.turns), slip.better.line)))
    if slip and slip.turns + 1 < sitting.game.turns:
        move = sitting.game.rewind(slip.turns), sitting.game.steps[slip.turns + 1]
        remarks.insert(0, Say.MISSED_EARLIER(move=move))
    lines, onward = await _afterwards(sitting, mode)
    return Situation(
        sitting,
        Say.PUZZLE_MISSED(target=mode.puzzle.target),
        named=slip.reason.cards if slip and slip.reason else (),
        offers=(Offer(Act.TRY_AGAIN), Offer(Act.SHOW_ME), *onward),
        remarks=(*remarks, *lines),
    )


async def _ending(sitting: Sitting, mode: InPuzzle) -> Situation:
    if not sitting.saved.won:
        headline = Say.PUZZLE_LEFT()
    elif sitting.score > mode.puzzle.target:
        headline = Say.PUZZLE_OVERSPENT(spent=sitting.score, target=mode.puzzle.target)
    else:
        headline = Say.PUZZLE_SOLVED() if mode.attempt.solved else Say.PUZZLE_FINISHED()
    lines, onward = await _afterwards(sitting, mode)
    return Situation(sitting, offers=onward, ending=(headline, *lines))


async def _afterwards(sitting: Sitting, mode: InPuzzle) -> tuple[list[Notice], tuple[Offer, ...]]:
    """What the attempt counted for, what it turned on, and where to go next."""
    player, attempt, themes = sitting.player, mode.attempt, mode.puzzle.themes
    if attempt.rating is None:
        return [Say.MISTAKE_GONE() if attempt.solved else Say.MISTAKE_RETURNS()], (Offer(Act.PUZZLE),)
    skill, attempts = await ladder.skill_of(player.db.instant, player.id)
    kind = Say.RATING if skill.is_settled else Say.RATING_UNSETTLED
    lines = [kind(rating=round(attempt.rating), change=attempt.change)]
    if themes:
        lines.append(Say.THEMES(themes=themes))
    if attempts < WARM_UP or await players.has_tried_a_daily(player.db.instant, player.id):
        return lines, (Offer(Act.PUZZLE),)
    daily = next(daily for daily in DAILY_GAMES if type(daily) is type(sitting.game.rules))
    return [*lines, Say.READY_FOR_DAILY()], (Offer(Act.DAILY, rules=daily), Offer(Act.PUZZLE))
