"""How often the simulated player wins, from `python -m benchmarks.difficulty judge`. docs/solver.md has the method."""

from engine.results.findings import Difficulty

# Each game has the percentages of its Easy, Medium and Hard deals.
_WINS = {
    "wildflower": (49, 20, 5),
    "flower-garden": (53, 12, 1),
    "mini-wildflower": (100, 99, 86),
    "buffalo-bill": (85, 81, 63),
    "little-billie": (83, 60, 53),
    "mini-buffalo-bill": (100, 100, 100),
    "freecell": (73, 43, 19),
    "mini-freecell": (100, 95, 86),
}


def share_won(game: str, difficulty: Difficulty) -> float | None:
    """Return None for a game that has not been measured."""
    return _WINS[game][list(Difficulty).index(difficulty)] / 100 if game in _WINS else None
