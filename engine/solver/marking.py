"""Proves which of a game's moves cost something."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import inf

from engine.results.findings import Solution, Verdict
from engine.results.squares import CostlyTurn, Marking, Square
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.plans import next_decision
from engine.rules.position import Position
from engine.solver.solving import solve, solve_below
from engine.solver.taps import rest_after
from engine.solver.timer import Timer

FIRST_GLANCE = 0.08  # each position first gets this share of the time, and GROWTH times more in each later round
GROWTH = 4
SPARE = 0.1  # this share of the time is kept back, since a search can overrun


def mark(game: Game, par_line: Line, seconds: float) -> Marking:
    timer, bounds = Timer(seconds * (1 - SPARE)), _Bounds(game, par_line)
    paid = [0, *(played for played, move in enumerate(game.moves, 1) if not move.goes_home)]
    turns = [] if game.position.cards_left else list(accumulate(map(len, game.steps)))
    bounds.narrow(paid, timer)
    bounds.narrow(turns, timer)
    costly = [
        CostlyTurn(turn, next_decision(game.rules, bounds.positions[before], game.steps[turn + 1]), int(rise))
        for turn, (before, after) in enumerate(pairwise(turns))
        if (rise := bounds.least[after] - bounds.most[before]) > 0
    ]
    return Marking(tuple(bounds.square(before, after) for before, after in pairwise(paid)), tuple(costly))


class _Bounds:
    """Keeps proven bounds on the best final score in reach after each number of moves. Under par counts as par.

    That score never falls. So a win found bounds every earlier position, and a proof every later one.
    """

    def __init__(self, game: Game, par_line: Line) -> None:
        self._rules, self._moves, self._par = game.rules, game.moves, cost_of(par_line)
        steps = [(move,) for move in self._moves]
        self.positions = list(accumulate(steps, Position.after, initial=game.rules.deal(game.deal)))
        self._spent = list(accumulate(map(cost_of, steps), initial=0))
        self.least: list[float] = [max(self._par, spent) for spent in self._spent]
        self.most: list[float] = [inf if game.position.cards_left else self.least[-1]] * len(self._spent)
        self._note_win(0, par_line)

    def square(self, before: int, after: int) -> Square:
        if self.least[after] > self.most[before]:
            return Square.COSTLY
        return Square.BEST if self.most[after] <= self.least[before] < inf else Square.UNPROVEN

    def narrow(self, points: Sequence[int], timer: Timer) -> None:
        seconds = FIRST_GLANCE * timer.seconds
        while timer.left and (doubtful := list(filter(self._is_doubtful, points))):
            for played in _middles_first(doubtful):
                if timer.left and self._is_doubtful(played):
                    self._search(played, min(seconds, timer.left))
            seconds *= GROWTH

    def _is_doubtful(self, played: int) -> bool:
        return self.least[played] < self.most[played]

    def _search(self, played: int, seconds: float) -> None:
        position, spent, most = self.positions[played], self._spent[played], self.most[played]
        found: Solution | None
        if most == inf:
            found = solve(self._rules, position, seconds, par=True)
        else:
            found = solve_below(self._rules, position, int(most) - spent, seconds)
        if found and found.verdict is Verdict.WINNABLE:
            self._note_win(played, found.line)
        if not found or found.optimal or found.verdict is Verdict.LOST:
            self.least[played:] = [max(least, self.most[played]) for least in self.least[played:]]

    def _note_win(self, played: int, win: Line) -> None:
        """Records a win. It also bounds later positions, for as long as the player's moves are part of it."""
        score = max(self._par, self._spent[played] + cost_of(win))
        for move in self._moves[played:]:
            if (rest := rest_after(self._rules, self.positions[played], win, (move,))) is None:
                break
            played, win = played + 1, rest
        self.most[: played + 1] = [min(most, score) for most in self.most[: played + 1]]


def _middles_first(points: Sequence[int]) -> Iterator[int]:
    """Orders the points for bisection. The later half goes first, since it is the quicker to solve."""
    if points:
        middle = len(points) // 2
        yield points[middle]
        yield from _middles_first(points[middle + 1 :])
        yield from _middles_first(points[:middle])
