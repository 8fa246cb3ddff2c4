"""What a reason is made of. `render/reasons.py` puts it into words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.rules.position import Position
from engine.rules.spots import Spot, spots_in


class Fault(Enum):
    """What the tap did wrong. "The win" starts from the same position, and beats any win after the tap."""

    OUT_OF_CELLS = auto()  # It parked `count` cards, and `card` can now never be uncovered.
    TWIN_IN_CELL = auto()  # It sent a card home from a fan. The win sends its twin, `card`, from a cell.
    TWIN_KNOTTED = auto()  # It sent home the twin of `card`, which leaves `card` in a new `knot`.
    TWIN_WAITS = auto()  # It sent home the twin of `card`, which now stays on `other`. The win needs `other` sooner.
    TWIN_BURIED = auto()  # It sent `card` home. The win first sends it the other way, as `other` covers its twin.
    LAST_LANDING = auto()  # It sent home `card`, the last of its rank. The win lands `other` on it.
    LANDING_GONE = auto()  # It sent home `card`, though not the last of its rank. The win lands `other` on it.
    KNOTTED = auto()  # It moved `card` into a new `knot`.
    RUN_SPLIT = auto()  # It moved `card`. The win only carries `card` along on `other`.
    WRONG_CARD = auto()  # It moved `card`. The win never does, and soon undoes a `knot` of one other card.
    NEEDLESS = auto()  # It moved `card`. The win sends `card` home from where it lay.
    RUN_MISSED = auto()  # It moved `card` elsewhere. The win puts `card` on `other`, and later moves both as one.
    SPACE_TAKEN = auto()  # It put `card` in the last empty pile. The win puts `other` there first.
    LANDING_COVERED = auto()  # It covered `card`. The win lands `other` on `card` first.
    MOVER_COVERED = auto()  # It covered `card`. The win moves `card` away before anything lands on it.
    CELL_WASTED = auto()  # It parked `card`. The win is now one cell short, before it can uncover `other`.
    COLUMN_WASTED = auto()  # It put `card` in an empty column. The win is now one short, before it can uncover `other`.
    BURIED = auto()  # It put `card` over the lower `other`. The win sends `other` home before it adds to that column.
    LANDING_PARKED = auto()  # It parked `card`. The win lands `other` on `card`.
    STOPOVER = auto()  # It put `card` in a cell or an empty column. The win moves it straight onto `other`.


class Mention(NamedTuple):
    """A card that a sentence names. If its twin is in play too, the sentence must tell the two apart."""

    spot: Spot
    twin: Spot | None


def mention(position: Position, spot: Spot) -> Mention:
    return Mention(spot, next((twin for twin in spots_in(position) if twin.card == spot.card and twin != spot), None))


@dataclass(frozen=True)
class Reason:
    """Every spot in a reason is in the position before the tap."""

    fault: Fault
    card: Mention
    other: Mention | None = None
    knot: tuple[tuple[Mention, Mention], ...] = ()  # each card of the knot, with the card that it covers
    count: int = 0

    @property
    def spots(self) -> tuple[Spot, ...]:
        """Lists the cards to mark."""
        named = (self.card, self.other, *(card for pair in self.knot for card in pair))
        return tuple(dict.fromkeys(card.spot for card in named if card))
