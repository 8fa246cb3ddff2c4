"""A table of lower bounds on the cost of clearing a garden's dealt piles, for every combination of their heights."""

from numba import from_dtype, types

from engine.rules.garden import PILES
from engine.solver.cardsets import RANK, count_of_rank, lower, unblocked
from engine.solver.garden_board import GARDEN, HOPELESS
from engine.solver.space import Array, Record, compiled, entry_point


@compiled
def _has_room(garden: Record, remaining: int, tops: int, card: int) -> bool:
    """Return whether there is a place for this card and for all those dug out so far, if they could jump there freely.

    A card that cannot go home yet must lie in a descending sequence, on another dealt pile or in an emptied pile.
    """
    if garden.runs_move and garden.dealt_under[card] == card + 1:
        return True  # the card may leave as part of a run with the card beneath it
    at_hand = (garden.dealt_cards | garden.dealt_reserve) & ~remaining | 1 << card
    stranded = at_hand & garden.dealt_cards & ~unblocked(remaining)
    lands_bare = stranded >> card & 1 and not (garden.runs_move and at_hand << 1 >> card & 1)
    floors, sequences = garden.piles, 0
    for pile in range(PILES):
        floors -= garden.heights[pile] > 0
    for rank in range(12, -1, -1):
        sequences += count_of_rank(tops & ~(1 << card), rank + 1)
        needed, possible = count_of_rank(stranded, rank), count_of_rank(at_hand, rank)
        if sequences < needed:
            floors, sequences = floors - needed + sequences, needed
        sequences = (sequences if sequences < possible else possible) - (lands_bare and rank == card & RANK)
    return bool(floors >= 0)


@entry_point(types.void(from_dtype(GARDEN), types.int64[:, ::1], types.int64[::1], types.boolean))
def fill_digging(garden: Record, dealt: Array, sizes: Array, needs_room: bool) -> None:
    """Fill in the table. Without `needs_room`, assume that any card has a place to go, which is cruder but quicker."""
    heights, awaited, steps = garden.heights, garden.awaited, garden.steps
    remaining = tops = index = 0
    while True:
        pile = 0
        while pile < garden.piles and heights[pile] == sizes[pile]:
            for height in range(sizes[pile]):
                remaining &= ~(1 << dealt[pile, height])
            heights[pile] = steps[pile] = 0
            pile += 1
        if pile == garden.piles:
            return
        card = dealt[pile, heights[pile]]
        under = garden.dealt_under[card]
        remaining |= 1 << card
        tops = (tops & ~(1 << under) | 1 << card) & remaining
        heights[pile] += 1
        steps[pile] = garden.dealt_intact[card] - garden.dealt_intact[under]
        awaited[pile] = 0 if garden.runs_move and under == card + 1 else lower(card)
        index += 1
        garden.digging[index] = least = HOPELESS  # an empty pile has a step of 0, so it reads this and is never chosen
        if needs_room:
            for pile in range(PILES):
                cost = garden.digging[index - steps[pile]] + (remaining & awaited[pile] != 0)
                if cost < least and _has_room(garden, remaining, tops, dealt[pile, heights[pile] - 1]):
                    least = cost
        else:
            for pile in range(PILES):
                cost = garden.digging[index - steps[pile]] + (remaining & awaited[pile] != 0)
                least = cost if cost < least else least
        garden.digging[index] = least
