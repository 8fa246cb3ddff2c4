"""Lists how each family of games is drawn and put into words."""

from functools import cache
from typing import Any

from engine.rules.base import Rules
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.garden import Garden
from render.fans.family import FANS
from render.freecell.family import FREECELL
from render.garden.family import GARDEN
from render.parts.family import Family
from render.parts.layout import Layout
from render.scene import Scene

FAMILIES: dict[type[Rules], Family[Any]] = {Garden: GARDEN, Fans: FANS, FreeCell: FREECELL}


def family_of(rules: Rules) -> Family[Rules]:
    return FAMILIES[type(rules)]


@cache
def layout_of(rules: Rules) -> Layout:
    """Returns the game's usual layout. It is made once, because it keeps what it has painted."""
    return family_of(rules).layout(rules)


def layout_for(scene: Scene) -> Layout:
    """Returns the game's layout, or the one that its family makes for a puzzle."""
    layout = layout_of(scene.rules)
    return family_of(scene.rules).puzzle_layout(layout, scene.puzzle_start) if scene.puzzle_start else layout
