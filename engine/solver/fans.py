"""Buffalo Bill and Little Billie, packed.

A state is the fans' heights in two words and the foundations' in the third; the cells follow from them.
A step is one of the engine's decisions: dig to a copy of a wanted card and send it home.
"""

import numpy as np

from engine.cards import KING, Card
from engine.fans import CELLS
from engine.moves import DOWN, RESERVE, UP
from engine.position import Position
from engine.solver.puzzle import EXPAND, Array, Playable, Record, State, compiled, entry_point
from engine.solver.taps import Taps

FANS, FOUNDATIONS, FACES, RANK = 26, 8, 64, 15
HALF = FANS // 2
# A face is 16 * suit + rank. A spot is 8 * fan + height from 1, and cards that start in cells are in a last, empty fan.
HEIGHT = 7
IN_CELL = 8 * FANS + 1
SPOTS = IN_CELL + 1
NOWHERE = 0
PER_BLOCKER, PER_TURN_LATE, PER_CARD, PER_CELL = 6, 2, 3, 4  # the score

BOARD = np.dtype(
    [
        ("height", "i1", FANS + 1),
        ("sent", "i1", FOUNDATIONS),  # 2 * suit rises and 2 * suit + 1 falls
        ("cells", "i4"),
        ("parked", "i1", FACES),
    ],
    align=True,
)
TABLE = np.dtype(
    [
        ("parent", BOARD),
        ("child", BOARD),
        ("steps", "i8"),
        ("face", "i2", SPOTS),
        ("twin", "i2", SPOTS),
        ("spots", "i2", (FACES, 2)),
    ],
    align=True,
)


@compiled
def _wanted(board: Record, foundation: int) -> int:
    """The face that a foundation takes next. Once it is full, one that no card has."""
    sent: int = board.sent[foundation]
    return (foundation >> 1 << 4) + (KING - sent if foundation & 1 else sent + 1)


@compiled
def _wait(board: Record, face: int, direction: int) -> int:
    """How many cards a foundation needs up to this one. Not positive if it has it."""
    sent: int = board.sent[(face >> 4 << 1) + direction]
    return (KING + 1 - (face & RANK) if direction else face & RANK) - sent


@compiled
def _depth(board: Record, spot: int) -> int:
    """How many cards lie on a spot. Negative if its card has left the fan."""
    height: int = board.height[spot >> 3]
    return height - (spot & HEIGHT)


@compiled
def _is_safe(table: Record, board: Record, spot: int, foundation: int) -> bool:
    """For a wanted card in a fan, once it is uncovered."""
    return bool(_wait(board, table.face[spot], ~foundation & 1) <= 0 or table.twin[spot] == spot - 1)


