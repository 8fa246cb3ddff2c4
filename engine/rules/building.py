"""Holds what the games share in which one deck is built down on piles and up on foundations."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from engine.rules.base import Rules
from engine.rules.moves import RESERVE, UP, Line, Move
from engine.rules.position import Pile, Position


@dataclass(frozen=True)
class Building(Rules):
    foundations = (UP,)

    def distinct_moves(self, position: Position) -> list[Move]:
        """Lists the legal moves, but uses only the first empty pile, and never moves a whole pile into it."""
        empty = [number for number, pile in enumerate(position.piles, 1) if not pile]

        def is_distinct(move: Move) -> bool:
            if move.target not in empty:
                return True
            is_whole_pile = move.source != RESERVE and position.pile(move.source)[0] == move.card
            return move.target == empty[0] and not is_whole_pile

        return list(filter(is_distinct, self.legal_moves(position)))

    def empty_place(self, position: Position) -> int | None:
        return next((number for number, pile in enumerate(position.piles, 1) if not pile), None)

    def finish(self, position: Position) -> Line | None:
        if any(map(_blocks_itself, position.piles)):
            return None
        # With one deck a free move never blocks another, so any order will do.
        line: list[Move] = []
        while moves := self.home_moves(position):
            line += moves
            position = position.after(moves)
        return None if position.cards_left else tuple(line)


@lru_cache(maxsize=256)  # a move changes two piles at most
def _blocks_itself(pile: Pile) -> bool:
    """Tells whether any card of a pile covers one that must go home before it."""
    return any(under.suit == over.suit and under.rank < over.rank for under, over in combinations(pile, 2))
