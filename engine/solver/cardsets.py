"""Sets of cards from one deck as the bits of an integer, 16 to a suit with the ace lowest.

Numba's cache does not notice an edit here: delete __pycache__ after one.
"""

from engine.cards import Card
from engine.solver.puzzle import compiled

BITS, RANK = 64, 15
ACES = 0x0001_0001_0001_0001


def bit(card: Card) -> int:
    return card.suit << 4 | card.rank - 1


def card_at(bit: int) -> Card:
    return Card((bit & RANK) + 1, bit >> 4)


@compiled
def lower(card: int) -> int:
    """The cards that go home before this one."""
    return (1 << card) - (1 << (card & ~RANK))


@compiled
def count(cards: int) -> int:
    """LLVM turns this loop into one instruction."""
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@compiled
def first(cards: int) -> int:
    return count((cards & -cards) - 1)
