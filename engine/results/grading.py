"""How hard a deal is, from its par alone. `python -m benchmarks.difficulty judge` shows how well the bands work."""

from engine.results.findings import Difficulty
from engine.rules.base import Rules
from engine.rules.catalogue import (
    BUFFALO_BILL,
    FLOWER_GARDEN,
    FREECELL,
    LITTLE_BILLIE,
    MINI_BUFFALO_BILL,
    MINI_FREECELL,
    MINI_WILDFLOWER,
    WILDFLOWER,
)
from engine.rules.game import MAX_MOVES, Game

FEWEST_DECISIONS = 3  # no deal that the bot picks can be won in fewer taps

# Each game has the lowest par that counts as Medium, and the lowest that counts as Hard.
_THRESHOLDS: dict[Rules, tuple[int, int]] = {
    WILDFLOWER: (15, 21),
    BUFFALO_BILL: (4, 6),
    MINI_WILDFLOWER: (6, 9),
    MINI_BUFFALO_BILL: (3, 5),
    FLOWER_GARDEN: (12, 21),
    LITTLE_BILLIE: (3, 5),
    FREECELL: (21, 26),
    MINI_FREECELL: (8, 11),
}
# Each daily game has the lowest and the highest par for each day of the week, starting on Monday.
_WEEKS: dict[Rules, list[tuple[int, int]]] = {
    WILDFLOWER: [(8, 12), (13, 13), (14, 14), (15, 15), (16, 16), (17, 18), (19, 20)],
    BUFFALO_BILL: [(2, 3), (3, 4), (4, 4), (4, 5), (5, 5), (5, 6), (6, 8)],
    MINI_WILDFLOWER: [(5, 5), (6, 6), (6, 6), (7, 7), (7, 7), (8, 8), (9, 9)],
    FREECELL: [(14, 18), (19, 20), (21, 21), (22, 22), (23, 24), (25, 25), (26, 28)],
}
_ALWAYS_PROVEN = FREECELL, MINI_FREECELL


def difficulty(rules: Rules, par: int, proven: bool) -> Difficulty:
    """A deal whose par resists proof is Hard, however low that par is."""
    medium, hard = _THRESHOLDS[rules]
    if not proven or par >= hard:
        return Difficulty.HARD
    return Difficulty.MEDIUM if par >= medium else Difficulty.EASY


def pars_for(rules: Rules, difficulty: Difficulty) -> range:
    """Return the pars that a deal of this difficulty may have. Par 0 is left out, as such a deal plays itself."""
    medium, hard = _THRESHOLDS[rules]
    return {
        Difficulty.EASY: range(1, medium),
        Difficulty.MEDIUM: range(medium, hard),
        Difficulty.HARD: range(hard, MAX_MOVES),
    }[difficulty]


def needs_proof(rules: Rules, difficulty: Difficulty) -> bool:
    """Return whether the bot picks a deal of this difficulty only once its par is proven."""
    return difficulty is not Difficulty.HARD or rules in _ALWAYS_PROVEN


def is_too_short(rules: Rules, deal: int) -> bool:
    """Return whether a deal can be won in fewer than FEWEST_DECISIONS taps. Only a Mini is small enough for that."""
    is_mini = rules in (MINI_WILDFLOWER, MINI_BUFFALO_BILL, MINI_FREECELL)
    return is_mini and _can_win_in(Game.start(rules, deal), FEWEST_DECISIONS - 1)


def _can_win_in(game: Game, taps: int) -> bool:
    rules, position = game.rules, game.position
    if not position.cards_left or not taps:
        return not position.cards_left
    choices = {*rules.decisions(position), *rules.sweeps(position), *((move,) for move in rules.legal_moves(position))}
    return any(_can_win_in(game.play(tap), taps - 1) for tap in choices)


def daily_pars(rules: Rules, weekday: int) -> range:
    """Return the pars that a daily may have on a weekday. Monday is 0, as in `date.weekday`."""
    lowest, highest = _WEEKS[rules][weekday]
    return range(lowest, highest + 1)


def hardness(rules: Rules, par: int, proven: bool) -> float:
    """Place a deal on a scale from 0 to below 1 that rises with par. The scale's thirds are Easy, Medium and Hard."""
    grade = difficulty(rules, par, proven)
    pars = pars_for(rules, grade)
    above = max(0, par - pars.start) + 0.5
    within = above / (above + pars.start) if grade is Difficulty.HARD else above / len(pars)  # Hard has no top
    return round((list(Difficulty).index(grade) + within) / len(Difficulty), 4)
