"""The hops of FreeCell and Mini FreeCell.

A card is parked as late as it can be, which changes neither the verdict nor the cost: only when the card or the space
under it is used at once. So a hop is one move, after any digging that it needs in its two columns.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import cast

import numpy as np

from engine.rules.cards import Card
from engine.rules.freecell import FreeCell, run_of
from engine.rules.moves import Line
from engine.rules.position import Pile, Position
from engine.solver.cardsets import ACES, bit, card_at, count, first, members, ranks_of
from engine.solver.freecell_board import (
    BURIED,
    FLOOR,
    HOME,
    IN_RUNS,
    LOOSE,
    ON_ODD_SUIT,
    TABLE,
    children_of,
    lowest_of_each_suit,
    pack,
    safe_cards,
    settle,
    take,
    top_of,
    unpack,
)
from engine.solver.freecell_bound import lower_bound
from engine.solver.freecell_mess import PER_MOVE, buried_mess, mess_of
from engine.solver.space import EXPAND, WORDS, Array, Record, Space, State, compiled, entry_point, mix
from engine.solver.writers import BuildingWriter

# For a plain number, Numba would compile a second copy of all that it is passed to.
NOTHING, TO_HOME = cast(int, np.int64(0)), cast(int, np.int64(HOME))


@compiled
def _record(table: Record, hops: Array, cost: int, parked: int, moved: int, onto: int) -> None:
    """Complete the hop that led to the child, and add it if it is within the budget."""
    if cost > table.budget:
        return
    settle(table)
    board, hop = table.child, hops[table.hops]
    hop.bound = lower_bound(table)
    if cost + hop.bound > table.budget:
        return
    table.hops += 1
    pack(table, hop.state)
    hop.cost, hop.cards, hop.target, hop.left = cost, moved, onto, count(board.left)
    hop.swapped = parked  # no cards trade names here, so the field is free to hold those that are parked first
    hop.score = mess_of(table) + PER_MOVE * hop.bound
    hop.kind, hop.stage = hop.state[BURIED] + mix(board.left), board.left


@compiled
def _dig(table: Record, dig: Record) -> None:
    board = table.child
    board.run[dig.column], board.anchor[dig.column] = dig.run, dig.anchor
    board.parked |= dig.parked


@compiled
def _list_digs(table: Record, free: int) -> int:
    """List each column as it is, and after each card that can be parked. No dig goes past a card that is safe."""
    board, safe, listed = table.child, safe_cards(table.parent.left), 0
    table.child = table.parent
    for column in range(table.columns):
        parked = 0
        for cost in range(free + 1):
            dig, top = table.digs[listed], top_of(board.run[column])
            listed += 1
            dig.column, dig.anchor, dig.run = column, board.anchor[column], board.run[column]
            dig.top, dig.parked, dig.cost = top, parked, cost
            if not top & ~safe:
                break
            parked |= top
            take(table, column, top)
        if not table.parent.run[column]:
            break  # empty columns come last, and one stands for all
    return listed


@compiled
def _land(table: Record, hops: Array, target: Record, digs: int, free: int, empty: int) -> None:
    """Add the hops by which a parked card or a run lands in a column, once that has been dug this far."""
    board, parent = table.child, table.parent
    fitting = children_of(target.top) if target.top else parent.left
    onto = first(target.top) if target.top else FLOOR
    cards = fitting & (parent.parked | target.parked)
    while cards:
        card = cards & -cards
        cards ^= card
        table.child = parent
        _dig(table, target)
        board.parked ^= card
        board.run[target.column] |= card
        _record(table, hops, target.cost + 1, target.parked, card, onto)
    safe = safe_cards(parent.left)
    for index in range(digs):
        source = table.digs[index]
        heads, cost = source.run & fitting, source.cost + target.cost
        if not heads or cost > free or source.column == target.column or source.top & safe:
            continue
        if source.cost and table.digs[index - 1].run & source.run:
            continue  # a run moves more easily whole, and its end can be parked afterwards
        while heads:
            head = heads & -heads
            heads ^= head
            run = source.run & (2 * ranks_of(head) - 1) * ACES
            is_whole_column = run == source.run and source.anchor == FLOOR
            if count(run) <= free - cost + 1 << empty and (target.top or not is_whole_column):
                table.child = parent
                _dig(table, target)
                _dig(table, source)
                take(table, source.column, run)
                board.run[target.column] |= run
                _record(table, hops, cost + 1, source.parked | target.parked, head, onto)


@entry_point(EXPAND)
def _expand(memory: Array, state: State, budget: int, hops: Array) -> int:
    table = memory.view(TABLE)[0]
    table.hops, table.budget = 0, budget
    unpack(table, state)
    board, parent = table.child, table.parent
    free, empty = table.cells - count(parent.parked), table.columns - count(state[LOOSE] & state[IN_RUNS])
    wanted, safe, digs = lowest_of_each_suit(parent.left), safe_cards(parent.left), _list_digs(table, free)
    cards = wanted & parent.parked
    while cards:
        card = cards & -cards
        cards ^= card
        table.child = parent
        board.parked ^= card
        board.left ^= card
        _record(table, hops, NOTHING, NOTHING, card, TO_HOME)
    for index in range(digs):
        dig = table.digs[index]
        # Parking a whole column is a hop of its own if that lets longer runs move.
        if dig.top & wanted or (not dig.top and 0 < 2 * dig.cost <= free):
            table.child = parent
            _dig(table, dig)
            take(table, dig.column, dig.top)
            board.left ^= dig.top
            _record(table, hops, dig.cost, dig.parked, dig.top, TO_HOME)
        if dig.top & ~safe or not (dig.top or (dig.cost and empty)):
            _land(table, hops, dig, digs, free, empty - (not parent.run[dig.column]))
    return int(table.hops)


def _set_of(cards: Iterable[Card]) -> int:
    return sum(1 << bit(card) for card in cards)


def _runs(column: Pile) -> list[Pile]:
    """Cut a column into runs, from the floor up. Each run begins with its lowest card."""
    run = run_of(column)
    return [*_runs(column[: -len(run)]), run] if column else []


def _note_column(table: Record, column: Pile) -> None:
    """Fill in the table's facts about the cards of a column at the start."""
    anchor, below, above, blockers, mess = FLOOR, 0, _set_of(column), 0, 0
    for run in _runs(column):
        cards, under, with_run = _set_of(run), column[: below.bit_count()], above
        blockers += any(low.suit == card.suit and low.rank < card.rank for card in run for low in under)
        mess += buried_mess(run, under)
        table["heads"] |= 1 << bit(run[-1])
        for card in map(bit, reversed(run)):
            below, above = below | 1 << card, above ^ 1 << card
            lifted = with_run if above & cards else above
            table["dealt"][card] = cards, anchor, below, above, lifted, blockers, mess
        anchor = bit(run[0])


