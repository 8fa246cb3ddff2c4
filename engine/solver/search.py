"""Best-first search over packed states, for any family.

The same search finds a first win, improves on it, and proves a loss or a best cost by running out of nodes to expand.
To improve on a win, nodes wait in lanes, one for each cost so far, and the lanes take turns to expand their best node.
For a first win there is only one lane, and a node is put further back if many similar nodes have been met.

A *frugal* search empties the lanes one by one from the cheapest. It finds wins late, but it seldom meets an old state
again, so when memory fills it can forget those and go on.
"""

from mmap import ACCESS_COPY, mmap

import numpy as np
from numba import from_dtype, types

from engine.solver.space import (
    EXPAND,
    HOP,
    TAKEN_BACK,
    WORDS,
    Array,
    Record,
    SearchResult,
    Space,
    compiled,
    entry_point,
    mix,
)

FIRST_SLOTS, MAX_NODES = 1 << 15, 1_050_000
LANES, SCORES = 128, 4096
KINDS = 1 << 19
# For a first win, the score also counts the cost so far, and each doubling of the states met of its kind and stage.
PER_COST, PER_KIND, PER_STAGE = 5, 90, 24
NO_LIMIT = 1 << 30
NONE, ROOT = 0, 1  # node 0 is never used, so that zeroed memory is an empty slot or queue
INDEX_BITS = 21  # a slot's low bits are a node's index. The rest hold part of its hash, to spare most comparisons
INDEX = (1 << INDEX_BITS) - 1
CROWDED = -1  # `_advance` returns this in place of a result when it needs more slots
REPLACED = 255  # a node's bound is set to this when a cheaper way to its state is found
POPPED = -1  # a node's `next` is set to this when it leaves its lane
MOST_KEPT = 0.95  # a frugal search gives up if forgetting keeps more than this share of its nodes

NODE = np.dtype([("state", "i8", WORDS), ("parent", "i4"), ("next", "i4"), ("cost", "i4"), ("bound", "i2")])
FRONTIER = np.dtype(
    [
        ("nodes", "i8"),
        ("expanded", "i8"),
        ("limit", "i8"),  # only wins that cost less are of interest
        ("winner", "i8"),  # the node from which one hop makes the best win so far
        ("cheapest", "?"),  # whether to go on after a win
        ("noise", "i8"),
        ("seed", "i8"),
        ("seen", "u2", KINDS),  # how many states of each kind or stage have been met, by its hash
        ("lane", "i8"),
        ("lanes", "i8"),
        ("frugal", "?"),
        ("waiting", "i4", LANES),
        ("lowest", "i4", LANES),
        ("stacks", "i4", (LANES, SCORES)),  # the last node added, by lane and score
    ],
    align=True,
)


@compiled
def _hash(state: Array) -> int:
    return mix(mix(mix(state[0]) ^ state[1]) ^ mix(mix(state[2]) + state[3]))


@compiled
def _tag(hashed: int) -> int:
    return (hashed >> 32) & 0x7FFFFFFF & ~INDEX


@compiled
def _same(one: Array, other: Array) -> bool:
    return bool((one[0] ^ other[0]) | (one[1] ^ other[1]) | (one[2] ^ other[2]) | (one[3] ^ other[3]) == 0)


@compiled
def _slot(slots: Array, nodes: Array, state: Array, hashed: int) -> int:
    """Find the state's slot, or the empty one for it. Whole states are compared, so no collision can fake a proof."""
    slot = hashed & (len(slots) - 1)
    while slots[slot] != NONE:
        if slots[slot] & ~INDEX == _tag(hashed) and _same(nodes[slots[slot] & INDEX].state, state):
            break
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@compiled
def _push(frontier: Record, nodes: Array, index: int, lane: int, score: int) -> None:
    nodes[index].next = frontier.stacks[lane, score]
    frontier.stacks[lane, score] = index
    if frontier.waiting[lane] == 0 or score < frontier.lowest[lane]:
        frontier.lowest[lane] = score
    frontier.waiting[lane] += 1
    if lane >= frontier.lanes:
        frontier.lanes = lane + 1


@compiled
def _can_improve(frontier: Record, node: Record) -> bool:
    return bool(node.bound != REPLACED and node.cost + node.bound < frontier.limit)


@compiled
def _pop(frontier: Record, nodes: Array) -> int:
    """Take the best node of the next lane. Lanes take turns so that one bad early choice cannot use up all the time."""
    for _ in range(frontier.lanes):
        lane = frontier.lane
        while frontier.waiting[lane]:
            while frontier.stacks[lane, frontier.lowest[lane]] == NONE:
                frontier.lowest[lane] += 1
            index: int = frontier.stacks[lane, frontier.lowest[lane]]
            frontier.stacks[lane, frontier.lowest[lane]] = nodes[index].next
            frontier.waiting[lane] -= 1
            nodes[index].next = POPPED
            if _can_improve(frontier, nodes[index]):
                return index
        frontier.lane = (lane + 1) % frontier.lanes
    return NONE


