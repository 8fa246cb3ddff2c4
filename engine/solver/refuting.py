"""Proves a garden lost, by visiting every board of the blurred game that it can reach.

A board is visited again whenever a new way to it shows that more cards may lie in its piles. So the boards with the
least progress go first: then most ways to a board are known before its first visit.
"""

import numpy as np
from numba import from_dtype, types

from engine.rules.garden import PILES
from engine.rules.position import Position
from engine.solver.blurred import BLUR, BOARD, blurred, list_children
from engine.solver.cardsets import count
from engine.solver.search import NONE, ROOT
from engine.solver.space import Array, Record, SearchResult, compiled, entry_point, mix

MAX_BOARDS, SLOTS = 500_000, 1 << 20
STAGES = 2 * 52 + 1  # a card has up to two steps to go: from where it was dealt, and home
VISITED = -1  # a board has this as its `next` while it is in no queue

QUEUES = np.dtype(
    [
        ("boards", "i8"),
        ("stage", "i8"),  # no move leads back to a higher one
        ("first", "i4", STAGES),
        ("last", "i4", STAGES),
        ("slots", "i4", SLOTS),
    ],
    align=True,
)


@compiled
def _slot(slots: Array, boards: Array, board: Record) -> int:
    """Finds the slot that holds a board of this shape, or the empty one where it belongs."""
    hashed = 0
    for index in range(PILES):
        hashed = hashed * 2053 + board.pile[index]
    slot = mix(mix(board.loose) + hashed) & SLOTS - 1
    while slots[slot] != NONE:
        known = boards[slots[slot]]
        difference = known.loose ^ board.loose
        for index in range(PILES):
            difference |= known.pile[index] ^ board.pile[index]
        if not difference:
            break
        slot = slot + 1 & SLOTS - 1
    return slot


@compiled
def _covers(known: Record, board: Record) -> bool:
    news = 0
    for index in range(PILES):
        news |= board.laid[index] & ~known.laid[index]
    return news == 0


@compiled
def _enqueue(queues: Record, boards: Array, index: int, stage: int) -> None:
    boards[index].next = NONE
    if queues.first[stage] == NONE:
        queues.first[stage] = index
    else:
        boards[queues.last[stage]].next = index
    queues.last[stage] = index


@entry_point(types.int64(from_dtype(BLUR), from_dtype(QUEUES), from_dtype(BOARD)[::1], types.int64))
def _advance(blur: Record, queues: Record, boards: Array, expansions: int) -> int:
    for _ in range(expansions):
        while queues.first[queues.stage] == NONE:
            if queues.stage == 0:
                return SearchResult.EXHAUSTED.value
            queues.stage -= 1
        blur.parent = parent = boards[queues.first[queues.stage]]
        queues.first[queues.stage], parent.next = parent.next, VISITED
        list_children(blur)
        if queues.boards + blur.listed > len(boards):
            return SearchResult.FULL.value
        for number in range(blur.listed):
            child, unmoved = blur.children[number], blur.unmoved[number]
            if not unmoved:
                return SearchResult.WON.value
            slot = _slot(queues.slots, boards, child)
            index = queues.slots[slot]
            is_covered = index != NONE and _covers(boards[index], child)
            if number < blur.taken_back:
                if is_covered:
                    break  # that board can do all that the parent can
            elif not is_covered:
                if index == NONE:
                    index = queues.slots[slot] = queues.boards
                    queues.boards += 1
                    child.next = VISITED
                    boards[index] = child
                for pile in range(PILES):
                    boards[index].laid[pile] |= child.laid[pile]
                if boards[index].next == VISITED:
                    _enqueue(queues, boards, index, 2 * count(unmoved) + count(child.loose))
    return SearchResult.PAUSED.value


class BlurredSearch:
    def __init__(self, garden: Record, position: Position) -> None:
        self._blur = blurred(garden, position)
        self._boards = np.empty(MAX_BOARDS, BOARD)  # takes memory only as it fills
        self._boards[ROOT] = self._blur["parent"]
        queues = self._queues = np.zeros(1, QUEUES)[0]
        queues["boards"], queues["stage"] = ROOT + 1, STAGES - 1
        queues["first"][-1] = queues["last"][-1] = ROOT

    def advance(self, expansions: int) -> SearchResult:
        return SearchResult(_advance(self._blur, self._queues, self._boards, expansions))
