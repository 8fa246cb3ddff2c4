"""From a position to a verdict and a checked line, within a time."""

from collections.abc import Callable, Iterator
from itertools import count
from math import inf

from engine.catalogue import GAMES
from engine.errors import IllegalMove
from engine.fans import Fans
from engine.findings import Solution, Verdict
from engine.garden import Garden
from engine.moves import Line, cost_of
from engine.position import Position
from engine.rules import Rules
from engine.solver.blurred import BlurredPuzzle
from engine.solver.fans import FansPuzzle
from engine.solver.garden import GardenPuzzle
from engine.solver.parking import cheapest_plan
from engine.solver.puzzle import Playable, Puzzle, Record
from engine.solver.search import Outcome, Search
from engine.solver.taps import Taps, as_taps
from engine.solver.timer import Timer, never

CHUNK = 2000  # expansions between looks at the clock: about 3 ms
FIRST_TRY, BLURRED_TRY, PAR_TRY = 10_000, 200_000, 50_000  # expansions
RETRY_NOISE = 32
WANDERING = 40  # a cost too high to prove best, so time is better spent on parts of the line
CUTS, CUT_TRY = (1, 2, 3, 4, 6), 4000  # eighths of a line, and expansions
WRITING_SECONDS = 0.025  # kept back for writing the line out and checking it


def solve(
    rules: Rules,
    position: Position,
    seconds: float,
    *,
    par: bool = False,
    known: Line = (),
    interrupted: Callable[[], bool] = never,
) -> Solution:
    """A win found quickly or, with `par`, the cheapest found in the time. `known` is a winning line to start from.

    The line is the position's safe moves, then taps: each one of the engine's decisions and its autoplay.
    """
    timer = Timer(seconds - min(WRITING_SECONDS, seconds / 4), interrupted)
    taps = Taps(rules, position)
    line = as_taps(rules, position, known)
    if not taps.position.cards_left or (known and not par):
        return _checked(rules, position, line, optimal=False)

    puzzle = make_puzzle(rules, taps.position)
    verdict, steps = (Verdict.WINNABLE, []) if known else _find_win(rules, taps.position, puzzle, timer)
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict)

    # One chunk of search is worth it even without `par`. Fans have a better way to go on from there.
    limit, plan = cost_of(line) if known else _cost(steps), None
    steps, optimal = _improve(puzzle, steps, limit, timer if par and isinstance(rules, Garden) else Timer(0))
    if par and isinstance(rules, Fans) and not optimal and timer.left:
        plan, optimal = cheapest_plan(taps.position, _cost(steps) if steps else limit, timer)
    if plan:
        for copy, foundation in plan:
            taps.dig(*copy, foundation)
    else:
        for step in steps:
            puzzle.play(step, taps)
    return _checked(rules, position, taps.line if plan or steps else line, optimal=optimal)


def warm_up() -> None:
    """Take the main paths once, so that no player's request is the first."""
    for rules in GAMES.values():
        solve(rules, rules.deal(1), 0.02, par=True)


def make_puzzle(rules: Rules, position: Position) -> Playable:
    return GardenPuzzle(rules, position) if isinstance(rules, Garden) else FansPuzzle(position)


def _find_win(rules: Rules, position: Position, puzzle: Playable, timer: Timer) -> tuple[Verdict, list[Record]]:
    for seed, (attempt, expansions) in enumerate(_attempts(rules, position, puzzle)):
        search = Search(attempt, noise=RETRY_NOISE if seed and attempt is puzzle else 0, seed=seed)
        outcome = _run(search, timer, expansions)
        if outcome is Outcome.EXHAUSTED:
            return Verdict.LOST, []
        if outcome is Outcome.WON and attempt is puzzle:
            steps = search.winning_steps()
            return Verdict.WINNABLE, _straightened(puzzle, steps, timer) if seed or search.expanded > CHUNK else steps
        if not timer.left:
            break
    return Verdict.UNKNOWN, []


def _straightened(puzzle: Puzzle, steps: list[Record], timer: Timer, seed: int = 0) -> list[Record]:
    """A win that was hard to find wanders, and another is hard to find from the start. So look from along the way."""
    for cut in sorted({len(steps) * eighths // 8 for eighths in CUTS} - {0}, reverse=True):
        start, noise = steps[cut - 1]["state"], RETRY_NOISE if seed else 0
        search = Search(puzzle, start=start, limit=_cost(steps[cut:]), noise=noise, seed=seed)
        _run(search, timer, CUT_TRY << seed)
        if search.cost is not None:
            steps = steps[:cut] + search.winning_steps()
    return steps


def _attempts(rules: Rules, position: Position, puzzle: Puzzle) -> Iterator[tuple[Puzzle, float]]:
    """What to search, and for how many expansions. Each starts afresh, so only one at a time takes memory."""
    if isinstance(rules, Garden):
        yield puzzle, FIRST_TRY
        blurred = BlurredPuzzle(rules, position)
        yield from [(blurred, BLURRED_TRY), (puzzle, inf), (blurred, inf)]
    while True:
        yield puzzle, inf


def _improve(puzzle: Puzzle, steps: list[Record], limit: int, timer: Timer) -> tuple[list[Record], bool]:
    """The cheapest win found below the limit, or else the given steps, and whether nothing is cheaper still."""
    for seed in count():
        search = Search(puzzle, limit=limit, noise=RETRY_NOISE if seed else 0, seed=seed)
        for lap in count(1):
            outcome = _run(search, timer, PAR_TRY << lap)
            if search.cost is not None and search.cost < limit:
                limit, steps = search.cost, search.winning_steps()
            if outcome is not Outcome.PAUSED or not timer.left:
                break
            if _cost(steps) > WANDERING:
                limit = _cost(steps := _straightened(puzzle, steps, timer, seed=lap))
        if outcome is not Outcome.FULL or not timer.left:
            break
    return steps, outcome is Outcome.EXHAUSTED


def _run(search: Search, timer: Timer, expansions: float = inf) -> Outcome:
    while (outcome := search.advance(CHUNK)) is Outcome.PAUSED and search.expanded < expansions and timer.left:
        pass
    return outcome


def _cost(steps: list[Record]) -> int:
    return sum(int(step["cost"]) for step in steps)


def _checked(rules: Rules, position: Position, line: Line, *, optimal: bool) -> Solution:
    if rules.replay(position, line).cards_left:
        raise IllegalMove("The line does not win.")
    return Solution(Verdict.WINNABLE, line, optimal or not cost_of(line))
