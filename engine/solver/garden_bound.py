"""Lower bounds on the cost of winning a garden. Both suppose that a card can always be put aside for one move."""

from engine.rules.garden import PILES
from engine.solver.cardsets import peers, unblocked
from engine.solver.garden_board import FLOOR, VAGUE
from engine.solver.space import Record, compiled

MOST_DEADLOCKS = 6  # with this many moves to spare, looking for deadlocks is a waste of time


@compiled
def _may_leave(board: Record, covered: int) -> int:
    """Return the cards that, under one of their names, can go home without waiting for any covered card."""
    vague: int = board.state[VAGUE]
    free = unblocked(covered & ~vague)
    return free | peers(free & (board.reserve | vague)) & vague


@compiled
def _deadlocks(garden: Record, board: Record, most: int) -> int:
    """Count sets of cards that wait for each other, stopping above `most`. One of each set has to move.

    Every other card is assumed to get out of the way for free. No card is in two sets, so no move is counted twice.
    """
    waiters, deadlocks = garden.waiters, 0
    for pile in range(PILES):
        waiters[pile] = board.waiter[board.top[pile]]
    while deadlocks <= most:
        covered = waiting = 0
        for pile in range(PILES):
            covered |= board.cards[waiters[pile]]
            waiting |= 1 << waiters[pile]
        if not covered:
            break
        leaving = waiting & covered & _may_leave(board, covered)
        if not leaving:
            deadlocks, leaving = deadlocks + 1, waiting
            for pile in range(PILES):
                for other in range(pile):
                    one, two = waiters[pile], waiters[other]
                    pair = 1 << one | 1 << two
                    free = _may_leave(board, board.cards[one] | board.cards[two]) | 1 << FLOOR
                    leaving = leaving if pair & free else pair
        for pile in range(PILES):
            waiter = waiters[pile]
            below = board.waiter[board.under[waiter]]
            waiters[pile] = below if leaving >> waiter & 1 else waiter
    return deadlocks


@compiled
def quick_bound(garden: Record, board: Record) -> int:
    """Add the table's bound for the unmoved cards to one move for each moved card that covers a lower one."""
    intact = debts = 0
    for pile in range(PILES):
        intact += board.intact[board.top[pile]]
        debts += board.debts[board.top[pile]]
    return int(garden.digging[intact] + debts)


@compiled
def lower_bound(garden: Record, board: Record, budget: int) -> int:
    """Return a lower bound on the moves of the cards now in the piles. Near the budget, count deadlocks too."""
    quick, moves = quick_bound(garden, board), 0
    for pile in range(PILES):
        moves += board.sure_moves[board.top[pile]]
    if quick <= budget < moves + MOST_DEADLOCKS:
        moves += _deadlocks(garden, board, budget - moves)
    return moves if moves > quick else quick
