"""The packed states and the hops of Buffalo Bill and Little Billie.

A state is the fans' heights in two words and the foundations' in the third; the cells follow from them.
A hop is one of the engine's decisions: dig to a copy of a wanted card and send it home.
"""

import numpy as np

from engine.rules.cards import KING, SUITS, Card
from engine.rules.fans import CELLS, Fans
from engine.rules.moves import DOWN, RESERVE, UP, Line
from engine.rules.position import Position
from engine.solver.space import EXPAND, WORDS, Array, Record, Space, State, compiled, entry_point
from engine.solver.writers import Copy, write_plan

FANS, FOUNDATIONS, FACES, RANK = 26, 8, 64, 15
HALF = FANS // 2
# A face is 16 * suit + rank. A spot is 8 * fan + height from 1, and cards that start in cells are in a last, empty fan.
HEIGHT = 7
IN_CELL = 8 * FANS + 1
SPOTS = IN_CELL + 1
NOWHERE = 0
PER_BLOCKER, PER_TURN_LATE, PER_CARD, PER_CELL = 6, 2, 3, 4  # the weights of a state's score

BOARD = np.dtype(
    [
        ("height", "i1", FANS + 1),
        ("sent", "i1", FOUNDATIONS),  # foundation 2 * suit builds up, and 2 * suit + 1 builds down
        ("cells", "i4"),
        ("parked", "i1", FACES),
    ],
    align=True,
)
SPREAD = np.dtype(
    [
        ("parent", BOARD),
        ("child", BOARD),
        ("hops", "i8"),
        ("face", "i2", SPOTS),
        ("twin", "i2", SPOTS),
        ("spots", "i2", (FACES, 2)),
    ],
    align=True,
)


@compiled
def _wanted(board: Record, foundation: int) -> int:
    """Return the face that a foundation takes next. For a full foundation, that is a face that no card has."""
    sent: int = board.sent[foundation]
    return (foundation >> 1 << 4) + (KING - sent if foundation & 1 else sent + 1)


@compiled
def _wait(board: Record, face: int, direction: int) -> int:
    """Count the cards that a foundation still needs, up to and with this one. It is 0 or less if the card is there."""
    sent: int = board.sent[(face >> 4 << 1) + direction]
    return (KING + 1 - (face & RANK) if direction else face & RANK) - sent


@compiled
def _depth(board: Record, spot: int) -> int:
    """Count the cards that lie on top of a spot. The count is negative if the spot's card has left the fan."""
    height: int = board.height[spot >> 3]
    return height - (spot & HEIGHT)


@compiled
def _is_safe(spread: Record, board: Record, spot: int, foundation: int) -> bool:
    """Return whether a wanted card in a fan is safe to send home once it is uncovered."""
    return bool(_wait(board, spread.face[spot], ~foundation & 1) <= 0 or spread.twin[spot] == spot - 1)


