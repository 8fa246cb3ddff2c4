"""A simulated casual player, who shares no code with the solver and looks only one tap ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from engine.rules.base import Rules
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.garden import Garden
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position


@dataclass(frozen=True)
class Result:
    won: bool
    cost: int
    positions: list[Position]  # the position after each tap, undos included


@dataclass(frozen=True)
class Habits:
    patience: int  # the player gives up after this many taps, undos included
    dislike: Callable[[Position, Line], float]  # how bad a tap looks, given the position that it leads to


def play(rules: Rules, deal: int, rng: Random) -> Result:
    """Take the best-looking tap to a new position, undo when there is none, and give up after a number of taps."""
    habits, opening = _HABITS[type(rules)], rules.deal(deal)
    path = [(opening.after(rules.safe_moves(opening)), 0)]
    seen, positions = set(), []
    for _ in range(habits.patience):
        here, cost = path[-1]
        seen.add(_key(here))
        options = [(here.after(tap), tap) for tap in rules.decisions(here)]
        options.sort(key=lambda option: habits.dislike(*option) + rng.random())
        for there, tap in options:
            there = there.after(rules.safe_moves(there))
            if _key(there) not in seen:
                path.append((there, cost + cost_of(tap)))
                break
        else:
            path = path[:-1] or path
        positions.append(path[-1][0])
        if not positions[-1].cards_left:
            return Result(True, path[-1][1], positions)
    return Result(False, path[-1][1], positions)


def _key(position: Position) -> object:
    return frozenset(position.piles), position.up, position.down


def _untidiness(position: Position, tap: Line) -> float:
    # Uncover low cards, clear a pile, and keep the reserve.
    covering = sum(
        card.rank > min(pile[:height]).rank for pile in position.piles for height, card in enumerate(pile) if height
    )
    in_piles = sum(map(len, position.piles))
    return 1.5 * covering + in_piles - 3 * position.piles.count(()) + cost_of(tap) / 2


def _full_cells(position: Position, tap: Line) -> float:
    return len(position.reserve)


def _congestion(position: Position, tap: Line) -> float:
    # Dig for the cards that go home next, build runs, and keep cells and columns free.
    on_wanted = out_of_order = 0
    for column in position.piles:
        for height, card in enumerate(column):
            on_wanted += (len(column) - 1 - height) * (card.rank == position.up[card.suit] + 1)
            out_of_order += height > 0 and card.rank > min(column[:height]).rank
    room = position.piles.count(()) - len(position.reserve)
    return on_wanted + out_of_order + 2 * position.cards_left - 1.5 * room


_HABITS: dict[type[Rules], Habits] = {
    Garden: Habits(300, _untidiness),
    Fans: Habits(70, _full_cells),  # a win with no undo takes about 55 taps
    FreeCell: Habits(150, _congestion),
}
