"""Finding a deal's par, and deals of a given par."""

from collections.abc import Callable

from engine.results.findings import Rating, Verdict
from engine.rules.base import Rules
from engine.rules.deals import random_deal
from engine.rules.moves import Line
from engine.solver.solving import solve, solve_below
from engine.solver.timer import never

SCREENING_SECONDS = 0.5  # for a first win in range; after that, another deal is the better bet


def rate(
    rules: Rules, deal: int, seconds: float, interrupted: Callable[[], bool] = never, *, known: Line = ()
) -> Rating:
    """`known` is a winning line from the deal, which par can then only better."""
    solution = solve(rules, rules.deal(deal), seconds, par=True, known=known, interrupted=interrupted)
    return Rating(rules.id, deal, solution)


def find_deal(
    rules: Rules, pars: range, seconds: float, *, proven: bool, below: int, interrupted: Callable[[], bool] = never
) -> Rating | None:
    """A random deal with its par in range, or None if interrupted. A promising deal's par gets `seconds` more."""
    while not interrupted():
        rating = rate_if_within(rules, random_deal(below), pars, seconds, proven=proven, interrupted=interrupted)
        if rating and not interrupted():
            return rating
    return None


def rate_if_within(
    rules: Rules, deal: int, pars: range, seconds: float, *, proven: bool, interrupted: Callable[[], bool] = never
) -> Rating | None:
    """The deal's rating if its par is in range, and proven if that is asked."""
    opening = rules.deal(deal)
    if proven:
        win = solve_below(rules, opening, pars.stop, SCREENING_SECONDS, interrupted)
    else:
        win = solve(rules, opening, SCREENING_SECONDS, interrupted=interrupted)
    if not win or win.verdict is not Verdict.WINNABLE or win.cost < pars.start:
        return None
    if not win.optimal:
        win = rate(rules, deal, seconds, interrupted, known=win.line).solution
    return Rating(rules.id, deal, win) if win.cost in pars and (win.optimal or not proven) else None
