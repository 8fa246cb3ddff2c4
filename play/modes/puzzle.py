"""A puzzle is a position to win in a given number of moves. Only the first try counts."""

import asyncio
from dataclasses import dataclass, replace

from data import games, ladder, players, puzzles
from data.database import Sql
from data.games import Outdated, SavedGame
from data.puzzles import Attempt
from engine.errors import Refusal
from engine.puzzles.puzzle import Puzzle
from engine.results.findings import Par, Reach, Ruling
from engine.rules.base import Rules
from engine.rules.catalogue import first_daily_of
from engine.rules.moves import Line
from engine.rules.plans import next_tap
from engine.rules.position import Position
from language import Phrase, tr
from play.answers import Slow
from play.core import Core
from play.game import turns
from play.game.open_game import OpenGame, look_at, unchanged
from play.game.screens import Board, Ended, Missed, Playing, Screen, SharingPuzzle, ask, current, keep_hint
from play.modes.base import Mode
from play.notices import ASK_HINT, HINT_UNKNOWN, Choice, Notice, Question
from play.offers import Act, Offer
from play.player import Player
from play.puzzle import mistakes, notices, posting, scoring
from play.puzzle.choosing import WARM_UPS
from play.puzzle.judging import ruling_on

PATIENCE = 0.25  # Most rulings come within this many seconds, and so are part of the tap's own answer.
_QUESTIONS = {Act.HINT: ASK_HINT, Act.UNDO: notices.ASK_UNDO, Act.SKIP: notices.ASK_SKIP}
_NOT_IN_PUZZLES = Act.FINISH, Act.REWIND, Act.GO_BACK, Act.RESTART, Act.GIVE_UP, Act.COACH, Act.STOP_COACH


