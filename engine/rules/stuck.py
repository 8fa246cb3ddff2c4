"""A position is stuck when cards are left and none can ever go home again. A game is called stuck only by proof."""

from engine.rules.base import Rules
from engine.rules.position import Position

GLANCE, PROOF = 60, 3000  # so many positions take under a millisecond, and about a tenth of a second


def at_a_glance(rules: Rules, position: Position) -> bool | None:
    """Tells whether a position is stuck, quickly enough for every tap. Returns None if it takes `is_stuck` to tell."""
    return _stuck_within(rules, position, GLANCE)


def is_stuck(rules: Rules, position: Position) -> bool:
    """Returns True only if the position is proven to be stuck."""
    return bool(_stuck_within(rules, position, PROOF))


def _stuck_within(rules: Rules, position: Position, most_positions: int) -> bool | None:
    if not position.cards_left:
        return False
    can_go_on = rules.can_send_home(position, most_positions)
    return None if can_go_on is None else not can_go_on
