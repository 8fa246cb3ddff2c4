"""The puzzles of FreeCell."""

from engine.puzzles.building import BuildingPuzzles, cards_moved, harm, paid_moves, uses_a_cleared_pile
from engine.puzzles.family import Features
from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Theme
from engine.rules.base import Rules
from engine.rules.freecell import FreeCell
from engine.rules.moves import RESERVE, UP, Move, is_pile
from engine.rules.position import Position


class FreeCellPuzzles(BuildingPuzzles):
    weights = Features(base=434, target=47, taps=-44, guesswork=45, first_doubts=267)

    def own_themes(self, rules: Rules, forks: list[Fork]) -> dict[Theme, bool]:
        assert isinstance(rules, FreeCell)
        start, paid = forks[0].position, paid_moves(forks)
        return super().own_themes(rules, forks) | {
            Theme.FREE_A_CELL: any(move.source == RESERVE for _, move in paid),
            Theme.ROOM_FOR_A_RUN: any(cards_moved(fork.position, move) > rules.capacity(start) for fork, move in paid),
            Theme.SAVE_A_CELL: any((move._replace(target=RESERVE),) in fork.missing for fork, move in paid),
            Theme.EMPTY_COLUMN: any(
                uses_a_cleared_pile(start, fork.position, move) and _has_no_other_place(fork, move)
                for fork, move in paid
            ),
            Theme.PARKING: any(
                move.target == RESERVE and any(_parks_a_cover(fork.position, miss) for (miss,) in fork.missing)
                for fork, move in paid
            ),
        }

    def plays_itself(self, forks: list[Fork]) -> bool:
        # Near the end there is often so much room that any card which lies on a lower one can simply be set aside.
        return not any(_is_tempting(fork.position, miss) for fork in forks for (miss,) in fork.missing)


def _has_no_other_place(fork: Fork, move: Move) -> bool:
    return [tap for tap in fork.keeping if tap[0].card == move.card] == [(move,)]


def _parks_a_cover(position: Position, move: Move) -> bool:
    return move.target == RESERVE and _is_tempting(position, move)


def _is_tempting(position: Position, move: Move) -> bool:
    """Return whether a move goes home, or takes a card that cannot go home off a lower one and to a better place."""
    if move.source == RESERVE or move.card.rank == position.next_rank(move.card.suit, UP):
        return move.goes_home
    new_harm = harm(move.card, position.pile(move.target)) if is_pile(move.target) else 0
    return harm(move.card, position.after([move]).pile(move.source)) > new_harm
