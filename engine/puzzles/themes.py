"""Finding a puzzle's theme from its proven line, and from the taps along it that are proven to miss."""

from engine.puzzles.families import family_of
from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Theme
from engine.reasons.knots import knots
from engine.rules.base import Rules
from engine.rules.moves import cost_of


def theme_of(rules: Rules, forks: list[Fork]) -> Theme | None:
    """Return the first theme in the order of `Theme` that is true of the puzzle, or None if none is."""
    paid = [move.card for fork in forks for move in fork.tap if not move.goes_home]
    undone = [knot for knot in knots(rules, forks[0].position) if not set(knot.covers).isdisjoint(paid)]
    blockers = {knot.covers[0] for knot in undone if len(knot.covers) == 1}
    facts = family_of(rules).own_themes(rules, forks) | {
        Theme.HOLD_BACK: any(
            not cost_of(miss) and not fork.is_wrong_twin(miss) for fork in forks for miss in fork.missing
        ),
        Theme.DEADLOCK: any(blockers.isdisjoint(knot.covers) for knot in undone),
        Theme.BLOCKER: bool(blockers),
    }
    return next((theme for theme in Theme if facts.get(theme)), None)
