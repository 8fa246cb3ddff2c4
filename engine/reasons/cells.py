"""Proves that a card in a fan can never be uncovered, because there will never be enough free cells."""

from collections.abc import Iterable

from engine.rules.fans import Fans
from engine.rules.position import Position
from engine.rules.spots import Spot

MOST_POSITIONS = 600  # a game that is short of cells seldom has a tenth as many left


def first_out_of_reach(rules: Fans, position: Position, spots: Iterable[Spot]) -> Spot | None:
    """Finds the first of these cards that a foundation can come to want, but that no play can ever uncover."""
    future = _every_future(rules, position)
    wanted = {card for later in future for card, _ in rules.wanted(later)}

    def stays_covered(spot: Spot, later: Position) -> bool:
        gone = len(position.pile(spot.place)) - len(later.pile(spot.place))
        return spot.depth - gone > rules.reserve_size - len(later.reserve)

    covered = (spot for spot in spots if spot.depth and spot.card in wanted)
    return next((spot for spot in covered if all(stays_covered(spot, later) for later in future)), None)


def _every_future(rules: Fans, position: Position) -> list[Position]:
    """Lists every position that sending cards home can lead to, or none if there are too many.

    Parking a card before it is in the way only fills a cell sooner, so it uncovers nothing that these positions cannot.
    """
    future, seen = [position], {position}
    for here in future:
        for decision in rules.decisions(here):
            there = here.after(decision)
            there = there.after(rules.safe_moves(there))
            if (there := there._replace(reserve=tuple(sorted(there.reserve)))) not in seen:
                seen.add(there)
                future.append(there)
        if len(future) > MOST_POSITIONS:
            return []
    return future
