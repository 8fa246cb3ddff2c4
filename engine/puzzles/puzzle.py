from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of, format_line, parse_line


class Theme(StrEnum):
    """What a puzzle turns on. The values are stored."""

    BRIDGE = "bridge"  # its line lands a card on one put down from the reserve
    EMPTY_PILE = "empty-pile"  # its line clears a pile and then uses it
    RUN = "run"  # its line moves several cards as one
    DETOUR = "detour"  # its line pays twice for one card
    DEEP_DIG = "deep-dig"  # its line parks several cards to reach one
    HOLD_BACK = "hold-back"  # on its line, a free move is proven to miss, and no twin can go instead
    RIGHT_TWIN = "right-twin"  # on its line, one copy of a card keeps the target and the other is proven to miss
    DEADLOCK = "deadlock"  # its line moves one of two cards that each cover what the other waits for
    BLOCKER = "blocker"  # none of those, and a card covers one that must go home before it


@dataclass(frozen=True)
class Puzzle:
    """Win from here for `target`. Any line that does so is right."""

    rules: Rules
    deal: int
    steps: tuple[Line, ...]  # as `Game.steps`
    line: Line  # one of the cheapest wins from there, as taps with their autoplay
    rating: int
    themes: tuple[Theme, ...]

    @cached_property
    def game(self) -> Game:
        return Game.restore(self.rules, self.deal, self.steps)

    @property
    def target(self) -> int:
        return cost_of(self.line)

    def left_to_spend(self, attempt: Game) -> int:
        """For a game that has gone on from this puzzle's. Below 0 once it has spent too much."""
        return self.game.cost + self.target - attempt.cost


def format_puzzle(puzzle: Puzzle) -> str:
    """One line of text, for storage."""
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
    """Without the cost of reading its moves."""
    return tuple(Theme(theme) for theme in text.rpartition("|")[2].split(",") if theme)
