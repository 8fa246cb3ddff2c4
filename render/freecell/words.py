"""Puts FreeCell into words."""

from types import MappingProxyType

from engine.rules.freecell import FreeCell
from engine.rules.moves import RESERVE, UP, Line, Move
from engine.rules.position import Position
from engine.rules.seats import Seats
from engine.typed import labels
from language import Phrase, one_of, plural, tr
from render.parts.building_words import BuildingWords, InFull
from render.parts.words import Panel, the_cards

COLUMN_ROWS = 3  # the columns share this many rows of buttons, beneath a row for the cells


class FreeCellWords(BuildingWords[FreeCell]):
    gone_to = MappingProxyType({UP: labels.HOME, RESERVE: labels.TO_A_CELL})
    gone_to_pile = labels.TO_COLUMN
    from_pile = InFull(labels.COLUMN_HOME, labels.COLUMN_ONTO, labels.COLUMN_EMPTY)
    from_reserve = InFull(labels.CELL_HOME, labels.CELL_ONTO, labels.CELL_EMPTY)
    buttons_say_run = False  # With that word, a row would not have room for a button for each of its columns.
    pile_order = Phrase("Each column is listed from its uncovered card to its deepest.")
    pile_listed = Phrase("Column {number}: {cards}.")

    @property
    def cheer(self) -> str:
        # Note: In large letters on the picture of a win in FreeCell. At most 18 letters.
        return tr("Safe harbour!")

    def spoken(self, position: Position, tap: Line) -> str:
        if tap[0].target == RESERVE:
            return labels.COLUMN_CELL(cards=the_cards(tap), pile=tap[0].source)
        return super().spoken(position, tap)

    def idle_rows(self, rules: FreeCell) -> tuple[str, ...]:
        each = _columns_in_a_row(rules)
        # Note: This and the next are on a button as wide as a phone: at most 36 letters.
        rows = [tr("No move from the cells")]
        for first in range(1, rules.columns + 1, each):
            columns = range(first, min(first + each, rules.columns + 1))
            # Note: {columns} is such as "1, 2 or 3".
            rows.append(tr("No move from column {columns}", columns=one_of([*map(str, columns)])))
        return tuple(rows)

    def row_of(self, rules: FreeCell, move: Move) -> int:
        return 0 if move.source == RESERVE else 1 + (move.source - 1) // _columns_in_a_row(rules)

    def reserve(self, rules: FreeCell, position: Position, seats: Seats) -> str:
        parked = [
            # Note: {letter} is a, b, c or d.
            tr("Cell {letter}: {card}.", letter=letter, card=card.name)
            for letter, card in zip(rules.cell_letters, seats or position.reserve, strict=False)
            if card
        ]
        return " ".join([*parked, plural("{count} free cell.", "{count} free cells.", rules.free_cells(position))])

    def lesson(self, rules: FreeCell, text_board: bool) -> tuple[Panel, ...]:
        build = tr("Put a card on one a rank higher, of the other colour.")
        park = tr("A cell holds any one card. An empty column takes anything.")
        run = tr("Free cells and empty columns let you move longer runs.")
        return (
            self.goal(rules, text_board),
            Panel(tr("Alternate red and black"), build, "5D", "6S", "AC*"),
            Panel(tr("Park cards to dig"), park, "7D", beneath="AS*", labels=("", tr("CELL"))),
            Panel(tr("Move a run as one"), run, "5H 4S", "6C"),
        )

    def first_words(self, text_board: bool) -> str:
        if text_board:
            return tr("👋 Build down, red on black on red.\nSend every card home in few moves.")
        # Note: Two lines of at most 42 letters.
        return tr("👋 Build down, red on black on red.\nGold cards go home next.")

    def button_key(self, text_board: bool) -> str:
        if text_board:
            return tr("A button is a move, and says which card goes where.")
        # Note: Write "5♥→cell" as you have "{cards}→cell".
        return tr("A button is a move: 5♥→6♠ puts the 5 on the 6, with any run on it. 5♥→cell parks it.")


def _columns_in_a_row(rules: FreeCell) -> int:
    return -(-rules.columns // COLUMN_ROWS)
