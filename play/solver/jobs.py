"""What the worker can be asked. A job imports the solver as it runs, so that only the worker loads Numba."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import Protocol, TypeVar

from engine.puzzles.puzzle import Puzzle
from engine.results.findings import Advice, Rating, Ruling, Slip
from engine.results.squares import Marking
from engine.rules import stuck
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.deals import random_deal
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.rules.position import Position

Answer = TypeVar("Answer", covariant=True)
Interrupted = Callable[[], bool]
MAKING_SECONDS = 20  # A slow machine makes fewer puzzles in one job, so that its worker is not taken to be stuck.


class Job(Protocol[Answer]):
    """A piece of work for the solver's process. Both the job and its answer must be able to be pickled."""

    def run(self, interrupted: Interrupted) -> Answer: ...


@dataclass(frozen=True, kw_only=True)
class Timed:
    """A search whose answer is still of use if the queue allows it less time."""

    seconds: float


@dataclass(frozen=True)
class WarmUp:
    def run(self, interrupted: Interrupted) -> None:
        """Does nothing. Asking for it starts the worker, which loads the solver before its first job."""


@dataclass(frozen=True)
class Advise(Timed):
    game: Game
    known: Line
    explain: bool
    earlier: tuple[Line, ...] = ()  # wins from the deal or from earlier positions

    def run(self, interrupted: Interrupted) -> Advice:
        from engine.solver.analysis import advise

        return advise(self.game, self.seconds, known=self.known, explain=self.explain, earlier=self.earlier)


@dataclass(frozen=True)
class Review(Timed):
    game: Game
    par_line: Line
    earlier: tuple[Line, ...] = ()  # wins that hints gave

    def run(self, interrupted: Interrupted) -> list[Slip]:
        from engine.solver.analysis import review

        return review(self.game, self.seconds, par_line=self.par_line, earlier=self.earlier)


@dataclass(frozen=True)
class Mark(Timed):
    game: Game
    par_line: Line

    def run(self, interrupted: Interrupted) -> Marking:
        from engine.solver.marking import mark

        return mark(self.game, self.par_line, self.seconds)


@dataclass(frozen=True)
class Rate(Timed):
    rules: Rules
    deal: int
    known: Line

    def run(self, interrupted: Interrupted) -> Rating:
        from engine.solver.rating import rate

        return rate(self.rules, self.deal, self.seconds, known=self.known)


@dataclass(frozen=True)
class Refine:
    rating: Rating
    seconds: float

    def run(self, interrupted: Interrupted) -> tuple[Rating, float]:
        """Returns the best rating so far, and the seconds that an interruption left unused."""
        from engine.solver.rating import rate

        ends_at, rough = monotonic() + self.seconds, self.rating
        rating = rate(GAMES[rough.game], rough.deal, self.seconds, interrupted, known=rough.solution.line)
        return rating, max(0, ends_at - monotonic()) if interrupted() else 0


@dataclass(frozen=True)
class FindDeal:
    rules: Rules
    pars: range
    proven: bool
    seconds: float
    below: int

    def run(self, interrupted: Interrupted) -> Rating | None:
        from engine.solver.rating import find_deal

        rules, pars = self.rules, self.pars
        return find_deal(rules, pars, self.seconds, proven=self.proven, below=self.below, interrupted=interrupted)


@dataclass(frozen=True)
class MakePuzzles:
    rules: Rules
    count: int

    def run(self, interrupted: Interrupted) -> list[Puzzle]:
        """Makes `count` puzzles from random deals, or fewer if it is interrupted or runs out of time."""
        from engine.solver.composing import make_puzzles
        from engine.solver.timer import Timer

        deals, timer = iter(random_deal, None), Timer(MAKING_SECONDS, interrupted)
        return list(islice(make_puzzles(self.rules, deals, lambda: not timer.left), self.count))


@dataclass(frozen=True)
class JudgePuzzle(Timed):
    puzzle: Puzzle
    attempt: Game

    def run(self, interrupted: Interrupted) -> Ruling:
        from engine.solver.judging import judge

        return judge(self.puzzle, self.attempt, self.seconds)


@dataclass(frozen=True)
class ProveStuck:
    rules: Rules
    position: Position

    def run(self, interrupted: Interrupted) -> bool:
        return stuck.is_stuck(self.rules, self.position)


@dataclass(frozen=True)
class LastWinnableTurn(Timed):
    game: Game  # a game that can no longer be won
    earlier: tuple[Line, ...]

    def run(self, interrupted: Interrupted) -> int | None:
        from engine.solver.analysis import last_winnable_turn

        return last_winnable_turn(self.game, self.seconds, self.earlier)
