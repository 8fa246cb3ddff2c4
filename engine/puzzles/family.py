"""Declares what each family of games must say about its puzzles."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Theme
from engine.rules.base import Rules
from engine.rules.moves import Line
from engine.rules.position import Position


class Features(NamedTuple):
    base: float
    target: float
    taps: float
    guesswork: float  # minus the logarithm of the chance that taps chosen by their appeal all keep the target
    first_doubts: float  # the logarithm of 1 + guesswork, because the step from sure to unsure counts for most


class PuzzleFamily(ABC):
    weights: Features  # `python -m makers.puzzle_weights` gives these

    @abstractmethod
    def appeal(self, position: Position, tap: Line) -> float:
        """Return how tempting a tap looks to a player who does not look ahead. A free move has the most appeal, 1."""

    @abstractmethod
    def own_themes(self, rules: Rules, forks: list[Fork]) -> dict[Theme, bool]:
        """Return whether each theme is true of a puzzle, leaving out the themes that every family has."""

    def plays_itself(self, forks: list[Fork]) -> bool:
        """Return whether a player could solve the puzzle by a habit of this family, without looking at it closely."""
        return False
