"""Finding a puzzle's theme from its proven line, and from the taps along it that are proven to miss."""

from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Theme
from engine.reasons.knots import knots
from engine.rules.base import Rules
from engine.rules.moves import RESERVE, Line, cost_of, is_pile


def theme_of(rules: Rules, forks: list[Fork]) -> Theme | None:
    """Return the first theme in the order of `Theme` that is true of the puzzle, or None if none is."""
    start = forks[0].position
    paid = [move.card for fork in forks for move in fork.tap if not move.goes_home]
    landings = [(fork.position, fork.tap[0]) for fork in forks if is_pile(fork.tap[0].target)]
    bridges = {move.card for _, move in landings if move.source == RESERVE}
    undone = [knot for knot in knots(rules, start) if not set(knot.covers).isdisjoint(paid)]
    blockers = {knot.covers[0] for knot in undone if len(knot.covers) == 1}
    facts = {
        Theme.BRIDGE: any(here.landing_card(move) in bridges for here, move in landings),
        Theme.EMPTY_PILE: any(start.pile(move.target) and not here.pile(move.target) for here, move in landings),
        Theme.RUN: any(is_pile(move.source) and here.pile(move.source)[-1] != move.card for here, move in landings),
        Theme.DETOUR: len({move.card for _, move in landings}) < len(landings),
        Theme.DEEP_DIG: any(cost_of(fork.tap) > 1 for fork in forks),
        Theme.HOLD_BACK: any(
            not cost_of(miss) and not _has_rival(fork, miss) for fork in forks for miss in fork.missing
        ),
        Theme.RIGHT_TWIN: any(_has_rival(fork, miss) for fork in forks for miss in fork.missing),
        Theme.DEADLOCK: any(blockers.isdisjoint(knot.covers) for knot in undone),
        Theme.BLOCKER: bool(blockers),
    }
    return next((theme for theme in Theme if facts[theme]), None)


def _has_rival(fork: Fork, miss: Line) -> bool:
    """Return whether the miss sends a card home to a place that its twin could rightly take."""
    card, _, target = miss[-1]
    return miss[-1].goes_home and any((tap[-1].card, tap[-1].target) == (card, target) for tap in fork.keeping)