@compiled
def _unpack(spread: Record, state: State) -> None:
    board = spread.parent
    for foundation in range(FOUNDATIONS):
        board.sent[foundation] = state[2] >> 4 * foundation & 15
    for fan in range(FANS):
        board.height[fan] = state[fan // HALF] >> 4 * (fan % HALF) & 15
    board.cells = 0
    for face in range(FACES):
        parked = 0
        if 0 < face & RANK <= KING:
            for copy in range(2):
                parked += (_wait(board, face, copy) > 0) - (_depth(board, spread.spots[face, copy]) >= 0)
        board.parked[face] = parked
        board.cells += parked


@compiled
def _send_home(spread: Record, board: Record, spot: int, foundation: int) -> None:
    if spot == IN_CELL:
        board.parked[_wanted(board, foundation)] -= 1
        board.cells -= 1
    else:
        for cover in range(spot + 1, spot + 1 + _depth(board, spot)):
            board.parked[spread.face[cover]] += 1
            board.cells += 1
        board.height[spot >> 3] = (spot & HEIGHT) - 1
    board.sent[foundation] += 1


@compiled
def _safe_spot(spread: Record, board: Record, foundation: int) -> int:
    face = _wanted(board, foundation)
    if board.parked[face] == 2 or (board.parked[face] and _wait(board, face, ~foundation & 1) <= 0):
        return IN_CELL
    for copy in range(2):
        spot: int = spread.spots[face, copy]
        if _depth(board, spot) == 0 and _is_safe(spread, board, spot, foundation):
            return spot
    return NOWHERE


@compiled
def _settle(spread: Record, board: Record) -> None:
    """Make the engine's safe moves."""
    foundation = idle = 0
    while idle < FOUNDATIONS:
        spot = _safe_spot(spread, board, foundation)
        if spot == NOWHERE:
            foundation, idle = (foundation + 1) % FOUNDATIONS, idle + 1
        else:
            _send_home(spread, board, spot, foundation)
            idle = 0


@compiled
def _due(spread: Record, board: Record, spot: int) -> int:
    """Guess how soon a card in a fan will be wanted, assuming that the shallower twin goes home first."""
    face = spread.face[spot]
    up, down = _wait(board, face, 0), _wait(board, face, 1)
    sooner, later = (up, down) if up < down else (down, up)
    twin = spread.twin[spot]
    is_deeper = (_depth(board, spot) << 8) + spot > (_depth(board, twin) << 8) + twin
    return later if sooner <= 0 or is_deeper else sooner


@compiled
def _record(spread: Record, hops: Array, spot: int, foundation: int) -> None:
    """Add the hop that sends the card on this spot to this foundation."""
    spread.child = spread.parent
    board, hop = spread.child, hops[spread.hops]
    spread.hops += 1
    hop.cards, hop.target = _wanted(board, foundation) << 8 | spot, foundation
    hop.cost = 0 if spot == IN_CELL else _depth(board, spot)
    _send_home(spread, board, spot, foundation)
    _settle(spread, board)

    hop.state[0] = hop.state[1] = hop.state[2] = 0
    left = score = 0
    for fan in range(FANS):
        hop.state[fan // HALF] |= board.height[fan] << 4 * (fan % HALF)
        left += board.height[fan]
        soonest = KING
        for place in range(8 * fan + 1, 8 * fan + 1 + board.height[fan]):
            due = _due(spread, board, place)
            if due > soonest:
                score += PER_BLOCKER + PER_TURN_LATE * (due - soonest)
            else:
                soonest = due
    for index in range(FOUNDATIONS):
        hop.state[2] |= board.sent[index] << 4 * index
    for face in range(FACES):
        if board.parked[face]:
            up, down = _wait(board, face, 0), _wait(board, face, 1)
            score += up if down <= 0 or 0 < up < down else down  # how long the card must wait in its cell
    hop.left, hop.bound, hop.kind, hop.stage = left, 0, hop.state[2], left
    hop.score = score + PER_CARD * left + (PER_CELL + board.cells) * board.cells


@entry_point(EXPAND)
def _expand(memory: Array, state: State, budget: int, hops: Array) -> int:
    spread = memory.view(SPREAD)[0]
    spread.hops = 0
    _unpack(spread, state)
    board = spread.parent
    for foundation in range(FOUNDATIONS):
        face = _wanted(board, foundation)
        if board.parked[face]:
            _record(spread, hops, IN_CELL, foundation)
        for copy in range(2):
            spot = spread.spots[face, copy]
            if 0 <= _depth(board, spot) <= CELLS - board.cells:
                _record(spread, hops, spot, foundation)
    return int(spread.hops)


def _face(card: Card) -> int:
    return card.suit << 4 | card.rank


class FansSpace(Space):
    expand = _expand
    most_hops = 2 * FOUNDATIONS

    def __init__(self, rules: Fans, position: Position) -> None:
        self._rules, self._position = rules, position
        spreads = np.zeros(1, SPREAD)
        self.memory, spread = spreads.view(np.uint8), spreads[0]
        spread["spots"] = spread["twin"] = IN_CELL
        self.start = np.zeros(WORDS, np.int64)
        for fan, cards in enumerate(position.piles):
            self.start[fan // HALF] |= len(cards) << 4 * (fan % HALF)
            for spot, face in enumerate(map(_face, cards), 8 * fan + 1):
                twin = spread["spots"][face, 0]
                spread["spots"][face] = spot, twin
                spread["face"][spot], spread["twin"][spot], spread["twin"][twin] = face, twin, spot
        for suit in SUITS:
            # A suit that the game leaves out counts as all home.
            up, down = (position.up[suit], position.down[suit]) if suit in rules.suits else (KING, KING)
            self.start[2] |= (up | down << 4) << 8 * suit

    def write(self, hops: list[Record]) -> Line:
        plan = [(_copy_sent(hop), DOWN if hop["target"] & 1 else UP) for hop in hops]
        return write_plan(self._rules, self._position, plan)


def _copy_sent(hop: Record) -> Copy:
    face, spot = divmod(int(hop["cards"]), 1 << 8)
    return Copy(Card(face & RANK, face >> 4), RESERVE if spot == IN_CELL else (spot >> 3) + 1, spot & HEIGHT)
