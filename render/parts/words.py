"""What a family of games must say in words of its own, and the phrases that they are built from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from engine.cards import RANK_NAMES, Card
from engine.moves import RESERVE, Line, Move, is_pile
from engine.position import Position
from engine.rules import Rules, is_sweep

FamilyRules = TypeVar("FamilyRules", bound=Rules)


class Panel(NamedTuple):
    """One point of a lesson: cards in move notation, an arrow, and where they go. A star makes a card gold."""

    heading: str
    text: str  # broken into lines as the picture needs
    moving: str
    onto: str = ""  # if not an empty place
    beneath: str = ""  # what the move uncovers
    labels: tuple[str, str] = "", ""  # of the two places
    foundation: int | None = None  # if the cards go to one


class Words(ABC, Generic[FamilyRules]):
    cheer: str  # on the picture of a win
    home_words: Mapping[int, str]  # where a card goes, by foundation

    @abstractmethod
    def label(self, position: Position, tap: Line) -> str:
        """A tap in a few characters, which begin with the card of its `named_move`."""

    @abstractmethod
    def button_label(self, position: Position, tap: Line, is_twin: bool) -> str:
        """Shorter still. `is_twin` if only the card's place tells this tap from another."""

    @abstractmethod
    def spoken_button(self, position: Position, tap: Line, is_twin: bool) -> str:
        """The same for a screen reader, with no symbols."""

    @abstractmethod
    def idle_rows(self, rules: FamilyRules) -> tuple[str, ...]:
        """What each row of buttons says while it has no move. There are at most four."""

    @abstractmethod
    def row_of(self, rules: FamilyRules, move: Move) -> int:
        """Which of those rows a move belongs in."""

    @abstractmethod
    def wanted(self, rules: FamilyRules, position: Position) -> str:
        """The cards that the foundations take next."""

    def reserve(self, rules: FamilyRules, position: Position) -> str:
        return f"{rules.reserve_word.capitalize()}: {card_names(sorted(position.reserve))}."

    @abstractmethod
    def lesson(self, rules: FamilyRules, text_board: bool) -> tuple[Panel, ...]: ...

    @abstractmethod
    def first_words(self, text_board: bool) -> str: ...

    @abstractmethod
    def button_key(self, text_board: bool) -> str: ...


def named_move(tap: Line) -> Move:
    """What a tap is known by: the start of a sweep, or else the move that the others make way for."""
    return tap[0 if is_sweep(tap) else -1]


def cards_of(tap: Line) -> str:
    """7♥, or 5♥…7♥ for a sweep."""
    return f"{tap[0].card}…{tap[-1].card}" if is_sweep(tap) else str(tap[-1].card)


def spoken_cards(tap: Line) -> str:
    return f"{RANK_NAMES[tap[0].card.rank - 1]} through {tap[-1].card.name}" if is_sweep(tap) else tap[-1].card.name


def carries_a_run(position: Position, move: Move) -> bool:
    return is_pile(move.source) and is_pile(move.target) and position.pile(move.source)[-1] != move.card


def which_go_next(text_board: bool) -> str:
    return "The board names the cards that are wanted next." if text_board else "Gold cards go next."


def place_name(rules: Rules, place: int) -> str:
    return f"the {rules.reserve_word}" if place == RESERVE else f"{rules.pile_word} {place}"


def card_names(cards: Iterable[Card], otherwise: str = "empty") -> str:
    return ", ".join(card.name for card in cards) or otherwise
