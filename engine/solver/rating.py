"""Finding a deal's par, and deals of a given par."""

from collections.abc import Callable
from math import inf

from engine.results.findings import Rating, Verdict
from engine.results.grading import is_too_short
from engine.rules.base import Rules
from engine.rules.deals import random_deal
from engine.rules.moves import Line
from engine.solver.solving import solve, solve_below
from engine.solver.timer import Timer, never

SCREENING_SECONDS = 0.5  # if a first win in range takes longer than this, it is quicker to try another deal


def rate(
    rules: Rules, deal: int, seconds: float, interrupted: Callable[[], bool] = never, *, known: Line = ()
) -> Rating:
    """Find a deal's par. If `known` is a winning line from the deal, par will be no higher than its cost."""
    solution = solve(rules, rules.deal(deal), seconds, par=True, known=known, interrupted=interrupted)
    return Rating(rules.id, deal, solution)


def find_deal(
    rules: Rules,
    pars: range,
    seconds: float,
    *,
    proven: bool,
    below: int,
    patience: float = inf,
    interrupted: Callable[[], bool] = never,
) -> Rating | None:
    """Find a random deal whose par is in range. Each par gets `seconds` of search.

    Return None if interrupted, or if a deal fails once `patience` seconds have passed.
    """
    timer = Timer(patience, interrupted)
    while timer.left:
        rating = rate_if_within(rules, random_deal(below), pars, seconds, proven=proven, interrupted=interrupted)
        if rating and not interrupted():
            return rating
    return None


def rate_if_within(
    rules: Rules, deal: int, pars: range, seconds: float, *, proven: bool, interrupted: Callable[[], bool] = never
) -> Rating | None:
    """Return the deal's rating if its par is in range, and proven if that is asked, and the deal is not too short."""
    opening = rules.deal(deal)
    if proven:
        win = solve_below(rules, opening, pars.stop, SCREENING_SECONDS, interrupted)
    else:
        win = solve(rules, opening, SCREENING_SECONDS, interrupted=interrupted)
    if not win or win.verdict is not Verdict.WINNABLE or win.cost < pars.start:
        return None
    if not win.optimal:
        win = rate(rules, deal, seconds, interrupted, known=win.line).solution
    is_within = win.cost in pars and (win.optimal or not proven)
    return Rating(rules.id, deal, win) if is_within and not is_too_short(rules, deal) else None
