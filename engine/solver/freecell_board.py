"""A position of FreeCell, packed and unpacked.

Each card is one bit of a word, with 16 bits for each suit. A column is the *run* at its end, and its *anchor*: the card
under that run. The anchor and all below it are *buried*, and still lie as they did at the start of the search.

A state is four sets of cards, so it does not depend on the order of the columns or of the cells. They are the buried
cards, the cards in runs, those that lie on a spade or a diamond in a run, and the runs' heads with the parked cards.
"""

import numpy as np

from engine.solver.cardsets import ACES, BITS, first, ranks_of
from engine.solver.space import Array, Record, State, compiled

COLUMNS, CELLS = 8, 4  # no game of the family has more
FLOOR, HOME = 15, 14  # spare bits, which stand for the space under a column and for a foundation
BURIED, IN_RUNS, ON_ODD_SUIT, LOOSE = range(4)
BLACK, ODD_SUITS = 0x0000_0000_1FFF_1FFF, 0x1FFF_0000_1FFF_0000
RED, KINGS = BLACK << 32, ACES << 12
REMEMBERED = 1 << 18  # the lower bound keeps this many of its answers

BOARD = np.dtype([("run", "i8", COLUMNS), ("anchor", "i1", COLUMNS), ("parked", "i8"), ("left", "i8")], align=True)
# A dig is a column after its last few cards have been parked.
DIG = np.dtype([("column", "i8"), ("anchor", "i8"), ("run", "i8"), ("top", "i8"), ("parked", "i8"), ("cost", "i8")])
# These facts about a card are those of the position where the search starts.
DEALT = np.dtype(
    [
        ("run", "i8"),  # the whole run that the card is in, which may be the card alone
        ("anchor", "i8"),  # the card under that run
        ("column", "i8"),  # the card and all below it
        ("over", "i8"),  # the cards above it
        ("lifted", "i8"),  # the cards that must be lifted to free it, which are whole runs
        ("blockers", "i8"),  # how many runs, up to the card's own, cover a lower card of one of their suits
        ("mess", "i8"),  # how untidy the column is, up to the card
    ]
)
STEP = np.dtype([("cards", "i8"), ("untried", "i8"), ("least", "i8"), ("paid", "i8")])
TABLE = np.dtype(
    [
        ("parent", BOARD),
        ("child", BOARD),
        ("digs", DIG, COLUMNS * (CELLS + 1)),
        ("dealt", DEALT, BITS),
        ("heads", "i8"),  # the highest card of each run at the start
        ("columns", "i8"),
        ("cells", "i8"),
        ("hops", "i8"),
        ("budget", "i8"),
        ("sharp", "i8"),  # whether to use the slower and better lower bound
        ("steps", STEP, BITS),  # this and the next belong to that bound
        ("remembered", np.dtype([("cards", "i8"), ("lifts", "i8")]), REMEMBERED),
    ],
    align=True,
)


@compiled
def top_of(run: int) -> int:
    """Return the lowest card of a run as a set, which is empty if the run is."""
    ranks = ranks_of(run)
    return run & (ranks & -ranks) * ACES


@compiled
def head_of(run: int) -> int:
    """Return the highest card of a run as a set."""
    return run & ~((ranks_of(run) >> 1) * ACES)


@compiled
def lowest_of_each_suit(cards: int) -> int:
    return cards & ~((cards | ACES << 13) - ACES)


@compiled
def children_of(top: int) -> int:
    """Return the two cards that can lie on a card, which is given as a set."""
    return (ranks_of(top) >> 1) * ACES & (RED if top & BLACK else BLACK)


@compiled
def safe_cards(left: int) -> int:
    """Return the cards that the engine sends home by itself, if they are uncovered."""
    black, red = ranks_of(left & BLACK | KINGS), ranks_of(left & RED | KINGS)
    black, red = black & -black, red & -red
    safe_black, safe_red = (red << 2) - 1 & (black << 3) - 1, (black << 2) - 1 & (red << 3) - 1
    return lowest_of_each_suit(left) & (safe_black * ACES & BLACK | safe_red * ACES & RED)


@compiled
def take(table: Record, column: int, cards: int) -> None:
    """Take cards off the end of one of the child's columns."""
    board = table.child
    board.run[column] &= ~cards
    if not board.run[column]:
        under = table.dealt[board.anchor[column]]
        board.run[column], board.anchor[column] = under.run, under.anchor


@compiled
def settle(table: Record) -> None:
    """Make the engine's safe moves in the child."""
    board = table.child
    while True:
        left, safe = board.left, safe_cards(board.left)
        board.left &= ~(board.parked & safe)
        board.parked &= ~safe
        for column in range(table.columns):
            top = top_of(board.run[column]) & safe
            if top:
                board.left &= ~top
                take(table, column, top)
        if board.left == left:
            return


@compiled
def pack(table: Record, state: Array) -> None:
    board = table.child
    in_runs = on_odd_suit = heads = 0
    for column in range(table.columns):
        run = board.run[column]
        in_runs |= run
        on_odd_suit |= run & (ranks_of(run & ODD_SUITS) >> 1) * ACES
        heads |= head_of(run)
    state[BURIED], state[IN_RUNS] = board.left & ~in_runs & ~board.parked, in_runs
    state[ON_ODD_SUIT], state[LOOSE] = on_odd_suit, heads | board.parked


@compiled
def unpack(table: Record, state: State) -> None:
    """Set up the parent, with its empty columns last."""
    board, heads, followers = table.parent, state[LOOSE] & state[IN_RUNS], state[IN_RUNS] & ~state[LOOSE]
    board.parked, board.left = state[LOOSE] & ~heads, state[BURIED] | state[IN_RUNS] | state[LOOSE]
    for column in range(table.columns):
        card = heads & -heads
        heads ^= card
        anchor = table.dealt[first(card)].anchor if card & table.heads else FLOOR
        board.anchor[column], board.run[column] = anchor if state[BURIED] >> anchor & 1 else FLOOR, 0
        while card:
            board.run[column] |= card
            card = children_of(card) & followers & (state[ON_ODD_SUIT] if card & ODD_SUITS else ~state[ON_ODD_SUIT])
