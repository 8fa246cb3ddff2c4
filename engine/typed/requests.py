"""Reads moves as people write them: `7h 8s`, `10♥ home`, `3 4`, `7H-3-5`, `A♠↑ dig 1`, `5♥…7♥ home`, `park qc`."""

from collections import deque
from dataclasses import dataclass
from itertools import chain

from engine.errors import UnreadableMove
from engine.rules.base import is_sweep
from engine.rules.cards import Card
from engine.rules.moves import DOWN, RESERVE, UP, Line, cost_of
from engine.rules.position import Position
from engine.typed.tokens import ANY_FOUNDATION, Kind, Piece, Token, words_of
from engine.typed.vocabulary import understand
from language import ENGLISH, Phrase, current, speaking, tr

# Note: In the examples, translate only "home" and "cell", with words from your "typed in a move" lists.
EXAMPLES = Phrase("Type a card and where it goes, such as `7h 8s`, `10h home`, `qc cell` or `7H-3-5`.")
LONGEST_QUOTE = 40
_TARGET = Kind.PLACE | Kind.HOME | Kind.DIRECTION | Kind.EMPTY


@dataclass(frozen=True)
class MoveRequest:
    """One typed move. Whatever the player left unsaid is None."""

    card: Card | None = None
    source: int | None = None
    target: int | None = None
    onto: Card | None = None
    cost: int | None = None
    through: Card | None = None  # the last card of a sweep
    notation: str = ""  # the move as it was typed, if it named only two places, as `2a` does

    def fits(self, position: Position, decision: Line) -> bool:
        """Tells whether this request describes a decision by its last move, or a sweep by both of its ends."""
        if self.through != (decision[-1].card if is_sweep(decision) else None):
            return False
        move = decision[0 if self.through else -1]
        if self.card not in (None, move.card) or self.source not in (None, move.source):
            return False
        # Cards in the way are parked only if the player said how many.
        unasked_cost = cost_of(decision[:-1]) if self.cost is None else cost_of(decision) - self.cost
        if unasked_cost or (self.onto and position.landing_card(move) != self.onto):
            return False
        if self.target == ANY_FOUNDATION:
            return move.goes_home
        return self.target in (None, move.target)


def read_requests(text: str) -> list[MoveRequest]:
    """Reads the text as English or, if that fails, as the language being spoken with any English mixed in."""
    words = words_of(text)
    try:
        return _read(text, [*words])
    except UnreadableMove:
        if current() == ENGLISH:
            raise
    return _read(text, understand(words))


def _read(text: str, pieces: list[Piece]) -> list[MoveRequest]:
    with speaking(ENGLISH):
        pieces = understand(pieces)
    if unknown := [piece for piece in pieces if isinstance(piece, str)]:
        raise _unreadable(tr("I could not read `{word}` as part of a move.", word=_as_typed(text, unknown[0])))
    reader = _Reader(deque(chain.from_iterable(piece for piece in pieces if not isinstance(piece, str))))
    requests: list[MoveRequest] = []
    while reader.tokens:
        if reader.take(Kind.THEN):
            continue
        if not (request := reader.move()):
            raise _unreadable(tr("I could not tell what goes where in move {number}.", number=len(requests) + 1))
        requests.append(request)
    if not requests:
        raise _unreadable(tr("There is no move in that."))
    return requests


@dataclass
class _Reader:
    """Takes one move after another from the front of the tokens."""

    tokens: deque[Token]

    def move(self) -> MoveRequest | None:
        """Reads a card, where it lies, where it goes and how far to dig. Either the card or both places are needed."""
        is_parked = bool(self.take(Kind.PARK))
        card = self._card(Kind.CARD)
        through = self._card(Kind.THROUGH, Kind.CARD) if card else None
        source = self._source(has_card=bool(card))
        onto = self._card(Kind.CARD) or self._card(Kind.TO, Kind.CARD)
        target = self._target(after_card=bool(onto), may_park=not is_parked)
        if source is None:
            source = self._number(Kind.FROM, Kind.PLACE)  # 7h home from 3
        if source is None and card and target in (ANY_FOUNDATION, UP, DOWN):
            self._skip(Kind.TO, before=Kind.PLACE)
            source = self._number(Kind.PLACE)  # 5♥↑ fan 12
        if is_parked and target is None:
            target = RESERVE
        self._skip(Kind.THEN, before=Kind.DIG)
        cost = self._number(Kind.DIG, Kind.NUMBER)
        is_whole = card or (source is not None and (onto or target is not None))
        return MoveRequest(card, source, target, onto, cost, through) if is_whole else None

    def _source(self, *, has_card: bool) -> int | None:
        """Reads where the card lies. After a card, a place means that only if a destination follows it."""
        if self._sees(Kind.FROM, Kind.PLACE):
            return self._number(Kind.FROM, Kind.PLACE)
        if not has_card:
            return self._number(Kind.PLACE)  # 3 4
        for place in ((Kind.PLACE,), (Kind.TO, Kind.PLACE)):
            if self._sees(*place, _TARGET) or self._sees(*place, Kind.TO, _TARGET | Kind.CARD):
                return self._number(*place)  # 7h 3 5, or 7h in pile 3 onto 8s
        return None

    def _target(self, *, after_card: bool, may_park: bool) -> int | None:
        """Reads where the card goes. After a card to land on, it needs a word before it: `7h on 8s in pile 4`."""
        if not self._skip(Kind.TO, before=_TARGET) and after_card:
            return None
        # "Home up", "empty 3" and "up home" each name one place.
        self._skip(Kind.HOME, before=Kind.DIRECTION)
        self._skip(Kind.EMPTY, before=Kind.PLACE)
        if self._sees(Kind.DIRECTION):
            direction = self._number(Kind.DIRECTION)
            self.take(Kind.HOME)
            return direction
        return self._number(_TARGET | Kind.PARK if may_park else _TARGET)

    def take(self, *kinds: Kind) -> Token | None:
        """Removes the next tokens if they are of these kinds, and returns the last of them."""
        return [self.tokens.popleft() for _ in kinds][-1] if self._sees(*kinds) else None

    def _sees(self, *kinds: Kind) -> bool:
        return len(kinds) <= len(self.tokens) and all(self.tokens[at].kind in kind for at, kind in enumerate(kinds))

    def _skip(self, kind: Kind, *, before: Kind) -> bool:
        return self._sees(kind, before) and bool(self.take(kind))

    def _card(self, *kinds: Kind) -> Card | None:
        return token.card if (token := self.take(*kinds)) else None

    def _number(self, *kinds: Kind) -> int | None:
        return token.number if (token := self.take(*kinds)) else None


def _as_typed(text: str, word: str) -> str:
    """Finds a word as the player typed it. The result has no backtick, so it cannot end its quotation early."""
    typed = next((typed for typed in text.replace("`", " ").split() if word in words_of(typed)), word)
    shown = "".join(character if character.isprintable() else "\ufffd" for character in typed)
    return shown if len(shown) <= LONGEST_QUOTE else shown[:LONGEST_QUOTE] + "…"


def _unreadable(why: str) -> UnreadableMove:
    return UnreadableMove(f"{why} {EXAMPLES}")