@compiled
def _staleness(frontier: Record, kind: int) -> float:
    """Count a state of this kind, and return a penalty that grows with the count. Similar states tend to fail alike."""
    place = mix(kind) & (KINDS - 1)
    frontier.seen[place] += frontier.seen[place] < 0xFFFF
    return float(np.log2(np.float32(frontier.seen[place])))


@compiled
def _add(frontier: Record, nodes: Array, slots: Array, parent: int, hop: Record) -> None:
    cost = nodes[parent].cost + hop.cost
    hashed = _hash(hop.state)
    slot = _slot(slots, nodes, hop.state, hashed)
    if slots[slot] != NONE:
        known = nodes[slots[slot] & INDEX]
        if known.cost <= cost or not frontier.cheapest:
            return
        known.bound = REPLACED
    index = frontier.nodes
    frontier.nodes += 1
    slots[slot] = _tag(hashed) | index
    node = nodes[index]
    for word in range(WORDS):
        node.state[word] = hop.state[word]
    node.parent, node.cost, node.bound = parent, cost, hop.bound
    score = hop.score + (((hashed * frontier.seed >> 40) & 0xFFFF) * frontier.noise >> 16)
    lane = cost if cost < LANES else LANES - 1
    if not frontier.cheapest:
        staleness = PER_KIND * _staleness(frontier, hop.kind) + PER_STAGE * _staleness(frontier, ~hop.stage)
        lane, score = 0, score + PER_COST * cost + int(staleness)
    _push(frontier, nodes, index, lane, score if score < SCORES else SCORES - 1)


@compiled
def _is_outdone(frontier: Record, nodes: Array, slots: Array, index: int, better: Array) -> bool:
    """Return whether `better`, a state one move before the node's, has been met, and more cheaply if cost matters.

    Nodes cannot outdo each other in a circle: the better needs no more moves of pile cards, and each hop makes one.
    """
    known = slots[_slot(slots, nodes, better, _hash(better))] & INDEX
    return bool(known != NONE and (not frontier.cheapest or nodes[known].cost + 1 < nodes[index].cost))


_NODES, _SLOTS, _HOPS = from_dtype(NODE)[::1], types.int32[::1], from_dtype(HOP)[::1]


@entry_point(
    types.int64(types.FunctionType(EXPAND), types.uint8[::1], _HOPS, from_dtype(FRONTIER), _NODES, _SLOTS, types.int64)
)
def _advance(
    expand: Record, memory: Array, hops: Array, frontier: Record, nodes: Array, slots: Array, expansions: int
) -> int:
    for _ in range(expansions):
        parent = _pop(frontier, nodes)
        if parent == NONE:
            return SearchResult.EXHAUSTED.value
        state = nodes[parent].state
        count = expand(memory, (state[0], state[1], state[2], state[3]), frontier.limit - 1 - nodes[parent].cost, hops)
        is_full = frontier.nodes + count > len(nodes)
        if is_full or 4 * (frontier.nodes + count) > 3 * len(slots):
            _push(frontier, nodes, parent, frontier.lane, frontier.lowest[frontier.lane])
            return SearchResult.FULL.value if is_full else CROWDED
        frontier.expanded += 1
        for index in range(count):
            hop = hops[index]
            if hop.cost == TAKEN_BACK:
                if _is_outdone(frontier, nodes, slots, parent, hop.state):
                    break
            elif nodes[parent].cost + hop.cost + hop.bound < frontier.limit:
                if hop.left:
                    _add(frontier, nodes, slots, parent, hop)
                else:
                    frontier.limit, frontier.winner = nodes[parent].cost + hop.cost, parent
        if frontier.winner != NONE and not frontier.cheapest:
            return SearchResult.WON.value
        frontier.lane = (frontier.lane + (not frontier.frugal)) % frontier.lanes
    return SearchResult.PAUSED.value


@entry_point(types.void(types.FunctionType(EXPAND), types.uint8[::1], _HOPS, _NODES, _HOPS))
def _retrace(expand: Record, memory: Array, hops: Array, way: Array, path: Array) -> None:
    """Find the cheapest hop from each node on a way to the next, and from the last to a win."""
    for step in range(len(way)):
        state, least = way[step].state, NO_LIMIT
        for index in range(expand(memory, (state[0], state[1], state[2], state[3]), NO_LIMIT, hops)):
            hop = hops[index]
            arrives = _same(hop.state, way[step + 1].state) if step + 1 < len(way) else hop.left == 0
            if arrives and TAKEN_BACK < hop.cost < least:
                path[step], least = hop, hop.cost