class FreeCellSpace(Space):
    expand = _expand
    most_hops = 2 * 52 * (2 + 8) + 16  # each card, as it lies or once parked, to each parent or column; and home

    def __init__(self, rules: FreeCell, position: Position) -> None:
        self._rules, self._position = rules, position
        tables = np.zeros(1, TABLE)
        self.memory = tables.view(np.uint8)
        self._table = table = tables[0]
        table["columns"], table["cells"] = len(position.piles), rules.cells
        table["dealt"][FLOOR]["anchor"] = FLOOR
        self.start = np.zeros(WORDS, np.int64)
        self.start[LOOSE] = _set_of(position.reserve)
        for column in filter(None, position.piles):
            _note_column(table, column)
            run = run_of(column)
            self.start[BURIED] |= _set_of(column[: -len(run)])
            self.start[IN_RUNS] |= _set_of(run)
            self.start[ON_ODD_SUIT] |= _set_of(card for card, under in pairwise(run) if under.suit & 1)
            self.start[LOOSE] |= 1 << bit(run[-1])

    def sharpen(self) -> None:
        self._table["sharp"] = True

    def write(self, hops: list[Record]) -> Line:
        writer = BuildingWriter(self._rules, self._position)
        for hop in hops:
            parked = set(map(card_at, members(int(hop["swapped"]))))
            for card in [card for pile in writer.position.piles for card in reversed(pile) if card in parked]:
                writer.park(card)
            for card in map(card_at, members(int(hop["cards"]))):
                if hop["target"] == HOME:
                    writer.send_up(card)
                else:
                    writer.land(card, None if hop["target"] == FLOOR else card_at(int(hop["target"])))
        return writer.line
