"""A puzzle, its themes, and the text in which it is stored."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of, format_line, parse_line


class Theme(StrEnum):
    """An idea that a puzzle teaches. The values are stored.

    A puzzle's theme is the first of these that is true of it, so the ideas that most puzzles contain come last.
    """

    DETOUR = "detour"  # the line pays twice to move one card
    BRIDGE = "bridge"  # the line lands a card on one put down from the reserve
    FREE_A_CELL = "free-a-cell"  # the line moves a card from a cell to a column
    ROOM_FOR_A_RUN = "room-for-a-run"  # the line moves a run that is longer than could move at the start
    SAVE_A_CELL = "save-a-cell"  # the line moves a card to a column, and parking it instead is proven to miss
    EMPTY_COLUMN = "empty-column"  # the line clears a column, and then puts there a card that has no other good place
    DEEP_DIG = "deep-dig"  # the line parks several cards to reach one
    RUN = "run"  # the line moves several cards as one
    DEADLOCK = "deadlock"  # the line moves one of two cards that each cover a card needed by the other
    HOLD_BACK = "hold-back"  # along the line, a free move is proven to miss, and its card's twin cannot go instead
    EMPTY_PILE = "empty-pile"  # the line clears a pile and then uses it
    PARKING = "parking"  # the line parks a card, and parking another that covers a lower card is proven to miss
    RIGHT_TWIN = "right-twin"  # along the line, one copy of a card keeps the target and the other is proven to miss
    BLOCKER = "blocker"  # the line moves a card that covers one that must go home before it


@dataclass(frozen=True)
class Puzzle:
    """A position that must be won in `target` moves. Any line that does so is right."""

    rules: Rules
    deal: int
    steps: tuple[Line, ...]  # the taps that led from the deal to the position, as in `Game.steps`
    line: Line  # one of the cheapest wins from there, as taps with their autoplay
    rating: int
    themes: tuple[Theme, ...]  # a puzzle of the stock has one, a player's mistake none, and a retired puzzle any number

    @cached_property
    def game(self) -> Game:
        return Game.restore(self.rules, self.deal, self.steps)

    @property
    def target(self) -> int:
        return cost_of(self.line)

    def left_to_spend(self, attempt: Game) -> int:
        """Return how many moves an attempt at this puzzle has left. It is negative once the attempt has too many."""
        return self.game.cost + self.target - attempt.cost


def format_puzzle(puzzle: Puzzle) -> str:
    """Write a puzzle as one line of text, for storage."""
    steps, themes = ",".join(map(format_line, puzzle.steps)), ",".join(puzzle.themes)
    return f"{puzzle.rules.id}|{puzzle.deal}|{steps}|{format_line(puzzle.line)}|{puzzle.rating}|{themes}"


def parse_puzzle(text: str) -> Puzzle:
    game, deal, steps, line, rating, _ = text.split("|")
    return Puzzle(
        GAMES[game],
        int(deal),
        tuple(map(parse_line, steps.split(","))),
        parse_line(line),
        int(rating),
        themes_in(text),
    )


def themes_in(text: str) -> tuple[Theme, ...]:
    """Read only the themes from a puzzle's text, which is much quicker than parsing its moves."""
    return tuple(Theme(theme) for theme in text.rpartition("|")[2].split(",") if theme)
