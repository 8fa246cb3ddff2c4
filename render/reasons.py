"""Why a turn was wrong and what a puzzle turns on, in words that every front end shares."""

from engine.cards import RANK_NAMES
from engine.knots import Knot
from engine.puzzles.puzzle import Theme
from engine.reasons import Fault, Reason

THEME_NAMES = {
    Theme.BRIDGE: "A bridge from the reserve",
    Theme.EMPTY_PILE: "Clearing a pile",
    Theme.RUN: "Moving a run",
    Theme.DETOUR: "Moving a card twice",
    Theme.DEEP_DIG: "Digging deep",
    Theme.HOLD_BACK: "Holding a card back",
    Theme.RIGHT_TWIN: "The right twin",
    Theme.DEADLOCK: "Breaking a deadlock",
    Theme.BLOCKER: "Finding the blocker",
}
_SENTENCES = {
    Fault.LAST_LANDING: "That sent home the last {rank} that the {other} could land on.",
    Fault.LANDING_GONE: "That sent home the {card}, which the {other} should land on first.",
    Fault.TWIN_KNOTTED: "That was the wrong {card}: now {knot}.",
    Fault.TWIN_WAITS: "That was the wrong {card}: the other now stays on top of the {other}, which is needed sooner.",
    Fault.TWIN_BURIED: "That {card} should be kept for the other foundation: its twin is still under the {other}.",
    Fault.KNOTTED: "That was a bad place for the {card}: now {knot}.",
    Fault.RUN_SPLIT: "That paid to move the {card} separately, when it can go in one run with the {other}.",
    Fault.WRONG_CARD: "The {card} did not need to move: the trouble is that {knot}.",
    Fault.NEEDLESS: "The {card} did not need to move: it can go home for free from where it was.",
    Fault.RUN_MISSED: "The {card} belongs on the {other}, so that the two can move as one.",
    Fault.SPACE_TAKEN: "That gave the last empty pile to the {card}, when the {other} should have it.",
    Fault.LANDING_COVERED: "That covered the {card}, where the {other} should land.",
    Fault.MOVER_COVERED: "That covered the {card}, which should leave first.",
}
_BLOCKER = "the {covers[0]} covers the {covered[0]}, which must go home before it"
_DEADLOCK = (
    "the {covers[0]} and the {covers[1]} each cover a card that the other waits for ({covered[0]} and {covered[1]})"
)


def why(reason: Reason) -> str:
    """One plain sentence."""
    knot = _tied(reason.knot) if reason.knot else ""
    rank = RANK_NAMES[reason.card.rank - 1]
    return _SENTENCES[reason.fault].format(card=reason.card, other=reason.other, rank=rank, knot=knot)


def _tied(knot: Knot) -> str:
    return (_BLOCKER if len(knot.covers) == 1 else _DEADLOCK).format(covers=knot.covers, covered=knot.covered)
