"""Lower bounds on the cost of winning a position of FreeCell.

They are costs in an easier game, which has any number of cells and in which one move *lifts* a whole run into them.
"""

from engine.solver.cardsets import ACES, count, first
from engine.solver.freecell_board import REMEMBERED, head_of, lowest_of_each_suit
from engine.solver.space import Record, compiled, mix


@compiled
def blocks(run: int, under: int) -> bool:
    """Return whether a run covers a lower card of one of its suits, and so must be lifted."""
    return run & (ACES << 13) - lowest_of_each_suit(under) != 0


@compiled
def _cleared(table: Record, cards: int) -> int:
    """Send home whatever is uncovered and wanted, which in the easier game is always best."""
    untried = lowest_of_each_suit(cards)
    while untried:
        card = untried & -untried
        untried ^= card
        if not cards & table.dealt[first(card)].over:
            cards ^= card
            untried = lowest_of_each_suit(cards)
    return cards


@compiled
def _fewest_lifts(table: Record, cards: int) -> int:
    """Return the exact cost of clearing these cards in the easier game, if they lie as at the start.

    It tries freeing each of the wanted cards in turn, and remembers every answer. `steps` is the stack of that search.
    """
    depth = -1
    while True:
        cards = _cleared(table, cards)
        known = table.remembered[mix(cards) & REMEMBERED - 1]
        if known.cards == cards:
            lifts: int = known.lifts
        else:
            depth += 1
            step = table.steps[depth]
            step.cards, step.untried, step.paid = cards, lowest_of_each_suit(cards), 0
            step.least = lifts = count(cards & table.heads)
        while depth >= 0:
            step = table.steps[depth]
            step.least = lifts = step.paid + lifts if step.paid + lifts < step.least else step.least
            if step.untried:
                break
            known = table.remembered[mix(step.cards) & REMEMBERED - 1]
            known.cards, known.lifts = step.cards, lifts
            depth -= 1
        if depth < 0:
            return lifts
        lifted = step.cards & table.dealt[first(step.untried)].lifted
        step.untried &= step.untried - 1
        step.paid, cards = count(lifted & table.heads), step.cards ^ lifted


@compiled
def lower_bound(table: Record) -> int:
    """Return a cost that no win from the child can beat. Cards that have moved count only if they block a column."""
    board = table.child
    blocking = buried_blockers = unmoved = 0
    for column in range(table.columns):
        run, anchor = board.run[column], table.dealt[board.anchor[column]]
        buried_blockers += anchor.blockers
        unmoved |= anchor.column
        if blocks(run, anchor.column):
            blocking += 1
        elif head_of(run) & table.heads:
            dealt = table.dealt[first(head_of(run))]
            unmoved |= run & dealt.run if dealt.anchor == board.anchor[column] else 0
    return blocking + (_fewest_lifts(table, unmoved) if table.sharp else buried_blockers)
