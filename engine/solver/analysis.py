"""What the solver can tell a player about a game: how to go on, and where it went wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise

from engine.results.findings import SHOWN_SLIPS, Advice, Slip, Solution, Verdict
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.stuck import is_stuck
from engine.solver.families import family_of
from engine.solver.slips import find_fault, win_after_turn
from engine.solver.solving import solve, solve_below
from engine.solver.taps import rest_after, wins_from
from engine.solver.timer import Timer

EXPLAINING_SECONDS = 0.45  # a hint in a lost game stops after this long, if it has a turn to name by then
GLANCE_SECONDS = 0.04  # each step of a bisection gets this long
MOST_SLIPS = 12  # a review describes no more than this, since each takes time
BIG_RISE = 6  # one turn seldom costs more than this, so a bigger rise makes a stretch no more urgent
LONGEST_START = 300  # rewriting a line of more moves as taps takes longer than finding a better one


def advise(
    game: Game, seconds: float, *, known: Line = (), explain: bool = True, earlier: Sequence[Line] = ()
) -> Advice:
    """Finds the best win from the game's position or, if the game is lost, the turn that lost it.

    Without `explain`, it stops at the verdict and the first win. `known` is a win from here. `earlier` are wins from
    the deal or from earlier positions, and any that fit no position are ignored.
    """
    timer, patience = Timer(seconds), Timer(min(seconds, EXPLAINING_SECONDS))
    solution = solve(game.rules, game.position, seconds, known=known)
    if not explain:
        return Advice(solution)
    if solution.verdict is Verdict.LOST:
        return Advice(solution, _losing_turn(game, earlier, timer, patience))
    return Advice(_shortened(game, solution, timer))


def review(game: Game, seconds: float, *, par_line: Line = (), earlier: Sequence[Line] = ()) -> list[Slip]:
    """Finds the turn that lost the game, or else the turns that are proven to cost something, costliest first."""
    timer, earlier = Timer(seconds), [par_line, *earlier]
    is_lost = is_stuck(game.rules, game.position)
    ending = Solution(Verdict.LOST) if is_lost else solve(game.rules, game.position, seconds / 3)
    if ending.verdict is Verdict.LOST:
        slip = _losing_turn(game, earlier, timer, patience=timer)
        return [slip] if slip else []
    return _Audit(game, timer, ending, earlier).costliest()


def last_winnable_turn(game: Game, seconds: float, earlier: Sequence[Line] = ()) -> int | None:
    """Counts the turns up to a lost game's last position that is proven winnable. A review blames the next turn."""
    timer = Timer(seconds)
    won, _, _ = _last_win(game, earlier, timer, patience=timer)
    return won if won >= 0 else None


def _shortened(game: Game, solution: Solution, timer: Timer) -> Solution:
    if solution.verdict is not Verdict.WINNABLE or solution.optimal:
        return solution
    seconds = min(family_of(game.rules).shortening_seconds, timer.left)
    return solve(game.rules, game.position, seconds, par=True, known=solution.line)


def _placed(game: Game, lines: Iterable[Line]) -> Iterator[tuple[int, Solution]]:
    """Yields each line that wins from one of the game's positions, with the number of turns that led there."""
    positions, opening = game.positions(), game.steps[0]
    for line in filter(None, lines):
        win = line[len(opening) :] if line[: len(opening)] == opening else line
        cards = len(win) - cost_of(win)
        for turn, position in enumerate(positions):
            if position.cards_left == cards and wins_from(game.rules, position, win):
                yield turn, Solution(Verdict.WINNABLE, win)
                break


def _followed(game: Game, turn: int, win: Solution) -> tuple[int, Solution]:
    """Finds the last turn up to which a lost game kept to a win, and the rest of that win."""
    while win.line[: len(step := game.steps[turn + 1])] == step:  # far quicker than the general case
        turn, win = turn + 1, Solution(Verdict.WINNABLE, win.line[len(step) :], win.optimal)
    while onward := win_after_turn(game, turn, win):
        turn, win = turn + 1, onward
    return turn, win


def _losing_turn(game: Game, earlier: Iterable[Line], timer: Timer, patience: Timer) -> Slip | None:
    won, win, lost = _last_win(game, earlier, timer, patience)
    if won < 0:
        return None
    won, win = _followed(game, won, _shortened(game.rewind(won), win, patience))
    return find_fault(game, won, win, score=None, proven=won + 1 == lost)


def _last_win(game: Game, earlier: Iterable[Line], timer: Timer, patience: Timer) -> tuple[int, Solution, int]:
    """Finds the last turn known to be winnable (or -1), its win, and the first turn known to be lost.

    It bisects with short searches. Then it searches hard one turn past the last win, because only a loss there proves
    which turn lost the game. Once it has a turn to name, it stops when `patience` runs out.
    """
    positions = game.positions()
    wins = [_followed(game, turn, win) for turn, win in _placed(game, earlier)]
    won, win = max(wins, key=lambda pair: pair[0], default=(-1, Solution(Verdict.UNKNOWN)))
    lost = doubtful = game.turns
    while won + 1 < lost and (seconds := (timer if won < 0 else patience).left):
        bisecting = won + 1 < doubtful
        turn = (won + doubtful + 1) // 2 if bisecting else won + 1
        solution = solve(game.rules, positions[turn], min(GLANCE_SECONDS, seconds) if bisecting else seconds)
        if solution.verdict is Verdict.WINNABLE:
            won, win = _followed(game, turn, solution)
        elif solution.verdict is Verdict.LOST:
            lost = doubtful = turn
        elif bisecting:
            doubtful = turn
        else:
            break
    return won, win, lost


