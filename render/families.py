"""Every family of games, as it is drawn and put into words."""

from functools import cache
from typing import Any

from engine.rules.base import Rules
from engine.rules.fans import Fans
from engine.rules.garden import Garden
from render.fans.family import FANS
from render.garden.family import GARDEN
from render.parts.family import Family
from render.parts.layout import Layout

FAMILIES: dict[type[Rules], Family[Any]] = {Garden: GARDEN, Fans: FANS}


def family_of(rules: Rules) -> Family[Rules]:
    return FAMILIES[type(rules)]


@cache
def layout_of(rules: Rules) -> Layout:
    """A game's one layout, which keeps what it has painted."""
    return family_of(rules).layout(rules)
