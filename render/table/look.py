from collections.abc import Callable, Mapping
from typing import NamedTuple

from language import Phrase
from render.table.vector import Vector

STAGES = 4  # layers of scenery, which come out one by one as cards go home


class Look(NamedTuple):
    """What a family of games adds to its theme at the table."""

    name: str
    pictures: Callable[[], Mapping[str, Vector]]  # by the name that the page's styles know each by
    growth: float  # how much taller than it is dealt a pile can get before its cards close up
    tray: Phrase  # the names of its places
    stack: Phrase
    homes: Mapping[int, Phrase]  # by foundation
