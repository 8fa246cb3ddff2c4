"""Lists what each family of games says about its puzzles."""

from engine.puzzles.family import PuzzleFamily
from engine.puzzles.fans import FansPuzzles
from engine.puzzles.freecell import FreeCellPuzzles
from engine.puzzles.garden import GardenPuzzles
from engine.rules.base import Rules
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.garden import Garden

FAMILIES: dict[type[Rules], PuzzleFamily] = {Garden: GardenPuzzles(), Fans: FansPuzzles(), FreeCell: FreeCellPuzzles()}


def family_of(rules: Rules) -> PuzzleFamily:
    return FAMILIES[type(rules)]
