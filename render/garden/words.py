"""Puts the garden games into words."""

from types import MappingProxyType

from engine.rules.garden import Garden
from engine.rules.moves import RESERVE, UP, Move
from engine.rules.position import Position
from engine.rules.seats import Seats
from engine.typed import labels
from language import Phrase, tr
from render.parts.building_words import BuildingWords, InFull
from render.parts.words import Panel, contents

IDLE_ROWS = (
    # Note: This and the three like it are on a button as wide as a phone: at most 36 letters.
    Phrase("Nothing can go home"),
    Phrase("No move from pile 1, 2 or 3"),
    Phrase("No move from pile 4, 5 or 6"),
    Phrase("No reserve card fits on a card"),
)


class GardenWords(BuildingWords[Garden]):
    gone_to = MappingProxyType({UP: labels.HOME})
    from_pile = InFull(labels.PILE_HOME, labels.PILE_ONTO, labels.PILE_EMPTY)
    from_reserve = InFull(labels.RESERVE_HOME, labels.RESERVE_ONTO, labels.RESERVE_EMPTY)
    pile_order = Phrase("Each pile is listed from its top card down.")
    pile_listed = Phrase("Pile {number}: {cards}.")

    @property
    def cheer(self) -> str:
        # Note: In large letters on the picture of a win. At most 18 letters.
        return tr("In full bloom!")

    def idle_rows(self, rules: Garden) -> tuple[str, ...]:
        return tuple([row() for row in IDLE_ROWS])

    def row_of(self, rules: Garden, move: Move) -> int:
        if move.goes_home:
            return 0
        return len(IDLE_ROWS) - 1 if move.source == RESERVE else (move.source + 2) // 3

    def reserve(self, rules: Garden, position: Position, seats: Seats) -> str:
        return tr("Reserve: {cards}.", cards=contents(sorted(position.reserve)))

    def lesson(self, rules: Garden, text_board: bool) -> tuple[Panel, ...]:
        dig = tr("Put a top card on one a rank higher, of any suit.")
        run = Panel(tr("Move a run as one"), tr("Cards of one suit, in order, can move together."), "5H 4H", "6C")
        single = Panel(tr("One card at a time"), tr("Only the top card of a pile can move."), "4H", "5C", beneath="5H")
        reserve = tr("Play any of its cards. An empty pile takes anything.")
        return (
            self.goal(rules, text_board),
            Panel(tr("Dig out buried cards"), dig, "5D", "6S", "AC*"),
            run if rules.runs_move else single,
            Panel(tr("Spend the reserve wisely"), reserve, "7D", labels=(tr("RESERVE"), tr("PILE"))),
        )

    def first_words(self, text_board: bool) -> str:
        if text_board:
            return tr("👋 Dig out the wanted cards and send them home.\nWin in as few moves as you can.")
        # Note: Two lines of at most 42 letters.
        return tr("👋 Dig out gold cards. Send them home.\nWin in as few moves as you can.")

    def button_key(self, text_board: bool) -> str:
        if text_board:
            return tr("A button is a move, and says which card goes where.")
        # Note: Write "3♥…5♥ home" as you have "{cards} home".
        return tr("A button is a move: 5♥→6♠ puts the 5 on the 6, and 3♥…5♥ home sends three cards home.")
