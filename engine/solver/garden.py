"""The hops of Wildflower and Flower Garden.

A reserve card moves as late as it can, which changes neither the verdict nor the cost. It goes home only when a pile's
card is about to follow it. It goes onto a pile only as a bridge: a landing place for a card that moves there at once.
"""

from typing import cast

import numpy as np

from engine.rules.cards import Card
from engine.rules.garden import PILES, RESERVE_CARDS, Garden
from engine.rules.moves import UP, Line
from engine.rules.position import Position
from engine.solver.cardsets import ACES, BITS, RANK, bit, card_at, count, first, lower, members, of_rank, peers
from engine.solver.digging import fill_digging
from engine.solver.garden_board import (
    AS_DEALT,
    CODE_BITS,
    FLOOR,
    GARDEN,
    HOME,
    HOPELESS,
    IN_RESERVE,
    ON_FLOOR,
    ON_SUIT,
    VAGUE,
    names_of,
    put,
    rename,
    send_home,
    settle,
    unpack,
)
from engine.solver.garden_bound import lower_bound, quick_bound
from engine.solver.refuting import BlurredSearch
from engine.solver.space import (
    EXPAND,
    TAKEN_BACK,
    WORDS,
    Array,
    Record,
    Refutation,
    Space,
    State,
    compiled,
    entry_point,
    mix,
)
from engine.solver.writers import BuildingWriter

# A state's score is its piles' mess plus these weights. The neatest pile counts twice, as it is the nearest to empty.
PER_MOVE, PER_RESERVE_GONE = 11, 7
NO_SWAP = cast(int, np.int64(0))  # for a plain 0, Numba would compile a second copy of all that it is passed to


@compiled
def _record(garden: Record, hops: Array) -> None:
    """Complete the hop that led to the child, and add it if it is within the budget."""
    board, hop = garden.child, hops[garden.hops]
    settle(board, garden.piles)
    hop.bound = lower_bound(garden, board, garden.budget - hop.cost)
    if hop.cost + hop.bound > garden.budget or hop.bound >= HOPELESS:
        return
    garden.hops += 1
    mess = hop.kind = hop.stage = 0
    neatest = board.mess[board.top[0]]
    for pile in range(garden.piles):
        top = board.top[pile]
        mess += board.mess[top]
        hop.stage += board.intact[top]
        neatest = board.mess[top] if board.mess[top] < neatest else neatest
        hop.kind += mix(board.intact[top] << 10 | (top & RANK) << 5 | count(board.cards[top]))  # ignores moved suits
    for word in range(WORDS):
        hop.state[word] = board.state[word] & board.piled
    hop.state[0] |= board.reserve
    hop.state[VAGUE] &= peers(hop.state[VAGUE] | board.reserve)
    hop.left = count(board.piled)
    hop.score = mess + neatest + PER_MOVE * hop.bound + PER_RESERVE_GONE * (RESERVE_CARDS - count(board.reserve))


@compiled
def _go_home(garden: Record, hops: Array, top: int, name: int) -> None:
    """Add the hop that sends a top card home under this name, if the reserve can supply the lower cards of its suit."""
    parent, child = garden.parent, garden.child
    swapped, in_the_way = 1 << top ^ 1 << name, parent.piled & lower(name)
    if in_the_way & ~(parent.state[VAGUE] & peers(parent.reserve)):
        return
    while in_the_way:
        card = first(in_the_way)
        in_the_way &= in_the_way - 1
        swapped |= 1 << card | 1 << first(parent.reserve & of_rank(card))
    garden.child = parent
    if swapped:
        rename(garden, swapped)
    for pile in range(garden.piles):
        if child.top[pile] == name:
            send_home(child, pile)
    hop = hops[garden.hops]
    hop.cards, hop.target, hop.cost, hop.swapped = 1 << name, HOME, 0, swapped
    _record(garden, hops)


@compiled
def _move(garden: Record, hops: Array, head: int, source: int, target: int, swapped: int) -> None:
    """Add the hop by which a card, and the run on it, reach a pile, over a bridge of reserve cards if need be."""
    parent, child = garden.parent, garden.child
    garden.child = parent
    onto, bridge = parent.top[target], 0
    for rank in range(0 if onto == FLOOR else (onto & RANK) - 1, head & RANK, -1):
        card = first(parent.reserve & of_rank(rank))
        bridge |= 1 << card
        child.state[VAGUE] |= 1 << card & peers(parent.state[VAGUE] | parent.reserve)
        put(garden, child, card, target)
    child.top[source], card = parent.under[head], head
    while card != FLOOR:
        if head != parent.top[source]:
            child.state[VAGUE] &= ~(1 << card)
        put(garden, child, card, target)
        card = parent.above[card]
    if swapped:
        rename(garden, swapped)
    hop, renamed_head = hops[garden.hops], 1 << head ^ swapped & of_rank(head)
    hop.cards, hop.target, hop.cost, hop.swapped = bridge | renamed_head, onto, count(bridge) + 1, swapped
    _record(garden, hops)


@compiled
def _most_cost(garden: Record, head: int, source: int) -> int:
    """Return the most that moving a run may cost within the budget, using the bound with the run simply removed."""
    parent, top = garden.parent, garden.parent.top[source]
    parent.top[source] = parent.under[head]
    bound = quick_bound(garden, parent)
    parent.top[source] = top
    return int(garden.budget - bound)


@compiled
def _move_anywhere(garden: Record, hops: Array, head: int, source: int, swapped: int) -> None:
    parent, rank, most_cost = garden.parent, head & RANK, _most_cost(garden, head, source)
    reach = rank + 1  # the highest rank to land on
    while reach - rank < most_cost and parent.reserve & ACES << reach:
        reach += 1
    for target in range(garden.piles if most_cost > 0 else 0):
        onto = parent.top[target]
        if parent.under[head] != FLOOR if onto == FLOOR else rank < onto & RANK <= reach:
            _move(garden, hops, head, source, target, swapped)
        if onto == FLOOR:
            return


