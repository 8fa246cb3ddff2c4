"""Writes cards, places and moves in the JSON that the page reads."""

from functools import cache
from typing import Any

from engine.rules.base import Rules
from engine.rules.cards import ACE, DECK, KING, RANK_FACES, SUIT_LETTERS, SUIT_NAMES, Card
from engine.rules.game import Game
from engine.rules.moves import PLACE_CODES, RESERVE, UP, Line, Move, cost_of, format_place
from engine.rules.position import Position
from engine.rules.seats import Seats
from engine.rules.spots import Spot
from language import per_language
from play.game import table
from play.game.table import Destinations
from render.garden.faces import JACK
from render.table import words
from render.table.art import LOOKS

Json = dict[str, Any]
_CODES = {card: card.code for card in DECK}


@per_language(64)
def furniture(rules: Rules, puzzle_start: Position | None = None) -> Json:
    """Describes a game's places, cards and rules. A puzzle leaves out fans that are empty, so its cards are larger."""
    look, dealt = LOOKS[type(rules)], len(rules.deal(1).pile(1))
    homes = [
        {
            "id": _home_id(foundation, suit),
            "kind": "home",
            "name": look.homes[foundation](suit=words.SUITS[suit]()),
            "suit": SUIT_NAMES[suit],
            "label": RANK_FACES[(ACE if foundation == UP else KING) - 1],
            "way": PLACE_CODES[foundation] if len(rules.foundations) > 1 else None,
        }
        for foundation in rules.foundations
        for suit in rules.suits
    ]
    tray = {"id": format_place(RESERVE), "kind": "tray", "name": look.tray()}
    stacks = [
        {"id": format_place(number), "kind": "stack", "name": look.stack(number=number)}
        for number in range(1, rules.pile_count + 1)
        if not puzzle_start or puzzle_start.pile(number) or look.refills_stacks
    ]
    return {
        "family": look.name,
        "places": [*homes, tray, *stacks],
        "traySize": rules.reserve_size,
        "trayLeads": look.tray_leads,
        "stackRoom": round(dealt * look.growth),
        "faces": {card.code: _face(card) for card in rules.pack},
        "rules": words.rules_of(rules),
    }


def places(rules: Rules, position: Position) -> dict[str, str]:
    """Lists the cards in each place from the bottom up, as one string of their codes."""
    piles = enumerate((tuple(sorted(position.reserve)), *position.piles))
    found = {format_place(number): "".join([_CODES[card] for card in pile]) for number, pile in piles if pile}
    for foundation in rules.foundations:
        for suit, count in enumerate(position.up if foundation == UP else position.down):
            if count:
                found[_home_id(foundation, suit)] = _home_codes(foundation, suit, count)
    return found


def seats(seated: Seats) -> str:
    return "".join([_CODES[card] if card else "--" for card in seated])


def reaches(game: Game) -> Json:
    return {spot_id(spot): _reach(reach) for spot, reach in table.reaches(game).items()}


def _reach(reach: Destinations) -> list[str | int]:
    """Gives the places that a card can reach, 1 if a tap sends it to the first, and the moves of any dig."""
    lines = sorted(reach.lines, key=lambda line: line != reach.usual)
    targets, dig = " ".join([target_id(line[-1]) for line in lines]), cost_of(lines[0][:-1])
    return [targets, int(bool(reach.usual)), *([dig] if dig else [])]


def transfers(line: Line) -> list[tuple[str, str, str]]:
    return [(_CODES[move.card], format_place(move.source), target_id(move)) for move in line]


def spot_id(spot: Spot) -> str:
    return f"{_CODES[spot.card]}-{format_place(spot.place)}-{spot.depth}"


def target_id(move: Move) -> str:
    return _home_id(move.target, move.card.suit) if move.goes_home else format_place(move.target)


@cache
def _home_id(foundation: int, suit: int) -> str:
    return PLACE_CODES[foundation] + SUIT_LETTERS[suit]


@cache
def _home_codes(foundation: int, suit: int, count: int) -> str:
    return "".join(Card(ACE + n if foundation == UP else KING - n, suit).code for n in range(count))


def _face(card: Card) -> Json:
    return {
        "rank": RANK_FACES[card.rank - 1],
        "suit": SUIT_NAMES[card.suit],
        "name": card.name,
        "court": card.rank >= JACK,
    }
