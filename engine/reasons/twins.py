"""Finds the copy of a card that should have gone home."""

from engine.reasons.reason import Mention
from engine.rules.base import is_sweep
from engine.rules.moves import Line, is_foundation
from engine.rules.position import Position
from engine.rules.spots import trace


def right_twin(position: Position, tap: Line, win: Line) -> Mention | None:
    """If the tap sends a card home, and the win gives that place to the card's twin, returns the twin."""
    homes = {(spot.card, target): spot for spot, _, target, *_ in trace(position, win).steps if is_foundation(target)}
    steps = trace(position, tap).steps
    for sent, _, target, *_ in steps if is_sweep(tap) else steps[-1:]:
        if (right := homes.get((sent.card, target), sent)) != sent:
            return Mention(right, sent)
    return None
