"""An easier Wildflower or Flower Garden, for proving losses: a position lost here is lost in the real game.

The search of a lost position spends most of its time on positions that differ only in the suits of the cards that have
moved. This game ignores those suits. A card is *loose* if it is in the reserve or has moved. A pile is described only
by its *anchor*, which is its highest unmoved card, and by the number of loose cards built down from the anchor.

All positions whose piles have the same description make one *board*. For each pile, the board notes which loose cards
may be lying there. A move is allowed if any choice among those cards allows it.
"""

import numpy as np

from engine.rules.garden import PILES
from engine.rules.position import Position
from engine.solver.cardsets import (
    ACES,
    BITS,
    RANK,
    bit,
    count,
    count_of_rank,
    first,
    lower,
    of_rank,
    peers,
    ranks_of,
    unblocked,
)
from engine.solver.garden_board import GARDEN, HOPELESS, needless
from engine.solver.space import Record, compiled

# A pile is stored as 16 * anchor + its number of loose cards. A pile with no unmoved card has an imaginary anchor:
# FLOOR plus the rank above that of its bottom card.
FLOOR, LOOSE = BITS, 15
ANCHORS = FLOOR + 16
EMPTY, NO_PILE = FLOOR << 4, ANCHORS - 1 << 4  # NO_PILE pads a garden of fewer piles, and sorts last
MOST_CHILDREN = PILES * (5 + 13 * PILES)  # per pile: 1 bridge taken back, 4 suits home, each run to each pile

BOARD = np.dtype([("pile", "i2", PILES), ("next", "i4"), ("loose", "i8"), ("laid", "i8", PILES)], align=True)
BLUR = np.dtype(
    [
        ("parent", BOARD),
        ("child", BOARD),
        ("children", BOARD, MOST_CHILDREN),  # each child's piles are sorted
        ("unmoved", "i8", MOST_CHILDREN),
        ("listed", "i8"),
        ("taken_back", "i8"),  # how many of the first children are only the parent with an unused bridge taken back
        ("vacant", "i8"),  # one of the parent's empty piles, if it has any
        ("spare", "i8"),  # the ranks that the parent's reserve has
        ("ready", "i8"),  # the cards whose lower cards may all be home or in that reserve
        ("under", "i1", ANCHORS),
        ("cards", "i8", ANCHORS),  # for each anchor, the cards of its pile from the floor up to it
        ("intact", "i4", ANCHORS),
        ("garden", GARDEN),
    ],
    align=True,
)


@compiled
def _rank(pile: int) -> int:
    """Return the rank of the pile's top card."""
    return (pile >> 4 & RANK) - (pile & LOOSE)


@compiled
def _names(board: Record, index: int) -> int:
    """Return the cards that the top card of a pile may be."""
    pile: int = board.pile[index]
    if pile & LOOSE:
        return int(board.laid[index] & of_rank(_rank(pile)))
    return 0 if pile == EMPTY else 1 << (pile >> 4)


@compiled
def _lift(blur: Record, source: int) -> None:
    """Take the top card off one of the child's piles."""
    child, pile = blur.child, blur.child.pile[source]
    if pile & LOOSE:
        child.laid[source] &= ~of_rank(_rank(pile))
        child.pile[source] = EMPTY if pile & LOOSE == 1 and pile >= EMPTY else pile - 1
    else:
        child.loose |= 1 << (pile >> 4)
        child.pile[source] = blur.under[pile >> 4] << 4


@compiled
def _record(blur: Record) -> None:
    """List the child, unless it cannot be won or one of its piles needs a loose card that cannot be there."""
    child, listed = blur.child, blur.children[blur.listed]
    intact = unmoved = 0
    for index in range(PILES):
        intact += blur.intact[child.pile[index] >> 4]
        unmoved |= blur.cards[child.pile[index] >> 4]
    if blur.garden.digging[intact] == HOPELESS:
        return
    once = twice = 0
    for index in range(PILES):
        twice |= once & child.laid[index]
        once |= child.laid[index]
    sure = child.loose & ~blur.garden.dealt_reserve & ~twice
    if sure & ~once:
        return
    for index in range(PILES):
        pile, laid, place = child.pile[index], child.laid[index] & child.loose, 0
        laid &= ~peers(laid & sure)
        if count(ranks_of(laid)) < pile & LOOSE:
            return
        for other in range(PILES):
            place += child.pile[other] < pile + (other < index)
        listed.pile[place], listed.laid[place] = pile, laid
    listed.loose, blur.unmoved[blur.listed] = child.loose, unmoved
    blur.listed += 1


