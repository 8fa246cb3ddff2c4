"""Sets of cards from one deck as the bits of an integer, 16 to a suit with the ace lowest."""

from functools import cache

from engine.rules.cards import Card
from engine.solver.space import compiled

BITS, RANK = 64, 15
ACES = 0x0001_0001_0001_0001


def bit(card: Card) -> int:
    return card.suit << 4 | card.rank - 1


@cache
def card_at(bit: int) -> Card:
    return Card((bit & RANK) + 1, bit >> 4)


def members(cards: int) -> list[int]:
    return [*members(cards & cards - 1), (cards & -cards).bit_length() - 1] if cards else []


@compiled
def lower(card: int) -> int:
    """Return the cards that must go home before this one."""
    return (1 << card) - (1 << (card & ~RANK))


@compiled
def count(cards: int) -> int:
    """Count the cards in a set. LLVM turns this loop into one instruction."""
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@compiled
def first(cards: int) -> int:
    return count((cards & -cards) - 1)


@compiled
def of_rank(card: int) -> int:
    return ACES << (card & RANK)


@compiled
def count_of_rank(cards: int, rank: int) -> int:
    return (cards >> rank & ACES) * ACES >> 48


@compiled
def ranks_of(cards: int) -> int:
    """Return one bit for each rank in the set, as if all its cards were of the first suit."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0xFFFF


@compiled
def peers(cards: int) -> int:
    """Return every card that has the same rank as a different card in the set."""
    return cards << 16 | cards << 32 | cards << 48 | cards >> 16 | cards >> 32 | cards >> 48


@compiled
def unblocked(cards: int) -> int:
    """Return the cards that can go home without waiting for any card in the set."""
    stopped = cards | ACES << 13
    return stopped ^ (stopped - ACES)
