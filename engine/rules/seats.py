"""A position does not say which cell holds which card, since it makes no difference. Players still see one."""

from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import RESERVE

Seats = tuple[Card | None, ...]  # the card in each cell, or each place of the reserve, from left to right


def seats_of(game: Game) -> Seats:
    """Says which card lies in each seat. A parked card takes the first free one, and keeps it until it leaves."""
    dealt = sorted(game.rules.deal(game.deal).reserve)
    seated: list[Card | None] = [*dealt, *[None] * (game.rules.reserve_size - len(dealt))]
    for card, source, target in game.moves:
        if source == RESERVE:
            seated[seated.index(card)] = None
        elif target == RESERVE:
            seated[seated.index(None)] = card
    return tuple(seated)