@dataclass(frozen=True)
class InPuzzle(Mode):
    """While the game is `coached`, Show me marks each move of a win."""

    attempt: Attempt

    help_counts = is_graded = is_reviewed = has_coach = False
    always_autoplays = notes_every_turn = True

    @classmethod
    async def load(cls, saved: SavedGame, core: Core) -> "InPuzzle | None":
        attempt = await puzzles.attempt(core.db.instant, saved.id)
        return cls(attempt) if attempt else None

    @property
    def puzzle(self) -> Puzzle:
        return self.attempt.stocked.puzzle

    @property
    def puzzle_start(self) -> Position:
        return self.puzzle.game.position

    def title(self, rules: Rules) -> str:
        return tr("{game} puzzle", game=rules.name)

    def subtitle(self, saved: SavedGame) -> str:
        if self.attempt.post:
            return tr("Shared, and not rated")
        if self.attempt.warm_up:
            return tr("Warm-up {number} of {total}", number=self.attempt.warm_up, total=WARM_UPS)
        return tr("From a game of yours") if self._is_mistake else tr("Only the first try is rated")

    def moves_made(self, saved: SavedGame) -> int:
        return saved.game.cost - self.puzzle.game.cost

    def par(self, saved: SavedGame) -> Par:
        return Par(self.puzzle.target, is_proven=True)

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        is_clean = not saved.game.undos and self.moves_made(saved) <= self.puzzle.target
        if saved.outcome or not is_clean:
            await scoring.decide(sql, saved.id, solved=saved.won and is_clean)

    async def after_turn(self, saved: SavedGame, player: Player) -> None:
        if saved.won and self.attempt.post:
            player.core.signals.puzzle_solved.announce(self.attempt.post)

    def menu(self, opened: OpenGame) -> list[Offer]:
        return [Offer(Act.SKIP if self._is_undecided else Act.PUZZLE), *self._drop]

    async def perform(self, opened: OpenGame, offer: Offer) -> Screen | None:
        act = Act.SKIP if offer.act is Act.PUZZLE and not offer.rules and self._is_undecided else offer.act
        if act is Act.DROP and self._is_mistake:
            await mistakes.drop(opened, self.attempt)
            return None  # The next puzzle follows.
        if act is Act.SHARE and opened.saved.outcome and not self._is_mistake:
            return SharingPuzzle(await current(opened), await posting.share(opened.player, self.attempt))
        if opened.saved.outcome:
            return None
        if act in _QUESTIONS and (cost := self._cost_of_miss) and not offer.confirmed:
            is_possible = act is not Act.UNDO or opened.game.turns
            return await ask(opened, Question(_QUESTIONS[act], cost), Offer(act)) if is_possible else None
        if act in (Act.MOVE, Act.TYPE) and await self._has_missed(opened):
            if act is Act.TYPE:
                raise Refusal(tr("That try has missed. Tap **Try again**, or type `undo`."))
            return await current(opened)
        if act is Act.SKIP:
            return await current(await turns.give_up(opened))
        if act is Act.HINT:
            return await self._hint(opened)
        if act in (Act.TRY_AGAIN, Act.SHOW_ME) and not self._is_undecided:
            player = opened.player
            await games.set_coached(player.db.write, opened.saved.id, player.id, act is Act.SHOW_ME)
            opened = await look_at(player, opened.saved.id)
            return await current(await turns.rewind(opened, 0) if opened.game.turns else opened)
        return await current(opened) if act in _NOT_IN_PUZZLES else None

    async def board(self, opened: OpenGame) -> Board:
        if opened.saved.outcome:
            return await self.ending(opened)
        judging = ruling_on(opened, self.puzzle)
        if not judging.done():
            await asyncio.wait([judging], timeout=PATIENCE)
        if not judging.done():
            meanwhile = self._playing(opened)
            return replace(meanwhile, later=Slow(lambda: _once_judged(meanwhile, judging)))
        ruling = judging.result()
        is_mended = self._is_long and ruling.reach is Reach.YES and mistakes.is_past_choice(self.puzzle, opened.game)
        if self._is_undecided and (is_mended or ruling.reach is Reach.NO):
            return await current(await _decide(opened, solved=is_mended))
        if ruling.reach is Reach.NO:
            return await self._missed(opened, ruling)
        if is_mended and self.attempt.solved:
            return Playing(opened, notices.MISTAKE_MENDED, offers=(Offer(Act.PUZZLE),))
        return self._playing(opened, ruling.line if opened.saved.coached else ())

    async def ending(self, opened: OpenGame) -> Ended:
        is_on_target = opened.saved.won and opened.moves_made <= self.puzzle.target
        headline: Notice = notices.SOLVED if self.attempt.solved else notices.SOLVED_LATER
        if not is_on_target:
            headline = notices.Overspent(self.puzzle.target) if opened.saved.won else notices.SKIPPED
        elif opened.saved.coached:
            headline = notices.SHOWN
        lines, offers = await self._afterwards(opened)
        # A player's own mistake is given to nobody else, and a puzzle from a post is in its channel already.
        if not (self._is_mistake or self.attempt.post):
            offers = (*offers, Offer(Act.SHARE))
        is_celebrated = is_on_target and not opened.saved.coached
        return Ended(opened, headline, lines, is_celebrated, await self._story(opened), offers=offers)

    async def _story(self, opened: OpenGame) -> tuple[Notice, ...]:
        """Tells of the puzzle in words, for a front end that cannot post it."""
        solved = [notices.SolvedBy(tuple(await opened.credited_names()))] if self.attempt.solved else []
        return notices.Title(opened.game.rules.name), notices.Goal(self.puzzle.target), *solved, notices.TRY_ONE

    @property
    def _is_undecided(self) -> bool:
        return self.attempt.solved is None

    @property
    def _is_mistake(self) -> bool:
        return self.attempt.stocked.is_mistake

    @property
    def _is_long(self) -> bool:
        return self._is_mistake and mistakes.is_long(self.puzzle)

    @property
    def _cost_of_miss(self) -> Phrase | None:
        if not self._is_undecided:
            return None
        if self.attempt.post:
            return notices.LEAVES_UNNAMED
        if self.attempt.warm_up:
            return None
        return notices.COMES_BACK if self._is_mistake else notices.LOWERS_RATING

    @property
    def _drop(self) -> tuple[Offer, ...]:
        return (Offer(Act.DROP),) if self._is_mistake and not self.attempt.solved else ()

    async def _has_missed(self, opened: OpenGame) -> bool:
        return not self._is_undecided and isinstance(await self.board(opened), Missed)

    async def _hint(self, opened: OpenGame) -> Board:
        """A hint makes the attempt a miss, unless it has no advice to give."""
        ruling = await asyncio.shield(ruling_on(opened, self.puzzle))
        if ruling.reach is Reach.UNKNOWN:
            return self._playing(opened).saying(HINT_UNKNOWN)
        if self._is_undecided:
            decided = await _decide(opened, solved=False)
            assert isinstance(decided.mode, InPuzzle)
            return await decided.mode._hint(decided)
        return await current(opened) if ruling.reach is Reach.NO else keep_hint(self._playing(opened, ruling.line))

    def _playing(self, opened: OpenGame, win_to_show: Line = ()) -> Playing:
        """After a miss, the second line says what that did to the player's rating."""
        game, attempt, goal = opened.game, self.attempt, notices.Goal(self.puzzle.target)
        remark: Notice = notices.OWN_MISTAKE if self._is_mistake else notices.HOME_IS_FREE
        if attempt.rating is not None:
            remark = notices.RatingAfterMiss(round(attempt.rating), attempt.change or 0)
        elif not self._is_undecided:
            remark = notices.SECOND_TRY
        if win_to_show:
            tap = next_tap(game.rules, game.position, win_to_show)
            return Playing(opened, notices.TwoLines(notices.PlayThis(Choice(game, tap)), remark), tap)
        is_one_choice = self._is_long and self._is_undecided
        return Playing(opened, notices.LONG_MISTAKE if is_one_choice else notices.TwoLines(goal, remark))

    async def _missed(self, opened: OpenGame, ruling: Ruling) -> Missed:
        game, slip, why = opened.game, ruling.slip, list[Notice]([notices.OutOfReach(self.puzzle.target)])
        if slip:
            before = game.rewind(slip.turns)
            if slip.turns + 1 < game.turns:
                why.append(notices.MissedEarlier(Choice(before, game.steps[slip.turns + 1])))
            better = Choice(before, slip.better.line)
            why.append(notices.Because((game.rules, slip.reason)) if slip.reason else notices.BetterWas(better))
        lines, onward = await self._afterwards(opened)
        offers = Offer(Act.TRY_AGAIN), Offer(Act.SHOW_ME), *onward
        return Missed(opened, tuple(why), slip.spots_now(game) if slip else (), lines, offers=offers)

    async def _afterwards(self, opened: OpenGame) -> tuple[tuple[Notice, ...], tuple[Offer, ...]]:
        """Says what the attempt counted for, and offers where to go next. A newcomer is led on to a daily."""
        player, attempt, lines = opened.player, self.attempt, list[Notice]()
        if self._is_mistake:
            line = notices.MISTAKE_GONE if attempt.solved else notices.MISTAKE_RETURNS
            return (line,), (Offer(Act.PUZZLE), *self._drop)
        if attempt.rating is not None:
            lines.append(notices.Rating(round(attempt.rating), attempt.change or 0))
        if self.puzzle.themes:
            lines.append(notices.Themes(self.puzzle.themes))
        tried = attempt.warm_up or (await ladder.skill_of(player.db.instant, player.id))[1]
        if tried < WARM_UPS or await players.has_tried_a_daily(player.db.instant, player.id):
            return tuple(lines), (Offer(Act.PUZZLE),)
        daily = first_daily_of(opened.game.rules)
        return (*lines, notices.READY_FOR_DAILY), (Offer(Act.DAILY, rules=daily), Offer(Act.PUZZLE))


async def _decide(opened: OpenGame, *, solved: bool) -> OpenGame:
    async with opened.player.db.transaction() as sql:
        await scoring.decide(sql, opened.saved.id, solved=solved)
    return await look_at(opened.player, opened.saved.id)


async def _once_judged(shown: Playing, judging: asyncio.Future[Ruling]) -> Board | None:
    if (await asyncio.shield(judging)).reach is Reach.UNKNOWN:
        return None
    try:
        judged = await current(await unchanged(shown.opened))
    except Outdated:
        return None
    return None if isinstance(judged, Playing) and judged.notice == shown.notice else judged