@entry_point(types.void(_NODES, _SLOTS))
def _fill(nodes: Array, slots: Array) -> None:
    for index in range(ROOT, len(nodes)):
        hashed = _hash(nodes[index].state)
        slots[_slot(slots, nodes, nodes[index].state, hashed)] = _tag(hashed) | index


@entry_point(types.void(from_dtype(FRONTIER), _NODES, _SLOTS))
def _forget(frontier: Record, nodes: Array, places: Array) -> None:
    """Keep only the nodes that wait, the winner, and the ways to them. The lanes and `places` must start empty."""
    places[frontier.winner] = True
    for index in range(frontier.nodes - 1, NONE, -1):
        node = nodes[index]
        if not _can_improve(frontier, node):
            node.next = POPPED
        if places[index] or node.next != POPPED:
            places[index] = places[node.parent] = True
    places[NONE] = kept = NONE
    for index in range(ROOT, frontier.nodes):
        if places[index]:
            places[index] = kept = kept + 1
            nodes[kept] = nodes[index]
            node = nodes[kept]
            node.parent = places[node.parent]
            if node.next != POPPED:
                _push(frontier, nodes, kept, min(node.cost, LANES - 1), node.cost + node.bound)
    frontier.nodes, frontier.winner = kept + 1, places[frontier.winner]


def _empty_slots(size: int) -> Array:
    """Allocate slots. A large table is mapped, so that the system gets its memory back. NumPy is quicker if small."""
    if size == FIRST_SLOTS:
        return np.zeros(size, np.int32)
    return np.frombuffer(mmap(-1, 4 * size, access=ACCESS_COPY), np.int32)


class Search:
    """Looks for any win or, given a `limit`, for ever cheaper wins that cost less than it."""

    def __init__(
        self,
        space: Space,
        *,
        start: Array | None = None,
        limit: int | None = None,
        noise: int = 0,
        seed: int = 0,
        frugal: bool = False,
    ) -> None:
        self._expand, self._memory = type(space).expand, space.memory
        self._hops = np.zeros(space.most_hops, HOP)
        self._nodes = np.empty(MAX_NODES, NODE)  # takes memory only as it fills
        self._nodes[ROOT] = space.start if start is None else start, NONE, NONE, 0, 0
        frontier = self._frontier = np.zeros(1, FRONTIER)[0]
        frontier["nodes"], frontier["lanes"], frontier["waiting"][0], frontier["stacks"][0, 0] = ROOT + 1, 1, 1, ROOT
        frontier["limit"], frontier["cheapest"] = NO_LIMIT if limit is None else limit, limit is not None
        frontier["noise"], frontier["seed"], frontier["frugal"] = noise, 2 * seed + 1, frugal
        self._make_slots(FIRST_SLOTS)

    @property
    def expanded(self) -> int:
        return int(self._frontier["expanded"])

    @property
    def fullness(self) -> float:
        return int(self._frontier["nodes"]) / len(self._nodes)

    @property
    def cost(self) -> int | None:
        """The cost of the best win so far, or None if there is no win yet."""
        return int(self._frontier["limit"]) if self._frontier["winner"] else None

    def advance(self, expansions: int) -> SearchResult:
        goal = self.expanded + expansions
        while True:
            arrays = self._hops, self._frontier, self._nodes, self._slots
            outcome = _advance(self._expand, self._memory, *arrays, goal - self.expanded)
            if outcome == CROWDED:
                self._make_slots(4 * len(self._slots))
            elif outcome != SearchResult.FULL or not self._make_room():
                return SearchResult(outcome)

    def winning_hops(self) -> list[Record]:
        """Return the hops of the best win. Nodes do not record their hops, to save memory, so they are found again."""
        way, parents = [self._frontier["winner"]], self._nodes["parent"]
        while way[-1] != ROOT:
            way.append(parents[way[-1]])
        path = np.zeros(len(way), HOP)
        _retrace(self._expand, self._memory, self._hops, self._nodes[way[::-1]], path)
        return list(path)

    def _make_room(self) -> bool:
        """Forget what can be forgotten, and return whether that leaves room to go on."""
        frontier, before = self._frontier, self.fullness
        if not frontier["frugal"]:
            return False
        frontier["stacks"] = frontier["waiting"] = self._slots[:] = 0
        _forget(frontier, self._nodes, self._slots)
        self._make_slots(len(self._slots))
        return self.fullness < MOST_KEPT * before

    def _make_slots(self, size: int) -> None:
        self._slots = _empty_slots(size)
        _fill(self._nodes[: self._frontier["nodes"]], self._slots)
