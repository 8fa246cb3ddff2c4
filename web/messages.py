"""Reads what a page sends. Anything that is not exactly as described here is unreadable."""

import re
from typing import Any, NamedTuple

import orjson

from engine.rules.cards import Card
from engine.rules.catalogue import GAMES
from engine.rules.moves import Move, parse_place
from language import Language, language_for
from play.offers import Act, Drag, Offer

LARGEST = 512  # bytes
# A page cannot post in a server, show a leaderboard or take typed moves. Its review already holds both replays.
_POSTING = {Act.SHARE, Act.CHALLENGE, Act.REMATCH}
ACTS = set(Act) - _POSTING - {Act.LEADERBOARD, Act.STANDINGS, Act.TYPE, Act.REPLAY, Act.PAR_LINE}
_PLACE = "(?:[1-9][0-9]?|r)"
_MOVE = re.compile(rf"([A2-9TJQK][CSHD]-{_PLACE})-(?:({_PLACE})|(up|down)[CSHD])")


class Unreadable(Exception):
    """This error never quotes the message, because the message may hold a link's secret."""


class Hello(NamedTuple):
    secret: str
    game: int | None  # The page names its game, since the player may have gone on from the link's game.
    language: Language  # A link that does not work is refused in this language.


def read_hello(text: object) -> Hello:
    fields = _fields(text, {"secret": str}, {"game": int, "language": str})
    return Hello(fields["secret"], fields.get("game"), language_for(fields.get("language", "")))


def read_request(text: object) -> Offer:
    optional = {"move": str, "depth": int, "turns": int, "number": int, "rules": str, "deal": str, "confirmed": bool}
    fields = _fields(text, {"action": str, "revision": int}, optional)
    act, rules = fields["action"], fields.get("rules")
    if act not in ACTS or ("move" in fields) != (act == Act.MOVE) or rules not in (None, *GAMES):
        raise Unreadable
    move = Drag(_move(fields["move"]), fields.get("depth", 0)) if "move" in fields else ()
    plain = {name: fields[name] for name in ("turns", "number", "confirmed", "revision") if name in fields}
    return Offer(Act(act), move, fields.get("deal", ""), rules=GAMES.get(rules or ""), **plain)


def request_for(offer: Offer) -> dict[str, object]:
    """Writes the request that a page sends to accept an offer."""
    fields = {"turns": offer.turns, "number": offer.number, "confirmed": offer.confirmed}
    request: dict[str, object] = {"action": offer.act} | {name: value for name, value in fields.items() if value}
    if offer.rules:
        request["rules"] = offer.rules.id
    if offer.revision is not None:
        request["revision"] = offer.revision
    return request


def _move(text: str) -> Move:
    """Reads a move. A foundation's suit is ignored, because a card always goes to the one of its own suit."""
    if not (found := _MOVE.fullmatch(text)):
        raise Unreadable
    # The engine's parser caches every move, so it is not used here: a page can make up far more moves than exist.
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
