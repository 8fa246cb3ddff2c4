"""Moves as people type them: `7h 8s`, `10♥ home`, `7H-3-5`, `queen of clubs to cell`."""

import re
import unicodedata
from dataclasses import dataclass, field

from engine.cards import RANK_FACES, RANK_LETTERS, SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS, Card
from engine.errors import AmbiguousMove, IllegalMove, Refusal, UnreadableMove
from engine.moves import DOWN, RESERVE, UP, Line, Move
from engine.position import Position
from engine.rules import Rules

EXAMPLES = "Type a card and where it goes, such as `7h 8s`, `10h home`, `qc cell` or `7H-3-5`."

HOME, EMPTY = -10, -11  # places that stand for several
_PLACES = {
    word: place
    for place, words in {
        RESERVE: "r reserve cell cells park",
        UP: "up ↑",
        DOWN: "down ↓",
        HOME: "home foundation f",
        EMPTY: "empty space gap",
    }.items()
    for word in words.split()
}
_SPELLED = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_RANKS = {word.lower(): rank for words in (RANK_LETTERS, RANK_FACES, _SPELLED) for rank, word in enumerate(words, 1)}
_SUITS = {
    word.lower(): suit
    for words in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♤♡♢", SUIT_NAMES, [name[:-1] for name in SUIT_NAMES])
    for suit, word in enumerate(words)
} | {"❤": SUIT_SYMBOLS.index("♥")}
_FILLERS = {"to", "on", "onto", "into", "from", "in", "the", "a", "an", "pile", "fan", "move"}
_TOKEN = re.compile(
    r"(?P<onto>on(?:to)? (?:the )?)?"
    # A one-letter suit must touch its rank, or `9c 4 d` could be read in two ways.
    rf"(?P<rank>{'|'.join(_RANKS)})(?: ?(?:of )?(?![cshd]\b))?(?P<suit>[♣♠♥♦♧♤♡♢❤]|(?:{'|'.join(_SUITS)})\b)"
    r"|(?P<stop>[,;\n]|(?:then|and)\b)"
    r"|(?P<word>\w+|[^\s\-–—>→:.\"'`“”‘’()])"
)


@dataclass
class _Wish:
    """One typed move: a card, and as much as was said about where from and where to."""

    card: Card
    places: list[int] = field(default_factory=list)
    onto: Card | None = None

    @property
    def target(self) -> int | None:
        return self.places[-1] if self.places and not self.onto else None

    @property
    def source(self) -> int | None:
        return self.places[0] if len(self.places) > (0 if self.onto else 1) else None

    def fits(self, position: Position, move: Move) -> bool:
        if move.card != self.card or self.source not in (None, move.source):
            return False
        if self.onto:
            return position.landing_card(move) == self.onto
        if self.target == HOME:
            return move.goes_home
        if self.target == EMPTY:
            return not move.goes_home and not position.landing_card(move)
        return self.target in (None, move.target)


def read_moves(rules: Rules, position: Position, text: str, *, autoplay: bool = False) -> Line:
    """The legal line that the text describes, or a Refusal that says what is wrong with it.

    With `autoplay`, the text may count on safe moves between its own, and may name ones that are already made.
    """
    wishes = _parse(text)
    line: list[Move] = []
    for count, wish in enumerate(wishes, 1):
        if autoplay and not _matches(rules, position, wish):
            safe = rules.safe_moves(position)
            line += safe
            position = position.after(safe)
            if len(wishes) > 1 and _is_done(rules, position, wish):
                continue
        try:
            line.append(_resolve(rules, position, wish))
        except Refusal as refusal:
            if len(wishes) == 1:
                raise
            raise type(refusal)(f"Move {count} of {len(wishes)}: {refusal}") from None
        position = position.after(line[-1:])
    if not line:
        raise IllegalMove("Those cards are home already.")
    return tuple(line)


