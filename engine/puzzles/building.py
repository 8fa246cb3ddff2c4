"""Holds what the puzzles share of the games in which cards are built down on piles."""

from engine.puzzles.family import PuzzleFamily
from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Theme
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.moves import RESERVE, Line, Move, is_pile
from engine.rules.position import Pile, Position

PER_FLAW = 3  # a tap's appeal is divided by this for each flaw


class BuildingPuzzles(PuzzleFamily):
    def appeal(self, position: Position, tap: Line) -> float:
        card, source, target = move = tap[0]
        if move.goes_home:
            return 1
        flaws = 1 + (harm(card, position.pile(target)) if position.landing_card(move) else 1)
        if source == RESERVE:
            flaws += 1
        else:
            left = position.after(tap).pile(source)
            flaws -= harm(card, left) if left else 1
        return float(PER_FLAW**-flaws)

    def own_themes(self, rules: Rules, forks: list[Fork]) -> dict[Theme, bool]:
        paid = paid_moves(forks)
        return {
            Theme.DETOUR: len({move.card for _, move in paid}) < len(paid),
            Theme.RUN: any(cards_moved(fork.position, move) > 1 for fork, move in paid),
        }


def paid_moves(forks: list[Fork]) -> list[tuple[Fork, Move]]:
    """List the moves of a puzzle's line that do not go home, each with the fork at which it is played."""
    return [(fork, fork.tap[0]) for fork in forks if not fork.tap[0].goes_home]


def cards_moved(position: Position, move: Move) -> int:
    return position.pile(move.source)[::-1].index(move.card) + 1 if is_pile(move.source) else 1


def uses_a_cleared_pile(start: Position, here: Position, move: Move) -> bool:
    """Return whether a move goes to a pile that had cards at the start, and has none here."""
    return is_pile(move.target) and bool(start.pile(move.target)) and not here.pile(move.target)


def harm(card: Card, beneath: Pile) -> int:
    """Return 2 if the card covers a lower card of its own suit, 1 if it covers one of another suit, and else 0."""
    lower_suits = {under.suit for under in beneath if under.rank < card.rank}
    return 2 if card.suit in lower_suits else min(1, len(lower_suits))
