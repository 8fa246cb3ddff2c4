"""From a position to a verdict and a checked line, within a time."""

from collections.abc import Callable
from itertools import count
from math import inf

from engine.errors import IllegalMove
from engine.results.findings import Solution, Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position
from engine.solver.families import FamilySolver, family_of
from engine.solver.search import Search
from engine.solver.space import Record, SearchResult, Space
from engine.solver.timer import Timer, never

CHUNK = 1000  # expansions between looks at the clock: about 2 ms
HARD_TO_FIND = 2000  # expansions
GLANCES = 30, 200, 2000  # expansions; the search itself would go on after a win, to better it
SHARED_FULLNESS = 0.5  # a search waits at this while a refutation takes memory too
PAR_TRY = 50_000  # expansions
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
    family, safe = family_of(rules), rules.safe_moves(position)
    start, line = position.after(safe), family.as_taps(position, known)
    if not start.cards_left or (known and not par):
        return _checked(rules, position, line, optimal=False)

    space = family.space(start)
    verdict, hops = (Verdict.WINNABLE, []) if known else _find_win(space, timer)
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict)

    cheaper, optimal = _cheapen(family, start, space, hops, cost_of(line) if known else _cost(hops), timer, par=par)
    return _checked(rules, position, safe + cheaper if cheaper else line, optimal=optimal)


def solve_below(
    rules: Rules, position: Position, limit: int, seconds: float, interrupted: Callable[[], bool] = never
) -> Solution | None:
    """The cheapest win found that costs less than the limit, or no verdict; None if it is proven that there is none."""
    family, safe = family_of(rules), rules.safe_moves(position)
    start = position.after(safe)
    if not start.cards_left:
        return _checked(rules, position, safe, optimal=True) if limit > 0 else None
    line, optimal = _cheapen(family, start, family.space(start), [], limit, Timer(seconds, interrupted), par=True)
    if line:
        return _checked(rules, position, safe + line, optimal=optimal)
    return None if optimal else Solution(Verdict.UNKNOWN)


def can_win_for(rules: Rules, position: Position, budget: int) -> bool | None:
    """Whether a win costs no more than that, without writing it out. None if a short search does not tell."""
    start = position.after(rules.safe_moves(position))
    if not start.cards_left:
        return budget >= 0
    search = Search(family_of(rules).space(start), limit=budget + 1)
    for expansions in GLANCES:
        outcome = search.advance(expansions)
        if search.cost is not None or outcome is SearchResult.EXHAUSTED:
            return search.cost is not None
    return None


def warm_up() -> None:
    """Take the main paths once, so that no player's request is the first."""
    for rules in GAMES.values():
        solve(rules, rules.deal(1), 0.02, par=True)


def _find_win(space: Space, timer: Timer) -> tuple[Verdict, list[Record]]:
    for seed in count():
        search = Search(space, noise=RETRY_NOISE if seed else 0, seed=seed)
        outcome = _run(search, timer, HARD_TO_FIND)
        if outcome is SearchResult.PAUSED and timer.left and not seed:
            outcome = _race(search, space, timer)
        if outcome is SearchResult.PAUSED and timer.left:
            outcome = _run(search, timer)
        if outcome is SearchResult.EXHAUSTED:
            return Verdict.LOST, []
        if outcome is SearchResult.WON:
            hops, wanders = search.winning_hops(), seed or search.expanded > HARD_TO_FIND
            return Verdict.WINNABLE, _straightened(space, hops, timer) if wanders else hops
        if not timer.left:
            break
    return Verdict.UNKNOWN, []


def _race(search: Search, space: Space, timer: Timer) -> SearchResult:
    """Take turns with the space's refutation for as long as that may succeed."""
    refutation, outcome = space.refutation(), SearchResult.PAUSED
    while refutation and outcome is SearchResult.PAUSED and timer.left:
        doubt = refutation.advance(CHUNK)
        if doubt is not SearchResult.PAUSED:
            return doubt if doubt is SearchResult.EXHAUSTED else outcome
        if search.fullness < SHARED_FULLNESS:
            outcome = search.advance(CHUNK)
    return outcome


def _straightened(space: Space, hops: list[Record], timer: Timer, seed: int = 0) -> list[Record]:
    """A win that was hard to find wanders, and another is hard to find from the start. So look from along the way."""
    for cut in sorted({len(hops) * eighths // 8 for eighths in CUTS} - {0}, reverse=True):
        start, noise = hops[cut - 1]["state"], RETRY_NOISE if seed else 0
        search = Search(space, start=start, limit=_cost(hops[cut:]), noise=noise, seed=seed)
        _run(search, timer, CUT_TRY << seed)
        if search.cost is not None:
            hops = hops[:cut] + search.winning_hops()
    return hops


def _cheapen(
    family: FamilySolver, start: Position, space: Space, hops: list[Record], limit: int, timer: Timer, *, par: bool
) -> tuple[Line, bool]:
    """The cheapest win found below the limit, or else that of the hops, and whether nothing is cheaper still."""
    # One chunk of search is worth it even without `par`, and a prover is the better way to go on from there.
    prove, proof = family.prover() if par else None, Line()
    hops, optimal = _improve(space, hops, limit, timer if par and not prove else Timer(0))
    if prove and not optimal and timer.left:
        proof, optimal = prove(start, _cost(hops) if hops else limit, timer)
    return proof or space.write(hops), optimal


def _improve(space: Space, hops: list[Record], limit: int, timer: Timer) -> tuple[list[Record], bool]:
    """The cheapest win found below the limit, or else the given hops, and whether nothing is cheaper still."""
    if timer.left:
        space.sharpen()
    for seed in count():
        search = Search(space, limit=limit, noise=RETRY_NOISE if seed else 0, seed=seed)
        for lap in count(1):
            outcome = _run(search, timer, PAR_TRY << lap)
            if search.cost is not None and search.cost < limit:
                limit, hops = search.cost, search.winning_hops()
            if outcome is not SearchResult.PAUSED or not timer.left:
                break
            if _cost(hops) > WANDERING:
                limit = _cost(hops := _straightened(space, hops, timer, seed=lap))
        if outcome is not SearchResult.FULL or not timer.left:
            break
    return hops, outcome is SearchResult.EXHAUSTED


def _run(search: Search, timer: Timer, expansions: float = inf) -> SearchResult:
    while (outcome := search.advance(CHUNK)) is SearchResult.PAUSED and search.expanded < expansions and timer.left:
        pass
    return outcome


def _cost(hops: list[Record]) -> int:
    return sum(int(hop["cost"]) for hop in hops)


def _checked(rules: Rules, position: Position, line: Line, *, optimal: bool) -> Solution:
    if rules.replay(position, line).cards_left:
        raise IllegalMove("The line does not win.")
    return Solution(Verdict.WINNABLE, line, optimal or not cost_of(line))