def _parse(text: str) -> list[_Wish]:
    wishes: list[_Wish] = []
    wish = None
    # Phones add emoji selectors to suits, and pasted text brings invisible marks.
    text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    text = re.sub(r"[^\S\n]+", " ", text).lower()
    for token in _TOKEN.finditer(re.sub(r"(^|[,;\n]) ?park ([^,;\n]+)", r"\1\2 cell", text)):
        if token["rank"]:
            card = Card(_RANKS[token["rank"]], _SUITS[token["suit"]])
            if wish and (token["onto"] or not wish.places):
                wish.onto, wish = card, None
            else:
                wishes.append(wish := _Wish(card))
        elif token["stop"]:
            wish = None
        elif (word := token["word"]) not in _FILLERS:
            place = int(word) if re.fullmatch("[1-9][0-9]?", word) else _PLACES.get(word)
            if place is None or not wish or len(wish.places) == 2:
                shown = f"`{word[:20]}`" if word.isalnum() else "one of those symbols"
                raise UnreadableMove(f"I could not read {shown} as part of a move. {EXAMPLES}")
            wish.places.append(place)
    if not wishes:
        raise UnreadableMove(f"There is no move in that. {EXAMPLES}")
    for wish in wishes:
        if len(wish.places) == 2 and wish.places[0] < RESERVE:
            first, second = wish.places
            # "empty 3" and "home up" name one place, and a button's "5♥↑ fan 3" has its target first.
            wish.places = [second] if first == EMPTY or second < RESERVE else [second, first]
    return wishes


def _matches(rules: Rules, position: Position, wish: _Wish) -> list[Move]:
    """The legal moves that fit, counting empty piles as one."""
    distinct: dict[tuple[int, int | None], Move] = {}
    for move in rules.legal_moves(position):
        if wish.fits(position, move):
            to_empty_pile = move.target > RESERVE and not position.pile(move.target)
            distinct.setdefault((move.source, None if to_empty_pile else move.target), move)
    return list(distinct.values())


def _is_done(rules: Rules, position: Position, wish: _Wish) -> bool:
    return any(wish.target in (HOME, home) and position.holds(wish.card, home) for home in rules.foundations)


def _resolve(rules: Rules, position: Position, wish: _Wish) -> Move:
    match _matches(rules, position, wish):
        case []:
            raise IllegalMove(_objection(rules, position, wish))
        case [move]:
            return move
        case moves:
            options = " or ".join(f"`{str(move).replace('T', '10')}`" for move in moves)
            raise AmbiguousMove(f"{wish.card} can move in more than one way. Type {options}.")


def _objection(rules: Rules, position: Position, wish: _Wish) -> str:
    card, target = wish.card, wish.target
    places = dict(enumerate((position.reserve, *position.piles)))
    if not any(card in cards for cards in places.values()):
        return f"{card} is home already, and no card leaves a foundation."
    if max(wish.places, default=0) > len(position.piles):
        return f"There is no {rules.pile_word} {max(wish.places)}."
    if wish.source is not None and card not in places.get(wish.source, ()):
        return f"{card} is not in that place."
    if wish.onto:
        target = next((number for number, pile in enumerate(position.piles, 1) if pile[-1:] == (wish.onto,)), None)
        if target is None:
            return f"{card} cannot go on {wish.onto}, which is not on top of a {rules.pile_word}."
    if target in (HOME, UP, DOWN):
        wanted = [c for c, home in rules.wanted(position) if c.suit == card.suit and target in (HOME, home)]
        if card in wanted:
            return f"{card} is covered by another card."
        if not wanted:
            return f"There is no such foundation open for {card}."
        return f"{card} cannot go home yet: {' or '.join(map(str, wanted))} comes first."
    if target == EMPTY:
        if RESERVE not in (move.target for move in rules.paid_moves(position)) and all(position.piles):
            return f"There is no empty place for {card}."
        return f"{card} is covered by another card."
    return f"{card} has no legal move." if target is None else rules.objection(position, card, target)
