"""How hard a deal is, from its par alone. `python -m benchmarks.difficulty judge` shows how well the bands work."""

from engine.results.findings import Difficulty
from engine.rules.base import Rules
from engine.rules.catalogue import (
    BUFFALO_BILL,
    FLOWER_GARDEN,
    LITTLE_BILLIE,
    MINI_BUFFALO_BILL,
    MINI_WILDFLOWER,
    WILDFLOWER,
)
from engine.rules.game import MAX_MOVES

# The lowest par of Medium, and of Hard.
_THRESHOLDS: dict[Rules, tuple[int, int]] = {
    WILDFLOWER: (15, 21),
    BUFFALO_BILL: (4, 6),
    MINI_WILDFLOWER: (6, 9),
    MINI_BUFFALO_BILL: (3, 5),
    FLOWER_GARDEN: (12, 21),
    LITTLE_BILLIE: (3, 5),
}
# The lowest and the highest par of each day, from Monday.
_WEEKS: dict[Rules, list[tuple[int, int]]] = {
    WILDFLOWER: [(8, 12), (13, 13), (14, 14), (15, 15), (16, 16), (17, 18), (19, 20)],
    BUFFALO_BILL: [(2, 3), (3, 4), (4, 4), (4, 5), (5, 5), (5, 6), (6, 8)],
    MINI_WILDFLOWER: [(5, 5), (6, 6), (6, 6), (7, 7), (7, 7), (8, 8), (9, 9)],
}


def difficulty(rules: Rules, par: int, proven: bool) -> Difficulty:
    """A deal whose par resists proof is Hard, however low that par is."""
    medium, hard = _THRESHOLDS[rules]
    if not proven or par >= hard:
        return Difficulty.HARD
    return Difficulty.MEDIUM if par >= medium else Difficulty.EASY


def pars_for(rules: Rules, difficulty: Difficulty) -> range:
    """The pars to pick a deal from. Never 0, since such a deal all but plays itself."""
    medium, hard = _THRESHOLDS[rules]
    return {
        Difficulty.EASY: range(1, medium),
        Difficulty.MEDIUM: range(medium, hard),
        Difficulty.HARD: range(hard, MAX_MOVES),
    }[difficulty]


def daily_pars(rules: Rules, weekday: int) -> range:
    """Monday is 0, as in `date.weekday`."""
    lowest, highest = _WEEKS[rules][weekday]
    return range(lowest, highest + 1)


def hardness(rules: Rules, par: int, proven: bool) -> float:
    """From 0 to below 1, rising with par. Its thirds are the difficulties."""
    grade = difficulty(rules, par, proven)
    pars = pars_for(rules, grade)
    above = max(0, par - pars.start) + 0.5
    within = above / (above + pars.start) if grade is Difficulty.HARD else above / len(pars)  # Hard has no top
    return round((list(Difficulty).index(grade) + within) / len(Difficulty), 4)
