"""Declares what each family of games must say in its own words, and has the phrases that the families share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from engine.rules.base import Rules, is_sweep
from engine.rules.cards import SHORT_SWEEP_NAME, SWEEP_NAME, Card, names, rank_name, suit_name, with_article
from engine.rules.moves import Line, Move
from engine.rules.position import Position
from engine.rules.seats import Seats
from engine.rules.spots import Spot
from engine.typed.labels import THE_SWEEP, TO_PILE
from language import Phrase, tr, tr_as

FamilyRules = TypeVar("FamilyRules", bound=Rules)


class Panel(NamedTuple):
    """One panel of the rules shows some cards, an arrow and where they go. A star makes a card gold."""

    heading: str
    text: str
    moving: str
    onto: str = ""  # the card that they land on, or "" for an empty place
    beneath: str = ""  # what the move uncovers
    labels: tuple[str, str] = "", ""  # written under the two places
    foundation: int | None = None  # the foundation that the cards go to, if any


class Words(ABC, Generic[FamilyRules]):
    gone_to: Mapping[int, Phrase]  # by each place that is not a pile, the words for a card going there
    gone_to_pile: Phrase = TO_PILE
    pile_order: Phrase  # how the text board lists a pile
    pile_listed: Phrase

    def going(self, cards: str, target: int) -> str:
        """Says that some cards go to a place."""
        return self.gone_to.get(target, self.gone_to_pile)(cards=cards, target=target)

    def told_from_twin(self, card: str, spot: Spot, twin: Spot) -> str:
        """Adds to a card's name what tells it from its twin. Only a family with two decks has anything to add."""
        return card

    @property
    @abstractmethod
    def cheer(self) -> str:
        """The cheer that is written on the picture of a win."""

    @abstractmethod
    def label(self, position: Position, tap: Line) -> str:
        """Writes a tap in a few characters, beginning with the card of its `named_move`."""

    @abstractmethod
    def button_label(self, position: Position, tap: Line, is_twin: bool) -> str:
        """Writes a tap for a button. `is_twin` means that only the card's place tells this tap from another."""

    @abstractmethod
    def spoken_button(self, position: Position, tap: Line, is_twin: bool) -> str:
        """Writes a tap for a button that a screen reader will say, with no symbols."""

    @abstractmethod
    def spoken(self, position: Position, tap: Line) -> str:
        """Writes a tap out in full, in words that fit a drop-down."""

    @abstractmethod
    def idle_rows(self, rules: FamilyRules) -> tuple[str, ...]:
        """Returns what each row of buttons says while it has no move. There are at most four rows."""

    @abstractmethod
    def row_of(self, rules: FamilyRules, move: Move) -> int:
        """Returns the row of buttons that a move belongs in."""

    @abstractmethod
    def wanted(self, rules: FamilyRules, position: Position) -> str:
        """Says which cards the foundations take next."""

    @abstractmethod
    def reserve(self, rules: FamilyRules, position: Position, seats: Seats) -> str:
        """Lists the cards in the reserve or the cells. `seats` is empty if their places are not known."""

    @abstractmethod
    def lesson(self, rules: FamilyRules, text_board: bool) -> tuple[Panel, ...]: ...

    @abstractmethod
    def first_words(self, text_board: bool) -> str: ...

    @abstractmethod
    def button_key(self, text_board: bool) -> str: ...


def named_move(tap: Line) -> Move:
    """Returns the move that a tap is named after: a sweep's first, or else the one that the others make way for."""
    return tap[0 if is_sweep(tap) else -1]


def cards_of(tap: Line) -> str:
    """Writes a tap's card as 7♥, or a sweep's cards as 5♥…7♥."""
    return f"{tap[0].card}…{tap[-1].card}" if is_sweep(tap) else str(tap[-1].card)


def spoken_cards(tap: Line, *, short: bool = False) -> str:
    last = tap[-1].card
    if not is_sweep(tap):
        return names(short=short)[last]
    name = SHORT_SWEEP_NAME if short else SWEEP_NAME
    return name(first=rank_name(tap[0].card.rank), rank=rank_name(last.rank), suit=suit_name(last.suit))


def the_cards(tap: Line) -> str:
    """Names a tap's card or sweep in full, with its article: the 7 of hearts."""
    name = spoken_cards(tap)
    return THE_SWEEP(cards=name) if is_sweep(tap) else with_article(tap[-1].card, name)


def which_go_next(text_board: bool) -> str:
    return tr("The board names the cards that are wanted next.") if text_board else tr("Gold cards go next.")


def home_label() -> str:
    # Note: Under a card in the picture of the rules, as are RESERVE, PILE and CELL. At most 9 letters.
    return tr("HOME")


def card_names(cards: Iterable[Card]) -> str:
    """Lists cards by name, with no "and", since their order may matter."""
    return ", ".join(map(names().__getitem__, cards))


def contents(cards: Iterable[Card]) -> str:
    # Note: After "Pile 3:", "Fan 3:", "Reserve:" or "Cells:".
    return card_names(cards) or tr_as("in place of a list of cards", "empty")