class _Audit:
    """Finds the turns at which the best final score in reach went up.

    Under best play that score never falls, so no turn between two that share it needs solving. A rise may only be a
    poor line found after the turn, so a turn is blamed only once it is proven that nothing after it scores as well.
    """

    def __init__(self, game: Game, timer: Timer, ending: Solution, earlier: Iterable[Line]) -> None:
        self._game, self._timer, self._positions = game, timer, game.positions()
        self._spent = list(accumulate(map(cost_of, game.steps)))
        self._wins: dict[int, Solution] = {}  # the best win known after each turn, which need not be made of taps
        self._solved: set[int] = set()
        self._guilty: dict[int, bool] = {}  # whether the attempt to prove each turn a slip succeeded
        if ending.verdict is Verdict.WINNABLE:
            self._note(game.turns, ending)
        for turn, win in _placed(game, earlier):
            self._note(turn, win)

    def costliest(self) -> list[Slip]:
        timer = self._timer
        if self._game.turns:
            self._solve(0, timer.left / 10)
            self._solve(self._game.turns, timer.left / 10)
        while timer.left > timer.seconds / 3 and (turn := self._next_turn()) is not None:
            self._solve(turn, timer.seconds / 30)
        priced: set[int] = set()
        while timer.left > timer.seconds / 20:
            suspects = self._worst(lambda turn: self._guilty.get(turn, True) or self._is_slip(turn))
            worst = suspects[:SHOWN_SLIPS]
            if turns := [turn for turn in worst if not self._is_slip(turn)]:
                self._try(turns[0], timer.left / (len(turns) + 1))
            elif turns := [turn for slip in worst for turn in (slip + 1, slip) if turn not in priced]:
                priced.add(turns[0])
                self._solve(turns[0], timer.left / (len(turns) + 1))
            elif turns := [turn for turn in suspects if not self._is_slip(turn)]:
                self._try(turns[0], min(GLANCE_SECONDS, timer.left))
            else:
                break
        return [slip for turn in self._worst(self._is_slip) if (slip := self._slip(turn))]

    def _score(self, turn: int) -> int:
        return self._spent[turn] + self._wins[turn].cost

    def _is_exact(self, turn: int) -> bool:
        proven = (earlier for earlier, win in self._wins.items() if earlier <= turn and win.optimal)
        return self._score(turn) in map(self._score, proven)

    def _is_slip(self, turn: int) -> bool:
        """Tells whether a turn at which the score seemed to rise is proven to have raised it."""
        return self._guilty.get(turn) or self._is_exact(turn + 1)

    def _try(self, turn: int, seconds: float) -> None:
        """Look for a win after the turn that scores as well as the best before it."""
        limit = self._score(turn) - self._spent[turn + 1] + 1
        win = solve_below(self._game.rules, self._positions[turn + 1], limit, seconds) if limit > 0 else None
        if win and win.verdict is Verdict.WINNABLE:
            self._note(turn + 1, win)
        else:
            self._guilty[turn] = win is None

    def _next_turn(self) -> int | None:
        """Picks an unsolved turn in the middle of the stretch where the score rose most steeply."""
        scores = {turn: self._score(turn) for turn in self._wins}
        turns = sorted(scores)
        choices = []
        for first, last in pairwise([*turns, self._game.turns + 1]):
            rise = scores[last] - scores[first] if last in scores else 1
            open_turns = [turn for turn in range(first + 1, last) if turn not in self._solved]
            if rise > 0 and open_turns:
                choices.append((min(rise, BIG_RISE) / (last - first) ** 0.5, open_turns[len(open_turns) // 2]))
        return max(choices)[1] if choices else None

    def _solve(self, turn: int, seconds: float) -> None:
        self._solved.add(turn)
        if turn in self._wins and self._is_exact(turn):
            return
        lines = [self._via(turn, later) for later in self._wins if turn <= later < turn + LONGEST_START]
        known = min((line for line in lines if len(line) <= LONGEST_START), key=cost_of, default=())
        solution = solve(self._game.rules, self._positions[turn], seconds, par=True, known=known)
        if solution.verdict is Verdict.WINNABLE:
            self._note(turn, solution)

    def _via(self, turn: int, later: int) -> Line:
        """Joins the player's own moves from one turn to a later one with the best win from there."""
        return (*chain.from_iterable(self._game.steps[turn + 1 : later + 1]), *self._wins[later].line)

    def _note(self, turn: int, solution: Solution) -> None:
        """Keep a win, and what it shows about other turns."""
        steps = self._game.steps
        while turn not in self._wins or solution.cost < self._wins[turn].cost or solution.optimal:
            self._wins[turn] = solution
            score = self._score(turn)
            for earlier in [earlier for earlier in self._wins if earlier < turn and self._score(earlier) > score]:
                self._wins[earlier] = Solution(Verdict.WINNABLE, self._via(earlier, turn))
            turn += 1
            if turn == len(steps):
                return
            rest = rest_after(self._game.rules, self._positions[turn - 1], solution.line, steps[turn])
            if rest is None:
                return
            solution = Solution(Verdict.WINNABLE, rest, solution.optimal)

    def _worst(self, among: Callable[[int], bool]) -> list[int]:
        rises = {turn: self._score(turn + 1) - self._score(turn) for turn in self._wins if turn + 1 in self._wins}
        turns = [turn for turn in rises if rises[turn] > 0 and among(turn)]
        return sorted(turns, key=lambda turn: (-rises[turn], turn))[:MOST_SLIPS]

    def _slip(self, turn: int) -> Slip | None:
        win = Solution(Verdict.WINNABLE, self._wins[turn].line, self._is_exact(turn))
        if win_after_turn(self._game, turn, win):
            return None
        proven = win.optimal and self._is_exact(turn + 1)
        return find_fault(self._game, turn, win, score=self._score(turn + 1), proven=proven)
