"""Finds out whether moves between FreeCell's columns and cells can free a card that is wanted at home.

This search runs on every tap, so it packs each card into a byte. It moves one card at a time, since a run that may move
as one can also be moved card by card.
"""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from engine.rules.cards import Card
from engine.rules.position import Position
from engine.rules.uncovering import Piles, packed

SUIT_OF_COLOUR, COLOUR = 16, 32  # the bits of a packed card that tell its suit


def can_free(position: Position, wanted: Iterable[Card], *, cells: int, most_positions: int) -> bool | None:
    """Returns None if that many positions do not settle it."""
    goals = packed(wanted)
    marks = bytes.maketrans(goals, bytes(len(goals)))  # turns each wanted card into 0
    start, parked = sorted(map(packed, position.piles)), packed(position.reserve)
    if 0 in parked.translate(marks) or _shortage(start, cells - len(parked), marks) <= 0:
        return True
    seen = {tuple(start)}
    queue = [(0, 0, start, parked)]
    while queue:
        *_, here, parked_here = heappop(queue)
        for columns, parked in _next_positions(here, parked_here, cells):
            columns.sort()
            if (key := tuple(columns)) in seen:
                continue
            if (shortage := _shortage(columns, cells - len(parked), marks)) <= 0:
                return True
            if len(seen) == most_positions:
                return None
            seen.add(key)
            heappush(queue, (shortage, len(seen), columns, parked))
    return False


def _next_positions(columns: Piles, parked: bytes, cells: int) -> Iterator[tuple[Piles, bytes]]:
    """Yields the columns and the parked cards after each move of one card."""
    for card in parked:
        for moved in _landings(columns, card):
            yield moved, parked.replace(bytes([card]), b"")
    for source, column in enumerate(columns):
        if column:
            lifted = [*columns[:source], column[:-1], *columns[source + 1 :]]
            for moved in _landings(lifted, column[-1]):
                yield moved, parked
            if len(parked) < cells:
                yield lifted, parked + column[-1:]


def _landings(columns: Piles, card: int) -> Iterator[Piles]:
    parent = (card + 1) ^ COLOUR | SUIT_OF_COLOUR
    for target, column in enumerate(columns):
        if not column or column[-1] | SUIT_OF_COLOUR == parent:
            yield [*columns[:target], column + bytes([card]), *columns[target + 1 :]]


def _shortage(columns: Piles, free_cells: int, marks: bytes) -> int:
    """Counts how many more empty places it would take to lift all the cards off some wanted card."""
    covers = min([len(column) - 1 - at for column in columns if (at := column.translate(marks).rfind(0)) >= 0])
    return covers - free_cells - columns.count(b"")
