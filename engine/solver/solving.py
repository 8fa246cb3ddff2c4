"""Solving a position within a time limit: which search runs when, and the check of the line that it finds."""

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

CHUNK = 1000  # the search checks the time after this many expansions, which take about 2 ms
HARD_TO_FIND = 2000  # a position counts as hard if this many expansions find no win
GLANCES = 30, 200, 2000  # `can_win_for` checks for a win after each of these runs of expansions
SHARED_FULLNESS = 0.5  # a search pauses at this share of its memory while a refutation is using memory too
PAR_TRY = 50_000  # the search for par collects its best win at each doubling of this many expansions
RETRY_NOISE = 32
WANDERING = 40  # a win that costs more than this cannot be proven best, so parts of it are improved instead
CUTS, CUT_TRY = (1, 2, 3, 4, 6), 4000  # a line is cut at these eighths, and each cut gets this many expansions
WRITING_SECONDS = 0.025  # this much time is kept back for writing the line out and checking it


def solve(
    rules: Rules,
    position: Position,
    seconds: float,
    *,
    par: bool = False,
    known: Line = (),
    interrupted: Callable[[], bool] = never,
) -> Solution:
    """Find a win quickly or, with `par`, the cheapest that time allows. `known` is a winning line to start from.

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
    """Find the cheapest win below the limit. Return None if there is proven to be none, and UNKNOWN if time ran out."""
    family, safe = family_of(rules), rules.safe_moves(position)
    start = position.after(safe)
    if not start.cards_left:
        return _checked(rules, position, safe, optimal=True) if limit > 0 else None
    line, optimal = _cheapen(family, start, family.space(start), [], limit, Timer(seconds, interrupted), par=True)
    if line:
        return _checked(rules, position, safe + line, optimal=optimal)
    return None if optimal else Solution(Verdict.UNKNOWN)


def can_win_for(rules: Rules, position: Position, budget: int) -> bool | None:
    """Return whether some win costs no more than the budget, or None if a short search cannot tell."""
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
    """Solve one deal of each game, so that no player's request pays for the first run of the code."""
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
    """Run the search and the space's refutation in turn, for as long as the refutation may succeed."""
    refutation, outcome = space.refutation(), SearchResult.PAUSED
    while refutation and outcome is SearchResult.PAUSED and timer.left:
        doubt = refutation.advance(CHUNK)
        if doubt is not SearchResult.PAUSED:
            return doubt if doubt is SearchResult.EXHAUSTED else outcome
        if search.fullness < SHARED_FULLNESS:
            outcome = search.advance(CHUNK)
    return outcome


def _straightened(space: Space, hops: list[Record], timer: Timer, seed: int = 0) -> list[Record]:
    """Shorten a roundabout win by searching for cheaper endings from several points along it."""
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
    """Return the cheapest line found below the limit, or else the line of the hops, and whether it is proven best."""
    # One chunk of search is worth it even without `par`, and a prover is the better way to go on from there.
    prove, proof = family.prover() if par else None, Line()
    hops, optimal = _improve(space, hops, limit, timer if par and not prove else Timer(0))
    if prove and not optimal and timer.left:
        proof, optimal = prove(start, _cost(hops) if hops else limit, timer)
    return proof or space.write(hops), optimal


def _improve(space: Space, hops: list[Record], limit: int, timer: Timer) -> tuple[list[Record], bool]:
    """Return the hops of the cheapest win found below the limit, or else those given, and whether it is proven best."""
    if timer.left:
        space.sharpen()
    for seed in count():
        # Once memory has filled, a frugal search may still reach a proof. Later ones only try for a cheaper win.
        frugal = seed == 1 and limit <= WANDERING
        search = Search(space, limit=limit, noise=RETRY_NOISE if seed else 0, seed=seed, frugal=frugal)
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