@compiled
def _move_runs(garden: Record, hops: Array, source: int, name: int) -> None:
    """Add the hops of each run of two or more that a pile ends in, if its top card has this name."""
    parent = garden.parent
    head = parent.top[source]
    swapped = 1 << head ^ 1 << name
    while names_of(parent, parent.under[head]) >> name + 1 & 1:
        head, name = parent.under[head], name + 1
        swapped |= 1 << head ^ 1 << name
        _move_anywhere(garden, hops, head, source, swapped)


@compiled
def _take_back_bridges(garden: Record, hops: Array) -> None:
    """For each bridge with no card on it, list the parent with that bridge back in the reserve."""
    parent = garden.parent
    for pile in range(garden.piles):
        bridge = garden.dealt_reserve & 1 << parent.top[pile]
        if bridge:
            hop = hops[garden.hops]
            garden.hops += 1
            hop.cost = TAKEN_BACK
            for word in range(WORDS):
                hop.state[word] = parent.state[word] & ~bridge
            hop.state[0] |= bridge


@entry_point(EXPAND)
def _expand(memory: Array, state: State, budget: int, hops: Array) -> int:
    garden = memory.view(GARDEN)[0]
    garden.hops, garden.budget = 0, budget
    parent = garden.parent
    for word in range(WORDS):
        parent.state[word] = state[word]
    unpack(garden, parent)
    _take_back_bridges(garden, hops)
    for source in range(garden.piles):
        top = parent.top[source]
        if top == FLOOR:
            break  # empty piles come last
        _move_anywhere(garden, hops, top, source, NO_SWAP)
        names = names_of(parent, top)
        while names:
            name = first(names)
            names &= names - 1
            _go_home(garden, hops, top, name)
            if garden.runs_move:
                _move_runs(garden, hops, source, name)
    return int(garden.hops)


class GardenSpace(Space):
    expand = _expand
    most_hops = PILES * (5 + 4 * 13 * PILES)  # per pile: 1 bridge taken back, 4 suits home, and each suit's runs

    def __init__(self, rules: Garden, position: Position) -> None:
        self._rules, self._position = rules, position
        gardens = np.zeros(1, GARDEN)
        self.memory = gardens.view(np.uint8)
        self._garden = garden = gardens[0]
        garden["runs_move"], garden["piles"] = rules.runs_move, len(position.piles)
        garden["dealt_under"], garden["dealt_intact"] = HOME, -1
        garden["dealt_intact"][FLOOR] = 0
        garden["parent"]["top"] = garden["parent"]["under"] = garden["parent"]["waiter"] = FLOOR
        codes = dict.fromkeys(map(bit, position.reserve), IN_RESERVE)
        garden["dealt_reserve"] = sum(1 << card for card in codes)
        dealt = np.zeros((PILES, BITS), np.int64)
        stride = 1
        for number, pile in enumerate(position.piles):
            under = FLOOR
            for height, card in enumerate(map(bit, pile)):
                dealt[number, height] = card
                garden["dealt_under"][card], garden["dealt_intact"][card] = under, (height + 1) * stride
                follows = under & RANK == (card & RANK) + 1
                codes[card] = ON_SUIT + (under >> 4) if follows else ON_FLOOR if under == FLOOR else AS_DEALT
                under = card
            stride *= len(pile) + 1
        garden["dealt_cards"] = sum(1 << card for card in codes) - garden["dealt_reserve"]
        self._dealt = dealt, np.array([len(pile) for pile in position.piles])
        fill_digging(garden, *self._dealt, False)
        self.start = np.array(
            [*(sum((code >> word & 1) << card for card, code in codes.items()) for word in range(CODE_BITS)), 0]
        )

    def sharpen(self) -> None:
        fill_digging(self._garden, *self._dealt, True)

    def refutation(self) -> Refutation:
        self.sharpen()
        return BlurredSearch(self._garden, self._position)

    def write(self, hops: list[Record]) -> Line:
        writer = BuildingWriter(self._rules, self._position)
        for cards, target, piled in _named(hops):
            if target != HOME:
                onto = None if target == FLOOR else card_at(target)
                for card in sorted(map(card_at, cards), reverse=True):
                    writer.land(card, onto)
                    onto = card
            while due := _next_home(writer.position, piled):
                writer.send_up(due)
        return writer.line


def _named(hops: list[Record]) -> list[tuple[list[int], int, int]]:
    """Return each hop's cards, its target and the cards that it leaves in the piles, all under their final names."""
    names: dict[int, int] = {}
    named = []
    for hop in reversed(hops):
        cards, target, piled = members(int(hop["cards"])), int(hop["target"]), int(hop["state"][1] | hop["state"][2])
        piled += sum((1 << name) - (1 << card) for card, name in names.items() if piled >> card & 1)
        named.append(([names.get(card, card) for card in cards], names.get(target, target), piled))
        swapped = sorted(members(int(hop["swapped"])), key=card_at)
        for one, other in zip(swapped[::2], swapped[1::2], strict=True):
            names[one], names[other] = names.get(other, other), names.get(one, one)
    return named[::-1]


def _next_home(position: Position, piled: int) -> Card | None:
    """Return the next card to send home so that only the cards of `piled` stay in the piles, or None when done."""
    for top in (pile[-1] for pile in position.piles if pile and not piled >> bit(pile[-1]) & 1):
        before = [Card(rank, top.suit) for rank in range(position.next_rank(top.suit, UP), top.rank)]
        if all(card in position.reserve for card in before):
            return before[0] if before else top
    return None
