"""Pointing at one card in a position. With two decks, a card's face does not say which copy is meant."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.rules.cards import Card
from engine.rules.moves import RESERVE, Move, is_pile
from engine.rules.position import Position


class Spot(NamedTuple):
    """One card in play. Two copies that are both in the cells have the same spot, since either will do."""

    place: int  # a pile's number, or RESERVE
    card: Card
    depth: int  # the number of cards that lie on it, which is 0 in the reserve


def spots_in(position: Position) -> list[Spot]:
    """Lists every card that is not home yet, with each pile from its top card down."""
    spots = [Spot(RESERVE, card, 0) for card in position.reserve]
    for number, pile in enumerate(position.piles, 1):
        spots += [Spot(number, card, depth) for depth, card in enumerate(reversed(pile))]
    return spots


def picked_up(position: Position, move: Move) -> Spot:
    """Finds the card that a legal move picks up."""
    depth = position.pile(move.source)[::-1].index(move.card) if is_pile(move.source) else 0
    return Spot(move.source, move.card, depth)


def follow(spot: Spot, position: Position, moves: Iterable[Move]) -> Spot | None:
    """Finds where a card lies after the moves. Returns None if it has gone home."""
    for move in moves:
        lifted = picked_up(position, move)
        is_lifted = spot == lifted or (is_pile(spot.place) and spot.place == lifted.place and spot.depth < lifted.depth)
        if is_lifted and move.goes_home:
            return None
        if is_lifted:
            spot = spot._replace(place=move.target)
        elif is_pile(spot.place) and spot.place in (move.source, move.target):
            cards = lifted.depth + 1
            spot = spot._replace(depth=spot.depth + (cards if spot.place == move.target else -cards))
        position = position.after([move])
    return spot
