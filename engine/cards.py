from typing import NamedTuple

ACE, KING = 1, 13
RANK_LETTERS = "A23456789TJQK"
RANK_FACES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("ace", *RANK_FACES[1:10], "jack", "queen", "king")

CLUBS, SPADES, HEARTS, DIAMONDS = SUITS = range(4)
SUIT_LETTERS = "CSHD"
SUIT_SYMBOLS = "♣♠♥♦"
SUIT_NAMES = ("clubs", "spades", "hearts", "diamonds")


class Card(NamedTuple):
    rank: int
    suit: int

    @classmethod
    def parse(cls, code: str) -> "Card":
        return cls(RANK_LETTERS.index(code[0]) + 1, SUIT_LETTERS.index(code[1]))

    @property
    def code(self) -> str:
        """The card in move notation: TH."""
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    @property
    def name(self) -> str:
        """The card for a screen reader: 10 of hearts."""
        return f"{RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[self.suit]}"

    def __str__(self) -> str:
        """The card as players see it: 10♥."""
        return RANK_FACES[self.rank - 1] + SUIT_SYMBOLS[self.suit]


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
