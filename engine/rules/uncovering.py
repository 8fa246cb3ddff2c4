"""Finds out whether moves between a garden's piles can uncover a card that is wanted at home.

This search runs on every tap, so it packs each card into a byte. It puts a reserve card down only as a bridge, for a
pile's card to land on at once. Putting it down sooner would uncover nothing more.
"""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import product

from engine.rules.cards import Card
from engine.rules.position import Position

RANK = 15
Piles = list[bytes]


def can_uncover(position: Position, wanted: Iterable[Card], *, runs_move: bool, most_positions: int) -> bool | None:
    """Returns None if that many positions do not settle it. Every wanted card must be covered to begin with."""
    goals = packed(wanted)
    marks = bytes.maketrans(goals, bytes(len(goals)))  # turns each wanted card into 0
    start = sorted(map(packed, position.piles))
    seen = {tuple(start)}
    queue = [(0, 0, start, packed(position.reserve))]
    while queue:
        *_, piles, reserve = heappop(queue)
        for source, height, target, bridge in _moves(piles, reserve, runs_move):
            if height and piles[source][height - 1] in goals:
                return True
            moved = piles.copy()
            moved[source], moved[target] = piles[source][:height], piles[target] + bridge + piles[source][height:]
            moved.sort()
            if (key := tuple(moved)) not in seen:
                if len(seen) == most_positions:
                    return None
                seen.add(key)
                heappush(queue, (_distance(moved, marks), len(seen), moved, reserve.translate(None, bridge)))
    return False


def packed(cards: Iterable[Card]) -> bytes:
    return bytes([suit << 4 | rank for rank, suit in cards])


def _moves(piles: Piles, reserve: bytes, runs_move: bool) -> Iterator[tuple[int, int, int, bytes]]:
    """Yields each move as its source pile, the height that it leaves there, its target pile and its bridge."""
    spare: list[list[int]] = [[] for _ in range(RANK)]
    for card in reserve:
        spare[card & RANK].append(card)
    tops = [(target, pile[-1] & RANK) for target, pile in enumerate(piles) if pile]
    for source, _ in tops:
        pile = piles[source]
        for height in range(len(pile) - 1, -1, -1):
            rank = pile[height] & RANK
            reach = rank + 1
            while spare[reach]:
                reach += 1
            for target, top in tops:
                if rank < top <= reach and target != source:
                    for bridge in product(*spare[top - 1 : rank : -1]):
                        yield source, height, target, bytes(bridge)
            if height and not piles[0]:  # empty piles sort first
                yield source, height, 0, b""
            if not (runs_move and pile[height - 1] == pile[height] + 1):
                break


def _distance(piles: Piles, marks: bytes) -> int:
    """Guesses how near the goal is, by the fewest cards that lie on any wanted card."""
    return min([len(pile) - at for pile in piles if (at := pile.translate(marks).rfind(0)) >= 0])
