"""Reads the notation of FreeCell's players, which names only places: `53`, `2a`, `ah`.

A digit is a column, a letter is a cell, and `h` is home. A game has this notation if its cells have letters.
"""

import re
import unicodedata
from dataclasses import replace

from engine.errors import IllegalMove
from engine.pasted import tidied
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import RESERVE, is_pile
from engine.rules.position import Position
from engine.rules.seats import Seats, seats_of
from engine.typed.requests import MoveRequest, read_requests
from engine.typed.tokens import ANY_EMPTY_PLACE, ANY_FOUNDATION
from language import Phrase, tr

# Note: Leave `53`, `2a` and `ah` as they are.
EXAMPLES = Phrase("Or name two places: `53` is column 5 to 3, `2a` is column 2 to a cell, and `ah` is cell a home.")
_BETWEEN_PLACES = r"(?: ?(?:to|-?>|[-–→]) ?| )?"
_AFTER_CELL, _AFTER_CARD = r"(\bcell)", r"((?:10|\b[2-9atjqk])[cshd♣♠♥♦](?: to)?)"
_END_OF_MOVE = r"(?= *(?:$|[,;\n]))"
_CARD_ON_CARD = re.compile(r"(?:a[cdh] 2|2[cdh] 3|3[cdh] 4|4[cdh] 5|5[cdh] 6|6[cdh] 7|7[cdh] 8|8[cdh] 9)[cdh]")


def read_notation(rules: Rules, text: str) -> list[MoveRequest] | None:
    """Returns None unless all of the text is in this notation, which may be spelled out: `5-3`, `cell b to 4`.

    A pair such as `7h 8c` is one card put on another, if it stands alone or between commas.
    """
    if not (cells := rules.cell_letters):
        return None
    text = tidied(unicodedata.normalize("NFKC", text).replace("\n", ","))
    text = re.sub(rf"\b(?:from |column |cell (?=[{cells}]\b))", "", text)
    move = re.compile(rf"\b([1-9{cells}]){_BETWEEN_PLACES}([1-9{cells}h]|home)\b")
    # In `5h to 3`, the first word is a card, and in `a 5 home` it is an article. Either leaves something over.
    if move.sub("", text).strip(" ,;."):
        return None
    requests = []
    for part in re.split("[,;]", text):
        if _CARD_ON_CARD.search(part) and not _CARD_ON_CARD.sub("", part).strip(" ."):
            requests += read_requests(part)
        else:
            requests += [_between(source, target[0]) for source, target in move.findall(part)]
    return requests


def without_cell_letters(rules: Rules, text: str) -> str:
    """Turns `7h to cell b` and `7h b` into `7h cell`. A card that is named needs no letter, to enter or to leave."""
    if not (cells := rules.cell_letters):
        return text
    text = re.sub(rf"{_AFTER_CELL} [{cells}]\b", r"\1", text, flags=re.IGNORECASE)
    return re.sub(rf"{_AFTER_CARD} [{cells}]{_END_OF_MOVE}", r"\1 cell", text, flags=re.IGNORECASE)


def parked_elsewhere(before: Game, after: Game, text: str) -> tuple[Card, str, str] | None:
    """Finds a card that the text sent to one cell, and that lies in another. Returns it, its cell and the typed one."""
    parked = [move.card for move in after.moves[len(before.moves) :] if move.target == RESERVE]
    typed = _letters_parked_at(after.rules, text)
    if len(typed) != len(parked):  # Some moves named no letter, so the letters cannot be matched to cards.
        return None
    meant = dict(zip(parked, typed, strict=True))
    for card, letter in zip(seats_of(after), after.rules.cell_letters, strict=False):
        if card and meant.get(card, letter) != letter:
            return card, letter, meant[card]
    return None


def _letters_parked_at(rules: Rules, text: str) -> list[str]:
    if not (cells := rules.cell_letters):
        return []
    if requests := read_notation(rules, text):
        return [request.notation[1] for request in requests if request.target == RESERVE]
    named = re.findall(rf"(?:{_AFTER_CELL}|{_AFTER_CARD}) ([{cells}]){_END_OF_MOVE}", text.lower())
    return [letter for *_, letter in named]


def if_a_card_was_meant(request: MoveRequest) -> str:
    """Returns a remark for the refusal of a move such as `5h`, which is also how a card is written."""
    if not re.fullmatch("[a2-9][cdh]", word := request.notation):
        return ""
    card = Card.parse(word.upper())
    return tr("Alone, `{word}` names two places. If you meant {card}, add where it goes.", word=word, card=card)


def _between(source: str, target: str) -> MoveRequest:
    return MoveRequest(source=_place(source), target=_place(target), notation=source + target)


def _place(sign: str) -> int:
    return int(sign) if sign.isdigit() else ANY_FOUNDATION if sign == "h" else RESERVE


class Notation:
    """Works out which card each move of one text means.

    On the board, a parked card takes the first free cell. Within a text, it answers to the letter that it was sent to.
    """

    def __init__(self, rules: Rules, seats: Seats) -> None:
        self._rules = rules
        self._cells = dict.fromkeys(rules.cell_letters) | dict(zip(rules.cell_letters, seats, strict=False))

    def with_card(self, position: Position, request: MoveRequest) -> MoveRequest:
        source, target = request.source, request.target
        if not self._cells or request.card or source is None:
            return request
        if source == RESERVE:
            return replace(request, card=self._unpark(request.notation[0])) if request.notation else request
        if target == ANY_EMPTY_PLACE:
            target = self._rules.empty_place(position)
        if target is None or max(source, target) > len(position.piles) or not position.pile(source):
            return request
        if is_pile(target):
            return replace(request, card=self._rules.card_meant(position, source, target))
        free = [letter for letter, card in self._cells.items() if card not in position.reserve]
        if target == RESERVE and free:
            letter = request.notation[1:]
            self._cells[letter if letter in free else free[0]] = position.pile(source)[-1]
        return request

    def _unpark(self, letter: str) -> Card:
        if not (card := self._cells[letter]):
            raise IllegalMove(tr("Cell {letter} is empty. A parked card takes the first free cell.", letter=letter))
        self._cells[letter] = None
        return card
