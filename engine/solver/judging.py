"""Decides whether an attempt at a puzzle can still meet its target and, if not, which turn missed it and why."""

from engine.puzzles.puzzle import Puzzle
from engine.results.findings import Reach, Ruling, Slip, Solution, Verdict
from engine.rules.game import Game
from engine.solver.slips import find_fault
from engine.solver.solving import solve, solve_below
from engine.solver.timer import Timer

PRICING_SECONDS = 0.1  # the search for the best win after a miss gets this long, since it only prices the miss


def judge(puzzle: Puzzle, attempt: Game, seconds: float) -> Ruling:
    """Judges an attempt, which is the puzzle's game with the player's turns added."""
    timer = Timer(seconds)
    win = _win_within(puzzle, attempt, timer)
    if not win:
        return Ruling(Reach.NO, slip=_miss(puzzle, attempt, timer))
    return Ruling(Reach.YES, win.line) if win.verdict is Verdict.WINNABLE else Ruling(Reach.UNKNOWN)


def _win_within(puzzle: Puzzle, attempt: Game, timer: Timer) -> Solution | None:
    if attempt.turns == puzzle.game.turns:
        return Solution(Verdict.WINNABLE, puzzle.line, optimal=True)
    return solve_below(attempt.rules, attempt.position, puzzle.left_to_spend(attempt) + 1, timer.left)


def _miss(puzzle: Puzzle, missed: Game, timer: Timer) -> Slip | None:
    """Finds the turn after which the target was out of reach. Returns None if time runs out first."""
    while not (win := _win_within(puzzle, missed.undo(), timer)):
        missed = missed.undo()
    rest = solve(missed.rules, missed.position, min(PRICING_SECONDS, timer.left), par=True)
    if Verdict.UNKNOWN in (win.verdict, rest.verdict):
        return None
    if rest.verdict is Verdict.LOST:
        return find_fault(missed, missed.turns - 1, win, score=None, proven=True)
    return find_fault(missed, missed.turns - 1, win, score=missed.cost + rest.cost, proven=rest.optimal)
