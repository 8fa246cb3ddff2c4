"""Every wording of a move. `render/` writes moves with these, and typed moves are read back with the same ones."""

from language import Phrase, Plural

# Note: Several cards in order that move as one, named by the lowest. On a button, so very short.
RUN = Phrase("{card} run")
# Note: The same in full, with its article. It becomes {cards} in "{cards} from pile {pile} ...".
THE_RUN = Phrase("the {card} run")
# Note: Likewise for cards that go home one after another. {cards} is such as "5 through 7 of hearts". Use no
# word that is also a card's code, as "as" and "ad" are.
THE_SWEEP = Phrase("the {cards}")

# Note: A move in full, as are all that begin "{cards} from". Each stands alone in a list, or after the verb "play".
# {cards} and {onto} come with their articles, as in "the 7 of hearts". With its fields, at most 100 letters.
PILE_HOME = Phrase("{cards} from pile {pile} home")
PILE_ONTO = Phrase("{cards} from pile {pile} onto {onto}")
PILE_EMPTY = Phrase("{cards} from pile {pile} to empty pile {target}")
RESERVE_HOME = Phrase("{cards} from the reserve home")
RESERVE_ONTO = Phrase("{cards} from the reserve onto {onto}")
RESERVE_EMPTY = Phrase("{cards} from the reserve to empty pile {target}")
COLUMN_HOME = Phrase("{cards} from column {pile} home")
COLUMN_ONTO = Phrase("{cards} from column {pile} onto {onto}")
COLUMN_EMPTY = Phrase("{cards} from column {pile} to empty column {target}")
COLUMN_CELL = Phrase("{cards} from column {pile} to a cell")
CELL_HOME = Phrase("{cards} from a cell home")
CELL_ONTO = Phrase("{cards} from a cell onto {onto}")
CELL_EMPTY = Phrase("{cards} from a cell to empty column {target}")
# Note: Up is to the foundation that is built from the ace, and down to the one built from the king.
FAN_UP = Phrase("{cards} from fan {fan} up")
FAN_DOWN = Phrase("{cards} from fan {fan} down")
FAN_CELL = Phrase("{cards} from fan {fan} to a cell")
CELLS_UP = Phrase("{cards} from the cells up")
CELLS_DOWN = Phrase("{cards} from the cells down")
# Note: {move} is "{cards} from fan {fan} up" or "... down".
PARKING = Plural("{move}, parking {count} card", "{move}, parking {count} cards")

# Note: In a drop-down. {cards} is such as 7♥, and {target} is the number of an empty pile.
ARROW_EMPTY_PILE = Phrase("{cards}→empty {target}")
# Note: A button, of which a phone fits three in a row: at most 6 letters beside the field.
ARROW_EMPTY = Phrase("{cards}→empty")
ARROW_HOME = Phrase("{cards}→home")
# Note: A button: at most 6 letters beside the field. Also read aloud, with the card's name.
HOME = Phrase("{cards} home")
TO_PILE = Phrase("{cards} to pile {target}")
TO_COLUMN = Phrase("{cards} to column {target}")
TO_A_CELL = Phrase("{cards} to a cell")
# Note: A button that parks a card in FreeCell. A phone fits three in a row: at most 6 letters beside the field.
ARROW_PARK = Phrase("{cards}→cell")
# Note: A button that parks a card. Keep it very short.
ARROW_CELL = Phrase("{cards} fan {fan}→cell")
TO_CELL = Phrase("{cards} fan {fan} to cell")
UP = Phrase("{cards} up")
DOWN = Phrase("{cards} down")
# Note: A button. {move} is such as 5♥↑, and {count} cards are parked to reach that card. Keep it very short.
FAN_DIG = Phrase("{move} fan {fan}, dig {count}")
# Note: A button, as in 5♥↑ dig 2: at most 5 letters beside the fields.
DIG = Phrase("{move} dig {count}")
# Note: A button. The card of {move} is in that fan.
IN_FAN = Phrase("{move} fan {fan}")
# Note: A button, as in 6♣↑ from cell: the card leaves a cell, and goes home. Keep it very short.
FROM_CELL = Phrase("{move} from cell")

# Typed text is searched for these in order, so each comes before any shorter one that it begins with.
MOVES = (
    *(PILE_HOME, PILE_ONTO, PILE_EMPTY, RESERVE_HOME, RESERVE_ONTO, RESERVE_EMPTY),
    *(COLUMN_HOME, COLUMN_ONTO, COLUMN_EMPTY, COLUMN_CELL, CELL_HOME, CELL_ONTO, CELL_EMPTY),
    *(FAN_UP, FAN_DOWN, FAN_CELL, CELLS_UP, CELLS_DOWN),
    *(ARROW_EMPTY_PILE, ARROW_EMPTY, ARROW_HOME, HOME, TO_PILE, ARROW_CELL, TO_CELL, UP, DOWN),
    *(TO_COLUMN, TO_A_CELL, ARROW_PARK),
    *(FAN_DIG, DIG, IN_FAN, FROM_CELL),
)
