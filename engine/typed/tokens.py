"""The parts that a typed move is made of, and the English words for them."""

import re
import unicodedata
from enum import Flag, auto
from typing import NamedTuple

from engine.pasted import tidied
from engine.rules.cards import Card
from engine.rules.moves import DOWN, RESERVE, UP

ANY_FOUNDATION, ANY_EMPTY_PLACE = -10, -11  # these stand where a place's number would


class Kind(Flag):
    CARD = auto()
    NUMBER = auto()
    RESERVE = auto()
    HOME = auto()
    DIRECTION = auto()
    EMPTY = auto()
    PARK = auto()
    FROM = auto()
    TO = auto()
    THROUGH = auto()
    DIG = auto()
    THEN = auto()
    PLACE = NUMBER | RESERVE


class Token(NamedTuple):
    kind: Kind
    number: int | None = None  # a place, or a count
    card: Card | None = None


# Text is read by replacing words with their meanings, so a piece of it is either a word that has not been understood
# yet or the meaning of one or more words. A meaning is never read again.
Meaning = tuple[Token, ...]
Piece = str | Meaning

_SYNONYMS: dict[Meaning, str] = {
    (Token(Kind.NUMBER, 1),): "one",
    (Token(Kind.RESERVE, RESERVE),): "r reserve cell cells freecell",
    (Token(Kind.HOME, ANY_FOUNDATION),): "home foundation foundations f",
    (Token(Kind.DIRECTION, UP),): "up ↑ ⬆",
    (Token(Kind.DIRECTION, DOWN),): "down ↓ ⬇",
    (Token(Kind.EMPTY, ANY_EMPTY_PLACE),): "empty space gap",
    (Token(Kind.PARK, RESERVE),): "park",
    (Token(Kind.FROM),): "from",
    (Token(Kind.TO),): "to on onto in into > → ➡ ⇒",
    (Token(Kind.THROUGH),): "through thru",
    (Token(Kind.DIG),): "+ dig parking parks cost costs",
    (Token(Kind.THEN),): ", ; then and",
    (): "💡 bulb hint please move play put send goes going a an the of free top card cards run pile fan column bed",
}
ENGLISH_WORDS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
ENGLISH_WORDS |= {str(number): (Token(Kind.NUMBER, number),) for number in range(1, 100)}

_WORD = re.compile(
    r"""
    (?:10|[2-9atjqk]) (?:[♣♠♥♦] | [cshd](?![^\W\d]))  # a card's code: 7h, q♠
    | [♣♠♥♦cshd] (?:10|[2-9]) (?!\d)                  # the same with the suit first: ♥7
    | \d+
    | [^\W\d]+                                        # letters
    | [^\s\-–—=.!·()\[\]\#]                           # any symbol but those that mean nothing
    """,
    re.VERBOSE,
)
_SUIT_SHAPES = str.maketrans("♧♤♡♢❤", "♣♠♥♦♥")


def words_of(text: str) -> list[str]:
    """Splits text into words, numbers and symbols, in lower case and without accents."""
    text = tidied(unicodedata.normalize("NFKC", text)).replace("\n", ",").translate(_SUIT_SHAPES)
    return _WORD.findall(re.sub(r"(?<=\S)\.{2,}(?=\w)", " through ", text))  # NFKC turns an ellipsis into three stops
