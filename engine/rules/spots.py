"""Points at one card in a position. With two decks, a card's face does not say which copy is meant."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from engine.rules.cards import Card
from engine.rules.moves import RESERVE, Line, Move, is_foundation, is_pile
from engine.rules.position import Position


class Spot(NamedTuple):
    """One card in play. Two copies that are both in the cells have the same spot, since either will do."""

    place: int  # a pile's number, or RESERVE
    card: Card
    depth: int  # the number of cards that lie on it, which is 0 in the reserve


class Step(NamedTuple):
    """One move of a line. Each card is known by the spot that it had before the line began."""

    spot: Spot
    source: int
    target: int
    onto: Spot | None  # the card that it lands on in a pile
    carried: tuple[Spot, ...]  # the cards that go along on top of it


class Trace(NamedTuple):
    steps: list[Step]
    origins: dict[Spot, Spot]  # by each card's spot after the line, the spot that it had before


def spots_in(position: Position) -> list[Spot]:
    """Lists every card that is not home yet."""
    return list(chain.from_iterable(_by_place(position)))


def picked_up(position: Position, move: Move) -> Spot:
    """Finds the card that a legal move picks up."""
    depth = position.pile(move.source)[::-1].index(move.card) if is_pile(move.source) else 0
    return Spot(move.source, move.card, depth)


def trace(position: Position, line: Line) -> Trace:
    """Follows each card through a legal line."""
    places, steps = _by_place(position), []
    for card, source, target in line:
        spots = places[source]
        copies = [at for at, spot in enumerate(spots) if spot.card == card]
        start, end = (copies[-1], len(spots)) if is_pile(source) else (copies[0], copies[0] + 1)
        lifted, spots[start:end] = spots[start:end], []
        onto = places[target][-1] if is_pile(target) and places[target] else None
        steps.append(Step(lifted[0], source, target, onto, tuple(lifted[1:])))
        if not is_foundation(target):
            places[target] += lifted
    return Trace(steps, dict(zip(spots_in(position.after(line)), chain.from_iterable(places), strict=True)))


def follow(spots: Iterable[Spot], position: Position, line: Line) -> tuple[Spot, ...]:
    """Finds where some cards lie after a line, and leaves out those that have gone home."""
    now = {origin: spot for spot, origin in trace(position, line).origins.items()}
    return tuple(now[spot] for spot in spots if spot in now)


def _by_place(position: Position) -> list[list[Spot]]:
    """Lists the reserve, and then each pile from bottom to top."""
    places = [[Spot(RESERVE, card, 0) for card in position.reserve]]
    for number, pile in enumerate(position.piles, 1):
        places.append([Spot(number, card, len(pile) - height) for height, card in enumerate(pile, 1)])
    return places
