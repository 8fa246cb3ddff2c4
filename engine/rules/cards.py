from typing import NamedTuple

from language import Phrase, per_language, tr_as

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LETTERS = "A23456789TJQK"
RANK_FACES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")

CLUBS, SPADES, HEARTS, DIAMONDS = SUITS = range(4)
SUIT_LETTERS = "CSHD"
SUIT_SYMBOLS = "♣♠♥♦"
SUIT_NAMES = ("clubs", "spades", "hearts", "diamonds")  # code and style sheets use these English names

# Note: A card's name, for a screen reader: "7 of hearts", "queen of spades".
NAME = Phrase("{rank} of {suit}")
# Note: A card's name on a button, as short as can be said. It may be the same as "{rank} of {suit}".
SHORT_NAME = Phrase("{rank} {suit}")
# Note: Cards of one suit: "5 through 7 of hearts". Its word for "through" must differ from the one for "onto".
SWEEP_NAME = Phrase("{first} through {rank} of {suit}")
# Note: Cards of one suit on a button, as short as can be said.
SHORT_SWEEP_NAME = Phrase("{first} through {rank} {suit}")


class Card(NamedTuple):
    rank: int
    suit: int

    @classmethod
    def parse(cls, code: str) -> "Card":
        return cls(RANK_LETTERS.index(code[0]) + 1, SUIT_LETTERS.index(code[1]))

    @property
    def code(self) -> str:
        """The card's code in move notation, such as TH."""
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    @property
    def is_red(self) -> bool:
        return self.suit >= HEARTS

    @property
    def name(self) -> str:
        """The card's name in words, such as "10 of hearts"."""
        return names()[self]

    def __str__(self) -> str:
        """Writes the card as players see it: 10♥."""
        return RANK_FACES[self.rank - 1] + SUIT_SYMBOLS[self.suit]


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))


def rank_name(rank: int) -> str:
    ace, jack = tr_as("in a card's name", "ace"), tr_as("in a card's name", "jack")
    queen, king = tr_as("in a card's name", "queen"), tr_as("in a card's name", "king")
    return (ace, *RANK_FACES[1:10], jack, queen, king)[rank - 1]


def suit_name(suit: int) -> str:
    clubs, spades = tr_as("in a card's name", "clubs"), tr_as("in a card's name", "spades")
    hearts, diamonds = tr_as("in a card's name", "hearts"), tr_as("in a card's name", "diamonds")
    return (clubs, spades, hearts, diamonds)[suit]


def with_article(card: Card, written: object) -> str:
    """Puts the article that suits a card's rank before the card's name or symbols."""
    if card.rank == ACE:
        # Note: This and the four like it give a card the article that its rank takes, as in "l’as de trèfle" or
        # "la Q♠". The result is the subject or the direct object of a sentence, or follows "on" or "under". If your
        # language has no article, or would have to inflect it, write just {card}.
        return tr_as("the card is an ace", "the {card}", card=written)
    if card.rank == JACK:
        return tr_as("the card is a jack", "the {card}", card=written)
    if card.rank == QUEEN:
        return tr_as("the card is a queen", "the {card}", card=written)
    if card.rank == KING:
        return tr_as("the card is a king", "the {card}", card=written)
    return tr_as("the card is from 2 to 10", "the {card}", card=written)


@per_language()
def names(*, short: bool = False) -> dict[Card, str]:
    name = SHORT_NAME if short else NAME
    return {card: name(rank=rank_name(card.rank), suit=suit_name(card.suit)) for card in DECK}
