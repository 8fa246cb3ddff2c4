"""A position of Wildflower or Flower Garden, packed and unpacked.

Each card is one bit of a word, with 16 bits for each suit. A state gives each card a three-bit code that says what the
card lies on, with one bit in each of three words. So a state does not depend on the order of the piles.

A reserve card that is put on a pile is a *bridge*, and its suit seldom matters. So the fourth word marks it as *vague*
until it goes home or moves in a run. A vague card may trade *names* with a reserve or vague card of its rank, as if
that card had been put down in the first place. So one state stands for every choice that the player could have made.
"""

import numpy as np

from engine.rules.garden import PILES
from engine.solver.cardsets import ACES, BITS, RANK, count, first, lower, of_rank, peers, ranks_of, unblocked
from engine.solver.space import WORDS, Array, Record, compiled

RANKS = 0x1FFF
FLOOR, HOME = 15, 14  # spare bits, which stand for an empty pile and for a foundation
IN_RESERVE, ON_FLOOR, AS_DEALT, ON_SUIT = 1, 2, 3, 4  # a card coded ON_SUIT + s lies on the next rank up in suit s
CODE_BITS = VAGUE = 3  # a state's first three words hold the codes, and the word at this index the vague cards
MOST_HEIGHTS = 10**4 * 9**2  # the most combinations of heights that 52 cards in six piles can have
HOPELESS = 100  # this value in `digging` means that the piles cannot be cleared
PER_CARD, PER_BREAK, PER_BURIED, PER_BLOCKER = 13, 9, 3, 6  # the weights of a pile's mess, fitted for quick wins

BOARD = np.dtype(
    [
        ("state", "i8", WORDS),
        ("piled", "i8"),
        ("reserve", "i8"),  # this leaves out the cards that can no longer be needed as bridges
        ("top", "u1", 8),
        ("under", "u1", BITS),
        ("above", "u1", BITS),  # only `unpack` sets this, so it is out of date after a move
        # Each of these sums up a pile from its floor to the given card.
        ("cards", "i8", BITS),
        ("intact", "i4", BITS),  # what the part of the pile that is still as dealt adds to an index into `digging`
        ("debts", "i1", BITS),  # how many cards above the intact part must move again
        ("sure_moves", "i1", BITS),  # how many cards must move, in the intact part or above it
        ("waiter", "u1", BITS),  # the highest card or run that need not move, provided that it can go straight home
        ("mess", "i2", BITS),
    ],
    align=True,
)
GARDEN = np.dtype(
    [
        ("parent", BOARD),
        ("child", BOARD),
        ("runs_move", "?"),
        ("piles", "i8"),
        ("hops", "i8"),
        ("budget", "i8"),
        # While `digging` is filled, these hold each pile's height, its step in the index, and what its top waits for.
        ("heights", "i1", PILES),
        ("steps", "u4", PILES),
        ("awaited", "i8", PILES),
        ("waiters", "u1", PILES),  # scratch space for finding deadlocks
        ("dealt_cards", "i8"),  # the cards that start in the piles
        ("dealt_reserve", "i8"),
        ("dealt_under", "u1", BITS),
        ("dealt_intact", "i4", BITS),
        ("digging", "i1", MOST_HEIGHTS),  # for each height of each pile as dealt, a lower bound on clearing them
    ],
    align=True,
)


@compiled
def _is_intact(garden: Record, board: Record, card: int, under: int) -> bool:
    """Return whether the pile is still as it was dealt, from its floor up to this card."""
    return bool(under == garden.dealt_under[card] and board.intact[under] == garden.dealt_intact[under])


@compiled
def names_of(board: Record, card: int) -> int:
    """Return the cards that this one may turn out to be."""
    vague: int = board.state[VAGUE]
    return (vague | board.reserve) & of_rank(card) if vague >> card & 1 else 1 << card


