"""Reading what a page sends. Whatever is not exactly as described here is unreadable."""

import re
from typing import Any, NamedTuple

import orjson

from engine.rules.cards import Card
from engine.rules.catalogue import GAMES
from engine.rules.moves import Move, parse_place
from language import Language, language_for
from play.offers import Act, Drag, Offer

LARGEST = 512  # bytes
# A page has no leaderboard or line to type in, and its review holds both replays.
ACTS = set(Act) - {Act.LEADERBOARD, Act.TYPE, Act.REPLAY, Act.PAR_LINE}
_PLACE = "(?:[1-9][0-9]?|r)"
_MOVE = re.compile(rf"([A2-9TJQK][CSHD]-{_PLACE})-(?:({_PLACE})|(up|down)[CSHD])")


class Unreadable(Exception):
    """It never quotes the message, which may hold a link's secret."""


class Hello(NamedTuple):
    secret: str
    game: int | None  # if the player has gone on from the link's own
    language: Language  # that the page is in, for saying what is wrong with its link


def read_hello(text: object) -> Hello:
    fields = _fields(text, {"secret": str}, {"game": int, "language": str})
    return Hello(fields["secret"], fields.get("game"), language_for(fields.get("language", "")))


def read_request(text: object) -> Offer:
    optional = {"move": str, "depth": int, "turns": int, "number": int, "rules": str, "confirmed": bool}
    fields = _fields(text, {"action": str, "revision": int}, optional)
    act, rules = fields["action"], fields.get("rules")
    if act not in ACTS or ("move" in fields) != (act == Act.MOVE) or rules not in (None, *GAMES):
        raise Unreadable
    move = Drag(_move(fields["move"]), fields.get("depth", 0)) if "move" in fields else ()
    plain = {name: fields[name] for name in ("turns", "number", "confirmed", "revision") if name in fields}
    return Offer(Act(act), move, rules=GAMES.get(rules or ""), **plain)


def request_for(offer: Offer) -> dict[str, object]:
    """What a page sends to take it up."""
    fields = {"turns": offer.turns, "number": offer.number, "confirmed": offer.confirmed}
    request: dict[str, object] = {"action": offer.act} | {name: value for name, value in fields.items() if value}
    if offer.rules:
        request["rules"] = offer.rules.id
    if offer.revision is not None:
        request["revision"] = offer.revision
    return request


def _move(text: str) -> Move:
    """A card goes to its own suit's foundation, whichever of that row it was dropped on."""
    if not (found := _MOVE.fullmatch(text)):
        raise Unreadable
    # Not cached as the engine's own moves are, since a page can make up far more than exist.
    card, source = found[1].split("-")
    return Move(Card.parse(card), parse_place(source), parse_place(found[2] or found[3]))


def _fields(text: object, required: dict[str, type], optional: dict[str, type]) -> dict[str, Any]:
    try:
        fields = orjson.loads(text) if isinstance(text, str) and len(text) <= LARGEST else None
    except orjson.JSONDecodeError:
        raise Unreadable from None
    if not isinstance(fields, dict) or not required.keys() <= fields.keys():
        raise Unreadable
    kinds = required | optional
    for name, value in fields.items():
        if type(value) is not kinds.get(name) or (type(value) is int and not 0 <= value < 2**53):
            raise Unreadable
    return fields
