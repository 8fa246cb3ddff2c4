"""How untidy a position of FreeCell looks. It only orders the search, so no proof depends on it.

The weights were fitted to find a first win soon, and a cheap one after that.
"""

from engine.rules.position import Pile
from engine.solver.cardsets import ACES, RANK, count, first, lower, ranks_of
from engine.solver.freecell_board import children_of, head_of, top_of
from engine.solver.space import Record, compiled

PER_MOVE = 42  # for each move of the lower bound
PER_COLUMN, PER_CELL = 92, 30  # for each one that is in use
PER_BURIED_RUN, PER_BURIED_CARD = 23, 7
PER_BURIED_COVER, PER_COVER = 20, 13  # for a buried run, and for a card of an end run, that lies over a lower rank
PER_WAIT = 5  # for each card that must go home before a parked one
PER_LOW_FOOT = 3  # for each rank below the king, in a run that has a column to itself
PER_FIT = -13  # for each end run that fits on another column


def buried_mess(run: Pile, under: Pile) -> int:
    """Return the mess of a run, which begins with its lowest card, while it is buried over these cards."""
    covers = any(card.rank < run[-1].rank for card in under)
    return PER_BURIED_RUN + PER_BURIED_CARD * len(run) + PER_BURIED_COVER * covers


@compiled
def mess_of(table: Record) -> int:
    """Return the mess of the child."""
    board = table.child
    mess = heads = fitting = 0
    for column in range(table.columns):
        run, anchor = board.run[column], table.dealt[board.anchor[column]]
        if anchor.column:
            ranks = ranks_of(anchor.column)
            higher = (0x2000 - 2 * (ranks & -ranks)) * ACES
            mess += PER_COLUMN + anchor.mess + PER_COVER * count(run & higher)
        elif run:
            mess += PER_COLUMN + PER_LOW_FOOT * (12 - (first(head_of(run)) & RANK))
        heads |= head_of(run)
        fitting |= children_of(top_of(run))
    parked = board.parked
    while parked:
        mess += PER_CELL + PER_WAIT * count(lower(first(parked)) & board.left)
        parked &= parked - 1
    return mess + PER_FIT * count(heads & fitting)
