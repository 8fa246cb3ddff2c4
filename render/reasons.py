"""Why a turn was wrong and what a puzzle turns on, in words that every front end shares."""

from engine.puzzles.puzzle import Theme
from engine.reasons.explaining import Fault, Reason
from engine.reasons.knots import Knot
from engine.rules.cards import rank_name
from language import Phrase, tr

THEME_NAMES = {
    Theme.BRIDGE: Phrase("A bridge from the reserve"),
    Theme.EMPTY_PILE: Phrase("Clearing a pile"),
    Theme.RUN: Phrase("Moving a run"),
    Theme.DETOUR: Phrase("Moving a card twice"),
    Theme.DEEP_DIG: Phrase("Digging deep"),
    Theme.HOLD_BACK: Phrase("Holding a card back"),
    Theme.RIGHT_TWIN: Phrase("The right twin"),
    Theme.DEADLOCK: Phrase("Breaking a deadlock"),
    Theme.BLOCKER: Phrase("Finding the blocker"),
}
_SENTENCES = {
    # Note: In these reasons {card} and {other} are such as 7♥ or Q♠, of any gender, and {rank} is 7 or "queen", never
    # inflected. Put "the card" or "of rank" before them if your language needs an article.
    Fault.LAST_LANDING: Phrase("That sent home the last {rank} that the {other} could land on."),
    Fault.LANDING_GONE: Phrase("That sent home the {card}, which the {other} should land on first."),
    # Note: {knot} is a whole main clause with no full stop, such as "the 7♥ covers the 3♥, which must go home before
    # it". Here and in the two others with it, let it follow a colon if its word order would change.
    Fault.TWIN_KNOTTED: Phrase("That was the wrong {card}: now {knot}."),
    Fault.TWIN_WAITS: Phrase(
        "That was the wrong {card}: the other now stays on top of the {other}, which is needed sooner."
    ),
    Fault.TWIN_BURIED: Phrase(
        "That {card} should be kept for the other foundation: its twin is still under the {other}."
    ),
    Fault.KNOTTED: Phrase("That was a bad place for the {card}: now {knot}."),
    Fault.RUN_SPLIT: Phrase("That paid to move the {card} separately, when it can go in one run with the {other}."),
    Fault.WRONG_CARD: Phrase("The {card} did not need to move: the trouble is that {knot}."),
    Fault.NEEDLESS: Phrase("The {card} did not need to move: it can go home for free from where it was."),
    Fault.RUN_MISSED: Phrase("The {card} belongs on the {other}, so that the two can move as one."),
    Fault.SPACE_TAKEN: Phrase("That gave the last empty pile to the {card}, when the {other} should have it."),
    Fault.LANDING_COVERED: Phrase("That covered the {card}, where the {other} should land."),
    Fault.MOVER_COVERED: Phrase("That covered the {card}, which should leave first."),
}


def why(reason: Reason) -> str:
    """One plain sentence."""
    knot = _tied(reason.knot) if reason.knot else ""
    rank = rank_name(reason.card.rank)
    return _SENTENCES[reason.fault](card=reason.card, other=reason.other, rank=rank, knot=knot)


def _tied(knot: Knot) -> str:
    if len(knot.covers) == 1:
        # Note: A {knot}: a main clause that follows a colon.
        return tr(
            "the {card} covers the {covered}, which must go home before it",
            card=knot.covers[0],
            covered=knot.covered[0],
        )
    # Note: A {knot}: a main clause that follows a colon.
    return tr(
        "the {card} and the {other} each cover a card that the other waits for ({first} and {second})",
        card=knot.covers[0],
        other=knot.covers[1],
        first=knot.covered[0],
        second=knot.covered[1],
    )