@compiled
def _unpack(table: Record, state: State) -> None:
    board = table.parent
    for foundation in range(FOUNDATIONS):
        board.sent[foundation] = state[2] >> 4 * foundation & 15
    for fan in range(FANS):
        board.height[fan] = state[fan // HALF] >> 4 * (fan % HALF) & 15
    board.cells = 0
    for face in range(FACES):
        parked = 0
        if 0 < face & RANK <= KING:
            for copy in range(2):
                parked += (_wait(board, face, copy) > 0) - (_depth(board, table.spots[face, copy]) >= 0)
        board.parked[face] = parked
        board.cells += parked


@compiled
def _send_home(table: Record, board: Record, spot: int, foundation: int) -> None:
    if spot == IN_CELL:
        board.parked[_wanted(board, foundation)] -= 1
        board.cells -= 1
    else:
        for cover in range(spot + 1, spot + 1 + _depth(board, spot)):
            board.parked[table.face[cover]] += 1
            board.cells += 1
        board.height[spot >> 3] = (spot & HEIGHT) - 1
    board.sent[foundation] += 1


@compiled
def _safe_spot(table: Record, board: Record, foundation: int) -> int:
    face = _wanted(board, foundation)
    if board.parked[face] == 2 or (board.parked[face] and _wait(board, face, ~foundation & 1) <= 0):
        return IN_CELL
    for copy in range(2):
        spot: int = table.spots[face, copy]
        if _depth(board, spot) == 0 and _is_safe(table, board, spot, foundation):
            return spot
    return NOWHERE


@compiled
def _settle(table: Record, board: Record) -> None:
    """Make the engine's safe moves."""
    foundation = idle = 0
    while idle < FOUNDATIONS:
        spot = _safe_spot(table, board, foundation)
        if spot == NOWHERE:
            foundation, idle = (foundation + 1) % FOUNDATIONS, idle + 1
        else:
            _send_home(table, board, spot, foundation)
            idle = 0


@compiled
def _due(table: Record, board: Record, spot: int) -> int:
    """A guess at when a card in a fan will be wanted. The shallower twin takes the earlier turn."""
    face = table.face[spot]
    up, down = _wait(board, face, 0), _wait(board, face, 1)
    sooner, later = (up, down) if up < down else (down, up)
    twin = table.twin[spot]
    is_deeper = (_depth(board, spot) << 8) + spot > (_depth(board, twin) << 8) + twin
    return later if sooner <= 0 or is_deeper else sooner


@compiled
def _record(table: Record, steps: Array, spot: int, foundation: int) -> None:
    """Add the step that sends the card on this spot to this foundation."""
    table.child = table.parent
    board, step = table.child, steps[table.steps]
    table.steps += 1
    step.cards, step.target = _wanted(board, foundation) << 8 | spot, foundation
    step.cost = 0 if spot == IN_CELL else _depth(board, spot)
    _send_home(table, board, spot, foundation)
    _settle(table, board)

    step.state[0] = step.state[1] = step.state[2] = 0
    left = score = 0
    for fan in range(FANS):
        step.state[fan // HALF] |= board.height[fan] << 4 * (fan % HALF)
        left += board.height[fan]
        soonest = KING
        for place in range(8 * fan + 1, 8 * fan + 1 + board.height[fan]):
            due = _due(table, board, place)
            if due > soonest:
                score += PER_BLOCKER + PER_TURN_LATE * (due - soonest)
            else:
                soonest = due
    for index in range(FOUNDATIONS):
        step.state[2] |= board.sent[index] << 4 * index
    for face in range(FACES):
        if board.parked[face]:
            up, down = _wait(board, face, 0), _wait(board, face, 1)
            score += up if down <= 0 or 0 < up < down else down  # its wait in the cell
    step.left, step.bound, step.kind = left, 0, step.state[2]
    step.score = score + PER_CARD * left + (PER_CELL + board.cells) * board.cells


@entry_point(EXPAND)
def _expand(memory: Array, state: State, budget: int, steps: Array) -> int:
    table = memory.view(TABLE)[0]
    table.steps = 0
    _unpack(table, state)
    board = table.parent
    for foundation in range(FOUNDATIONS):
        face = _wanted(board, foundation)
        if board.parked[face]:
            _record(table, steps, IN_CELL, foundation)
        for copy in range(2):
            spot = table.spots[face, copy]
            if 0 <= _depth(board, spot) <= CELLS - board.cells:
                _record(table, steps, spot, foundation)
    return int(table.steps)


def _face(card: Card) -> int:
    return card.suit << 4 | card.rank


class FansPuzzle(Playable):
    expand = _expand
    most_steps = 2 * FOUNDATIONS

    def __init__(self, position: Position) -> None:
        tables = np.zeros(1, TABLE)
        self.memory, table = tables.view(np.uint8), tables[0]
        table["spots"] = table["twin"] = IN_CELL
        self.start = np.zeros(3, np.int64)
        for fan, cards in enumerate(position.piles):
            self.start[fan // HALF] |= len(cards) << 4 * (fan % HALF)
            for spot, face in enumerate(map(_face, cards), 8 * fan + 1):
                twin = table["spots"][face, 0]
                table["spots"][face] = spot, twin
                table["face"][spot], table["twin"][spot], table["twin"][twin] = face, twin, spot
        self.start[2] = sum(
            (up | down << 4) << 8 * suit for suit, (up, down) in enumerate(zip(position.up, position.down, strict=True))
        )

    def play(self, step: Record, taps: Taps) -> None:
        face, spot = divmod(int(step["cards"]), 1 << 8)
        fan = RESERVE if spot == IN_CELL else (spot >> 3) + 1
        taps.dig(Card(face & RANK, face >> 4), fan, spot & HEIGHT, DOWN if step["target"] & 1 else UP)
