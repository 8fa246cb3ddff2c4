"""The puzzles of the gardens."""

from engine.puzzles.building import BuildingPuzzles, paid_moves, uses_a_cleared_pile
from engine.puzzles.family import Features
from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Theme
from engine.rules.base import Rules
from engine.rules.moves import RESERVE


class GardenPuzzles(BuildingPuzzles):
    weights = Features(base=528, target=5, taps=-10, guesswork=43, first_doubts=307)

    def own_themes(self, rules: Rules, forks: list[Fork]) -> dict[Theme, bool]:
        start, paid = forks[0].position, paid_moves(forks)
        bridges = {move.card for _, move in paid if move.source == RESERVE}
        return super().own_themes(rules, forks) | {
            Theme.BRIDGE: any(fork.position.landing_card(move) in bridges for fork, move in paid),
            Theme.EMPTY_PILE: any(uses_a_cleared_pile(start, fork.position, move) for fork, move in paid),
        }