@compiled
def put(garden: Record, board: Record, card: int, pile: int) -> None:
    under, rank = board.top[pile], card & RANK
    board.top[pile], board.under[card] = card, under
    board.piled |= 1 << card
    board.reserve &= ~(1 << card)

    follows = under & RANK == rank + 1
    code = ON_SUIT + (under >> 4) if follows else ON_FLOOR if under == FLOOR else AS_DEALT
    for word in range(CODE_BITS):
        board.state[word] = board.state[word] & ~(1 << card) | (code >> word & 1) << card

    beneath, names = board.cards[under], names_of(board, card)
    rides = garden.runs_move and names << 1 & names_of(board, under) != 0
    intact = _is_intact(garden, board, card, under)
    board.cards[card] = beneath | 1 << card
    board.intact[card] = garden.dealt_intact[card] if intact else board.intact[under]
    must_move = not rides and names & unblocked(beneath) == 0
    board.debts[card] = board.debts[under] + (must_move and not intact)
    board.sure_moves[card] = board.sure_moves[under] + must_move
    board.waiter[card] = board.waiter[under] if rides or must_move else card
    buried = count(beneath & ((1 << rank) - 1) * ACES)
    mess = PER_CARD + PER_BREAK * (not rides) + PER_BURIED * buried + PER_BLOCKER * (buried > 0 and not follows)
    board.mess[card] = board.mess[under] + mess


@compiled
def _suit_under(state: Array, card: int) -> int:
    """Return the suit of the card beneath a card whose code is ON_SUIT or more."""
    return int((state[0] >> card & 1) | (state[1] >> card & 1) << 1)


@compiled
def unpack(garden: Record, board: Record) -> None:
    """Fill in a board from its state."""
    state = board.state
    board.reserve, board.piled = state[0] & ~state[1] & ~state[2], state[1] | state[2]
    for card in range(BITS):
        board.above[card] = FLOOR
    bottoms = ~state[0] & state[1] & ~state[2]
    rest = board.piled & ~bottoms
    while rest:
        card = first(rest)
        rest &= rest - 1
        follows = state[2] >> card & 1
        board.above[_suit_under(state, card) << 4 | (card & RANK) + 1 if follows else garden.dealt_under[card]] = card
    for pile in range(garden.piles):
        board.top[pile] = FLOOR
        card = first(bottoms) if bottoms else FLOOR
        bottoms &= bottoms - 1
        while card != FLOOR:
            if board.intact[card] == garden.dealt_intact[card] and _is_intact(garden, board, card, board.top[pile]):
                board.top[pile] = card  # its sums are still there from an earlier state
            else:
                put(garden, board, card, pile)
            card = board.above[card]


@compiled
def rename(garden: Record, swapped: int) -> None:
    """Have pairs of the child's cards trade names, at most one pair to a rank. This may reorder its piles."""
    state = garden.child.state
    while swapped:
        one = first(swapped)
        pair = swapped & of_rank(one)
        swapped ^= pair
        other = first(pair ^ 1 << one)
        for word in range(WORDS):
            state[word] ^= pair * (count(state[word] & pair) & 1)
        for card in range((one & RANK) - 1, BITS, 16):
            if state[2] >> card & 1 and pair >> (_suit_under(state, card) << 4 | one & RANK) & 1:
                state[0] ^= ((one ^ other) >> 4 & 1) << card
                state[1] ^= (one ^ other) >> 5 << card
    unpack(garden, garden.child)


@compiled
def send_home(board: Record, pile: int) -> None:
    card = board.top[pile]
    board.top[pile] = board.under[card]
    board.piled &= ~(1 << card)
    board.reserve &= ~lower(card)


@compiled
def needless(piled: int) -> int:
    """Return the cards that no card in the piles will ever need to land on.

    A card is blocked while a lower card of its suit is in a pile. Cards below the lowest blocked rank can go home
    instead of moving, so no card up to that rank is needed.
    """
    ranks = ranks_of(piled & ~unblocked(piled))
    return ((ranks ^ (ranks - 1)) & RANKS) * ACES


@compiled
def settle(board: Record, piles: int) -> None:
    """Make the moves that are safe whatever the vague cards turn out to be."""
    before = 0
    while board.piled != before:
        before = board.piled
        vague = board.state[VAGUE] & before
        maybe_piled = peers(vague) & board.reserve
        blocked = (before | maybe_piled) & ~unblocked(before | maybe_piled)
        unneeded = needless(before | maybe_piled)
        board.reserve &= ~unneeded | maybe_piled
        name_matters = vague & peers(vague | maybe_piled & blocked)
        for pile in range(piles):
            if (unneeded & ~blocked & ~name_matters) >> board.top[pile] & 1:
                send_home(board, pile)
