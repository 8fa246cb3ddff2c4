from collections.abc import Iterable
from typing import NamedTuple

from engine.rules.cards import KING, Card
from engine.rules.moves import DOWN, RESERVE, UP, Move, is_pile

Pile = tuple[Card, ...]


class Position(NamedTuple):
    piles: tuple[Pile, ...]  # each pile is listed from bottom to top
    reserve: Pile  # in a game with cells, these are their cards in order of arrival
    up: tuple[int, ...] = (0, 0, 0, 0)  # by suit, the number of cards on the foundation that rises from the ace
    down: tuple[int, ...] = (0, 0, 0, 0)  # likewise for the one that falls from the king, in games that have it

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.piles)) + len(self.reserve)

    def pile(self, number: int) -> Pile:
        return self.piles[number - 1]

    def next_rank(self, suit: int, foundation: int) -> int:
        """Returns the rank that a foundation takes next. For a full foundation it lies past the end of the suit."""
        return self.up[suit] + 1 if foundation == UP else KING - self.down[suit]

    def holds(self, card: Card, foundation: int) -> bool:
        """Tells whether the card is on that foundation already."""
        next_rank = self.next_rank(card.suit, foundation)
        return card.rank < next_rank if foundation == UP else card.rank > next_rank

    def landing_card(self, move: Move) -> Card | None:
        """Returns the card on a pile or foundation that the move would cover, if there is one."""
        rank, suit = move.card
        if move.target == UP:
            return Card(rank - 1, suit) if self.up[suit] else None
        if move.target == DOWN:
            return Card(rank + 1, suit) if self.down[suit] else None
        return self.pile(move.target)[-1] if is_pile(move.target) and self.pile(move.target) else None

    def after(self, moves: Iterable[Move]) -> "Position":
        """Plays moves that are known to be legal. Use `Rules.replay` for moves that need checking."""
        if not moves:
            return self
        places, up, down = [self.reserve, *self.piles], self.up, self.down
        for card, source, target in moves:
            cards = places[source]
            if source == RESERVE:
                at = cards.index(card)
                lifted, places[source] = cards[at : at + 1], cards[:at] + cards[at + 1 :]
            else:
                at = -1 if cards[-1] == card else cards.index(card)  # try the top first, as a twin may lie deeper
                lifted, places[source] = cards[at:], cards[:at]
            if target == UP:
                up = _raised(up, card.suit)
            elif target == DOWN:
                down = _raised(down, card.suit)
            else:
                places[target] += lifted
        return Position(tuple(places[1:]), places[RESERVE], up, down)


def _raised(foundations: tuple[int, ...], suit: int) -> tuple[int, ...]:
    heights = list(foundations)
    heights[suit] += 1
    return tuple(heights)
