from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from engine.rules.cards import Card

# A place is a pile's number from 1, or one of these. RESERVE stands for the cells too.
RESERVE, UP, DOWN = 0, -1, -2
FOUNDATIONS = (UP, DOWN)
PLACE_CODES = {RESERVE: "r", UP: "up", DOWN: "down"}
_PLACES = {code: place for place, code in PLACE_CODES.items()}


def is_pile(place: int) -> bool:
    return place > RESERVE


def is_foundation(place: int) -> bool:
    return place in FOUNDATIONS


def format_place(place: int) -> str:
    return PLACE_CODES.get(place) or str(place)


def parse_place(code: str) -> int:
    return _PLACES[code] if code in _PLACES else int(code)


class Move(NamedTuple):
    """A card goes from one place to another, with any cards that lie on it."""

    card: Card
    source: int
    target: int

    @property
    def goes_home(self) -> bool:
        return is_foundation(self.target)

    def __str__(self) -> str:
        return _format_move(self)


Line = tuple[Move, ...]


# Both caches are bounded by the moves that exist, and keep loading and saving a long game cheap.
@cache
def _format_move(move: Move) -> str:
    return f"{move.card.code}-{format_place(move.source)}-{format_place(move.target)}"


@cache
def _parse_move(code: str) -> Move:
    card, source, target = code.split("-")
    return Move(Card.parse(card), parse_place(source), parse_place(target))


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(_format_move, moves))


def parse_line(text: str) -> Line:
    """Reads what `format_line` wrote. What people type goes through `engine.typed` instead."""
    return tuple(map(_parse_move, text.split()))


def cost_of(moves: Iterable[Move]) -> int:
    """A move to a foundation is free, and every other move costs 1."""
    return len([move for move in moves if move.target not in FOUNDATIONS])
