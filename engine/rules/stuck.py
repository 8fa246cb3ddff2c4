"""A position is stuck when cards are left and none can ever go home again. That is only ever said by proof."""

from engine.rules.base import Rules
from engine.rules.position import Position

GLANCE, PROOF = 60, 3000  # positions: under a millisecond, and about a tenth of a second


def at_a_glance(rules: Rules, position: Position) -> bool | None:
    """Whether the position is stuck, quickly enough for every tap. None if it takes `is_stuck` to tell."""
    return _stuck_within(rules, position, GLANCE)


def is_stuck(rules: Rules, position: Position) -> bool:
    """False if it is not, or if that could not be proven."""
    return bool(_stuck_within(rules, position, PROOF))


def _stuck_within(rules: Rules, position: Position, most_positions: int) -> bool | None:
    if not position.cards_left:
        return False
    can_go_on = rules.can_send_home(position, most_positions)
    return None if can_go_on is None else not can_go_on
