"""Reads the notation of FreeCell's players, which names only places: `53`, `2a`, `ah`.

A digit is a column, a letter is a cell, and `h` is home. A game has this notation if its cells have letters.
"""

import re
from dataclasses import replace

from engine.errors import IllegalMove
from engine.pasted import tidied
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.moves import RESERVE, is_pile
from engine.rules.position import Position
from engine.rules.seats import Seats
from engine.typed.requests import MoveRequest
from engine.typed.tokens import ANY_FOUNDATION
from language import Phrase, tr

# Note: Leave `53`, `2a` and `ah` as they are.
EXAMPLES = Phrase(
    "Or name two places: `53` is column 5 to 3, `2a` is column 2 to a cell, and `ah` is cell a home."
)
_CARD_ON_CARD = re.compile(r"(?:a[cdh] 2|2[cdh] 3|3[cdh] 4|4[cdh] 5|5[cdh] 6|6[cdh] 7|7[cdh] 8|8[cdh] 9)[cdh]")


def read_notation(rules: Rules, text: str) -> list[MoveRequest] | None:
    """Returns None unless all of the text is in this notation. A pair such as `7h 8c` is one card put on another."""
    text, cells = tidied(text.replace("\n", ",")), rules.cell_letters
    words = re.findall(r"[^\s,;.]+", text)
    is_a_move = re.compile(f"[1-9][1-9{cells}h]|[{cells}][1-9h]").fullmatch if cells else None
    if not (is_a_move and words and all(map(is_a_move, words))) or not _CARD_ON_CARD.sub("", text).strip(" ,;."):
        return None
    return [MoveRequest(source=_place(word[0]), target=_place(word[1]), notation=word) for word in words]


def if_a_card_was_meant(request: MoveRequest) -> str:
    """Returns a remark for the refusal of a move such as `5h`, which is also how a card is written."""
    if not re.fullmatch("[a2-9][cdh]", word := request.notation):
        return ""
    card = Card.parse(word.upper())
    return tr("Alone, `{word}` names two places. If you meant {card}, add where it goes.", word=word, card=card)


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
        if not request.notation or source is None or target is None:
            return request
        leaves, enters = request.notation
        if source == RESERVE:
            if not (card := self._cells[leaves]):
                raise IllegalMove(tr("Cell {letter} is empty.", letter=leaves))
            self._cells[leaves] = None
            return replace(request, card=card)
        if max(source, target) > len(position.piles) or not position.pile(source):
            return request
        if is_pile(target):
            return replace(request, card=self._rules.card_meant(position, source, target))
        free = [letter for letter, card in self._cells.items() if card not in position.reserve]
        if target == RESERVE and free:
            self._cells[enters if enters in free else free[0]] = position.pile(source)[-1]
        return request
