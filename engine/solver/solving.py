"""From a position to a verdict and a checked line, within a time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from time import monotonic

from engine.catalogue import GAMES
from engine.errors import IllegalMove
from engine.fans import Fans
from engine.findings import Solution, Verdict
from engine.garden import Garden
from engine.moves import Line, cost_of
from engine.position import Position
from engine.rules import Rules
from engine.solver.fans import FansPuzzle
from engine.solver.garden import GardenPuzzle
from engine.solver.puzzle import Puzzle, Record
from engine.solver.search import Outcome, Search
from engine.solver.taps import Taps, as_taps

CHUNK = 1000  # expansions between looks at the clock: a few milliseconds
WRITING_SECONDS = 0.02  # kept back for writing the line out and checking it


def never() -> bool:
    return False


@dataclass(frozen=True)
class Timer:
    seconds: float
    interrupted: Callable[[], bool] = never
    started: float = field(default_factory=monotonic)

    @property
    def left(self) -> float:
        return 0 if self.interrupted() else max(0, self.started + self.seconds - monotonic())


def make_puzzle(rules: Rules, position: Position) -> Puzzle:
    if isinstance(rules, Garden):
        return GardenPuzzle(rules, position)
    assert isinstance(rules, Fans)
    return FansPuzzle(rules, position)


def _run(search: Search, timer: Timer) -> Outcome:
    while (outcome := search.advance(CHUNK)) is Outcome.PAUSED and timer.left:
        pass
    return outcome


def find_win(puzzle: Puzzle, timer: Timer) -> tuple[Verdict, list[Record]]:
    """The first win found. When memory fills, the search starts again in another order."""
    for attempt in count():
        search = Search(puzzle, noise=16 if attempt else 0, seed=attempt)
        outcome = _run(search, timer)
        if outcome is Outcome.WON:
            return Verdict.WINNABLE, search.winning_steps()
        if outcome is not Outcome.FULL or not timer.left:
            break
    return Verdict.LOST if outcome is Outcome.EXHAUSTED else Verdict.UNKNOWN, []


def _improve(puzzle: Puzzle, limit: int, timer: Timer) -> tuple[list[Record], bool]:
    """The cheapest win found below the limit, if any, and whether nothing is cheaper still."""
    steps: list[Record] = []
    for attempt in count():
        search = Search(puzzle, limit=limit, noise=16 if attempt else 0, seed=attempt)
        outcome = _run(search, timer)
        if search.cost is not None:
            limit, steps = search.cost, search.winning_steps()
        if outcome is not Outcome.FULL or not timer.left:
            break
    return steps, outcome is Outcome.EXHAUSTED


def solve(
    rules: Rules,
    position: Position,
    seconds: float,
    *,
    par: bool = False,
    known: Line = (),
    interrupted: Callable[[], bool] = never,
) -> Solution:
    """The first win found or, with `par`, the cheapest. `known` is a winning line to start from.

    The line is the position's safe moves, then taps: each one of the engine's decisions and its autoplay.
    """
    timer = Timer(seconds - min(WRITING_SECONDS, seconds / 4), interrupted)
    taps = Taps(rules, position)
    if not taps.position.cards_left:
        return _checked(rules, position, taps.line, optimal=True)
    line = as_taps(rules, position, known) if known else ()
    if known and not par:
        return _checked(rules, position, line, optimal=False)

    puzzle = make_puzzle(rules, taps.position)
    verdict, steps = (Verdict.WINNABLE, []) if known else find_win(puzzle, timer)
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict)
    optimal = False
    if par:
        better, optimal = _improve(puzzle, cost_of(line) if known else sum(step["cost"] for step in steps), timer)
        steps = better or steps
    for step in steps:
        puzzle.play(step, taps)
    return _checked(rules, position, taps.line if steps else line, optimal=optimal)


def _checked(rules: Rules, position: Position, line: Line, *, optimal: bool) -> Solution:
    if rules.replay(position, line).cards_left:
        raise IllegalMove("The line does not win.")
    return Solution(Verdict.WINNABLE, line, optimal or not cost_of(line))


def warm_up() -> None:
    """Take every path once, so that no player's request is the first."""
    for rules in GAMES.values():
        solve(rules, rules.deal(1), 0.01, par=True)
