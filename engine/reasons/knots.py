"""A knot is one or two cards that can never go home from where they lie. It takes a paid move to undo one."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.moves import UP
from engine.rules.position import Position


class Knot(NamedTuple):
    """One card covers a card that it waits for, or two cards each cover a card that the other waits for."""

    covers: tuple[Card, ...]
    covered: tuple[Card, ...]  # the card under each of the covers, in the same order


def knots(rules: Rules, position: Position) -> list[Knot]:
    """Lists the knots, with those of one card first. A card with a twin in play is in none, as it has two ways."""
    copies = Counter(card for pile in (*position.piles, position.reserve) for card in pile)
    beneath = {
        card: [under for under in reversed(pile[:height]) if copies[under] == pile[:height].count(under)]
        for pile in position.piles
        for height, card in enumerate(pile)
        if height and copies[card] == 1
    }
    awaited = {card: _awaited(rules, position, card) for card in beneath}

    def withheld(cover: Card, waiter: Card) -> Card | None:
        return next(filter(awaited[waiter].__contains__, beneath[cover]), None)

    found = [Knot((card,), (under,)) for card in beneath if (under := withheld(card, card))]
    others = [card for card in beneath if not withheld(card, card)]
    for one, other in combinations(others, 2):
        if (first := withheld(one, other)) and (second := withheld(other, one)):
            found.append(Knot((one, other), (first, second)))
    return found


def _awaited(rules: Rules, position: Position, card: Card) -> set[Card]:
    """Lists the cards that must go home before the last copy of this card can."""
    foundation = next(home for home in rules.foundations if not position.holds(card, home))
    ranks = range(position.next_rank(card.suit, foundation), card.rank, 1 if foundation == UP else -1)
    return {Card(rank, card.suit) for rank in ranks}