@compiled
def _send_home(blur: Record, source: int) -> None:
    """List a child for each card that a pile's top may be, if the reserve can supply the lower cards of its suit."""
    names = _names(blur.parent, source) & blur.ready
    while names:
        card = first(names)
        names &= names - 1
        blur.child = blur.parent
        _lift(blur, source)
        blur.child.loose &= ~lower(card + 1)
        _record(blur)


@compiled
def _land(blur: Record, source: int, length: int, run: int) -> None:
    """List a child for each pile that a run can reach, over a bridge if need be. `run` has the cards it may hold."""
    parent, child = blur.parent, blur.child
    foot = _rank(parent.pile[source])
    reach = above = foot + length
    while blur.spare >> reach & 1:
        reach += 1
    for target in range(blur.garden.piles):
        pile = parent.pile[target]
        if target == blur.vacant or (target != source and above <= _rank(pile) <= reach):
            blur.child = parent
            for _ in range(length):
                _lift(blur, source)
            for other in range(PILES if count(run) == length else 0):
                child.laid[other] &= ~run  # these very cards are moving, so they are nowhere else
            child.laid[target] |= run
            if pile == EMPTY:
                child.pile[target] = (FLOOR + above) << 4 | length
            else:
                child.pile[target] += _rank(pile) - foot
                child.laid[target] |= ((1 << _rank(pile)) - (1 << above)) * ACES & blur.garden.dealt_reserve
            if pile != EMPTY or child.pile[source] != EMPTY:
                _record(blur)


@compiled
def _move(blur: Record, source: int) -> None:
    """List the moves of each run that a pile may end in."""
    heads, length = _names(blur.parent, source), 1
    while heads:
        run = 0
        blur.child = blur.parent
        for step in range(length):
            run |= heads >> step
            _lift(blur, source)
        heads = heads << 1 & _names(blur.child, source) if blur.garden.runs_move else 0
        _land(blur, source, length, run)
        length += 1


@compiled
def _survey(blur: Record) -> int:
    """Work out what the parent's reserve may hold, and return the cards that are certainly safe to send home."""
    parent, blur.vacant = blur.parent, -1
    unmoved = laid = laid_by_rank = 0  # laid_by_rank holds a count of four bits for each rank
    for index in range(PILES):
        pile = parent.pile[index]
        unmoved |= blur.cards[pile >> 4]
        laid |= parent.laid[index]
        blur.vacant = index if pile == EMPTY else blur.vacant
        laid_by_rank += ((1 << 4 * (pile & LOOSE)) - 1 & 0x1_1111_1111_1111) << 4 * _rank(pile)
    spare = 0
    for rank in range(13):
        spare |= (laid_by_rank >> 4 * rank & 15 < count_of_rank(parent.loose, rank)) << rank
    blur.spare, blur.ready = spare, unblocked(unmoved | parent.loose & ~(blur.garden.dealt_reserve & spare * ACES))
    return needless(unmoved | laid) & unblocked(unmoved | laid)


@compiled
def list_children(blur: Record) -> None:
    parent, safe = blur.parent, _survey(blur)
    blur.listed = blur.taken_back = 0
    for source in range(blur.garden.piles):
        if parent.pile[source] != EMPTY and not _names(parent, source) & ~safe:
            _send_home(blur, source)
            return
    for source in range(blur.garden.piles):
        if parent.pile[source] & LOOSE and not _names(parent, source) & ~blur.garden.dealt_reserve:
            blur.child = parent
            _lift(blur, source)
            _record(blur)
    blur.taken_back = blur.listed
    for source in range(blur.garden.piles):
        _send_home(blur, source)
        _move(blur, source)


def blurred(garden: Record, position: Position) -> Record:
    """Build the look-up tables for a garden's position, with the position's own board as the first parent."""
    blur, piles = np.zeros(1, BLUR)[0], []
    for pile in position.piles:
        anchor = FLOOR
        for card in map(bit, pile):
            blur["under"][card], blur["cards"][card] = anchor, blur["cards"][anchor] | 1 << card
            blur["intact"][card], anchor = garden["dealt_intact"][card], card
        piles.append(anchor << 4)
    blur["garden"], blur["parent"]["loose"] = garden, garden["dealt_reserve"]
    blur["parent"]["pile"] = sorted(piles) + [NO_PILE] * (PILES - len(piles))
    return blur
