"""The layout of each family of games."""

from engine.fans import Fans
from engine.garden import Garden
from engine.rules import Rules
from render.fans import FansLayout
from render.garden import GardenLayout
from render.layout import Layout

LAYOUTS: dict[type[Rules], Layout] = {Garden: GardenLayout(), Fans: FansLayout()}


def layout_of(rules: Rules) -> Layout:
    return LAYOUTS[type(rules)]
