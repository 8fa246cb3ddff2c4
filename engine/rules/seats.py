"""A position does not say which cell holds which card, since it makes no difference. Players still see one."""

from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import RESERVE, Line

Seats = tuple[Card | None, ...]  # the card in each cell, or each place of the reserve, from left to right


def seats_of(game: Game) -> Seats:
    return seats_after(first_seats(game.rules, game.deal), game.moves)


def first_seats(rules: Rules, deal: int) -> Seats:
    dealt = sorted(rules.deal(deal).reserve)
    return (*dealt, *[None] * (rules.reserve_size - len(dealt)))


def seats_after(seats: Seats, moves: Line) -> Seats:
    """Says which card lies in each seat. A parked card takes the first free one, and keeps it until it leaves."""
    seated = list(seats)
    for card, source, target in moves:
        if source == RESERVE:
            seated[seated.index(card)] = None
        elif target == RESERVE:
            seated[seated.index(None)] = card
    return tuple(seated)
