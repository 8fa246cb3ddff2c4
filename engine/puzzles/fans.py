"""The puzzles of the games with fans."""

from engine.puzzles.family import Features, PuzzleFamily
from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Theme
from engine.rules.base import Rules
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position

PER_PARK = 10  # a tap's appeal is divided by this for each card that it parks


class FansPuzzles(PuzzleFamily):
    weights = Features(base=845, target=-26, taps=36, guesswork=76, first_doubts=15)

    def appeal(self, position: Position, tap: Line) -> float:
        return float(PER_PARK ** -cost_of(tap))

    def own_themes(self, rules: Rules, forks: list[Fork]) -> dict[Theme, bool]:
        return {
            Theme.DEEP_DIG: any(cost_of(fork.tap) > 1 for fork in forks),
            Theme.RIGHT_TWIN: any(fork.is_wrong_twin(miss) for fork in forks for miss in fork.missing),
        }
