"""Reading moves as people write them: `7h 8s`, `10♥ home`, `3 4`, `7H-3-5`, `A♠↑ dig 1`, `5♥…7♥ home`, `park qc`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.errors import UnreadableMove
from engine.pasted import tidied
from engine.rules.base import is_sweep
from engine.rules.cards import HEARTS, RANK_FACES, RANK_LETTERS, SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS, Card
from engine.rules.moves import DOWN, RESERVE, UP, Line, cost_of
from engine.rules.position import Position
from engine.typed.into_english import into_english
from language import ENGLISH, Phrase, current, tr

# Note: In the examples, translate only "home" and "cell", with words from your "typed in a move" lists.
EXAMPLES = Phrase("Type a card and where it goes, such as `7h 8s`, `10h home`, `qc cell` or `7H-3-5`.")
HOME, EMPTY = -10, -11  # places that stand for several


@dataclass(frozen=True)
class MoveRequest:
    """One typed move: as much as was said about its card, where from, where to and what it costs."""

    card: Card | None = None
    source: int | None = None
    target: int | None = None
    onto: Card | None = None
    cost: int | None = None
    through: Card | None = None  # the last card of a sweep

    def fits(self, position: Position, decision: Line) -> bool:
        """Whether this describes a decision, which is named by its last move, or a sweep, named by both its ends."""
        if self.through != (decision[-1].card if is_sweep(decision) else None):
            return False
        move = decision[0 if self.through else -1]
        if self.card not in (None, move.card) or self.source not in (None, move.source):
            return False
        # Nobody pays for the cards in the way without saying so.
        unasked_cost = cost_of(decision[:-1]) if self.cost is None else cost_of(decision) - self.cost
        if unasked_cost or (self.onto and position.landing_card(move) != self.onto):
            return False
        if self.target == HOME:
            return move.goes_home
        if self.target == EMPTY:
            return not move.goes_home and not position.landing_card(move)
        return self.target in (None, move.target)


class _Token(NamedTuple):
    # C a card, P a pile or the reserve, H home, D a direction, E an empty place, < from, > to, ~ through, + a cost,
    # and , a stop.
    kind: str
    value: Card | int | None = None


_SPELLED = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_RANKS = {word.lower(): rank for words in (RANK_LETTERS, RANK_FACES, _SPELLED) for rank, word in enumerate(words, 1)}
_SUITS = {
    word.lower(): suit
    for words in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♤♡♢", SUIT_NAMES, [name[:-1] for name in SUIT_NAMES])
    for suit, word in enumerate(words)
} | {"❤": HEARTS}
_WORDS = {
    word: token
    for token, words in {
        _Token("P", RESERVE): "r reserve cell cells freecell park",
        _Token("H", HOME): "home foundation foundations f",
        _Token("D", UP): "up ↑ ⬆",
        _Token("D", DOWN): "down ↓ ⬇",
        _Token("E", EMPTY): "empty space gap",
        _Token("<"): "from",
        _Token(">"): "to on onto in into > → ➡ ⇒",
        _Token("~"): "through thru",
        _Token(","): ", ; then and",
        None: "💡 bulb hint please move play put send goes going a an the of free top card cards run "
        "pile fan column bed",
    }.items()
    for word in words.split()
} | {word: _Token("P", number) for number, word in enumerate(("one", *_SPELLED[1:10]), 1)}
_TOKEN = re.compile(
    r"(?:\+ ?|(?:, ?)?(?:parking|parks|dig|costs?) )(?P<cost>[0-9]{1,2})\b"
    rf"|(?:(?P<first>{'|'.join(_RANKS)}) through )?"
    rf"(?P<rank>{'|'.join(_RANKS)}) ?(?:of )?(?P<suit>[♣♠♥♦♧♤♡♢❤]|(?:{'|'.join(_SUITS)})(?![a-z]))"
    r"|(?:pile|fan)?(?P<number>[1-9][0-9]?)\b"
    r"|(?P<word>\w+|[^\s\-–—=.!·()\[\]#])"
)

# The shapes that a move can have, over the kinds of its tokens. The first that fits is taken.
_CARD, _SOURCE, _ONTO = "(?P<card>C)(?:~(?P<through>C))?", "(?P<source>P)", "(?P<onto>C)"
_TARGET = "(?:H(?=D)|E(?=P))?(?P<target>[PHDE])(?:(?<=D)H)?"  # "home up" and "empty 3" each name one place
_SHAPES = [
    re.compile(rf"{shape}(?P<cost>\+)?")
    for shape in (
        f"{_CARD}[<>]?{_SOURCE}>?{_TARGET}",  # 7h 3 5
        f"{_CARD}(?=<|>?P>)[<>]?{_SOURCE}>?{_ONTO}",  # 7h from 3 to 8s
        f"{_CARD}>?{_ONTO}(?:>{_TARGET})?(?:<{_SOURCE})?",  # 7h 8s
        f"{_CARD}>?(?=[HD]){_TARGET}{_SOURCE}",  # 5♥↑12
        f"{_CARD}(?:>?{_TARGET})?(?:<{_SOURCE})?",  # 7h home
        f"<?{_SOURCE}>?(?:{_TARGET}|{_ONTO})",  # 3 4
        f">?{_TARGET}<{_SOURCE}",  # to 4 from 3
    )
]


def read_wishes(text: str) -> list[MoveRequest]:
    """In English, or else in the reader's language."""
    text = tidied(unicodedata.normalize("NFKC", text)).replace("\n", ",")
    try:
        return _read_english(text)
    except UnreadableMove:
        if current() == ENGLISH:
            raise
    return _read_english(into_english(text))


def _read_english(text: str) -> list[MoveRequest]:
    tokens = list(_tokens(text))
    kinds = "".join(token.kind for token in tokens)
    wishes, at = [], 0
    while at < len(kinds):
        if kinds[at] == ",":
            at += 1
        elif found := next(filter(None, (shape.match(kinds, at) for shape in _SHAPES)), None):
            parts: dict[str, Any] = {
                part: tokens[found.start(part)].value for part, kind in found.groupdict().items() if kind
            }
            wishes.append(MoveRequest(**parts))
            at = found.end()
        else:
            raise _unreadable(tr("I could not tell what goes where in move {number}.", number=len(wishes) + 1))
    if not wishes:
        raise _unreadable(tr("There is no move in that."))
    return wishes


def _tokens(text: str) -> Iterator[_Token]:
    text = re.sub(r"(?<=\S)\.{2,}(?=\w)", " through ", text)  # an ellipsis is three stops by now
    verb_last = re.sub(r"(^|[,;]|\bthen|\band) ?park (.+?)(?=$|[,;]|then\b|and\b)", r"\1 \2 cell ", text)
    for found in _TOKEN.finditer(verb_last):
        if found["cost"]:
            yield _Token("+", int(found["cost"]))
        elif found["rank"]:
            suit = _SUITS[found["suit"]]
            if found["first"]:  # 5 through 7 of hearts
                yield from (_Token("C", Card(_RANKS[found["first"]], suit)), _Token("~"))
            yield _Token("C", Card(_RANKS[found["rank"]], suit))
        elif found["number"]:
            yield _Token("P", int(found["number"]))
        elif (word := found["word"]) not in _WORDS:
            if word.isalnum():
                raise _unreadable(tr("I could not read `{word}` as part of a move.", word=word[:20]))
            raise _unreadable(tr("I could not read one of those symbols as part of a move."))
        elif token := _WORDS[word]:
            yield token


def _unreadable(why: str) -> UnreadableMove:
    return UnreadableMove(f"{why} {EXAMPLES}")
