from collections.abc import Callable, Mapping
from typing import NamedTuple

from language import Phrase
from render.table.vector import Vector

STAGES = 4  # The scenery has this many layers, which appear one by one as cards go home.


class Look(NamedTuple):
    """What a family of games adds to its theme at the table."""

    name: str
    pictures: Callable[[], Mapping[str, Vector]]  # Each picture's key is its name in the page's styles.
    growth: float  # A pile can grow to this many times its dealt size before its cards close up.
    refills_stacks: bool  # A card can move to an empty pile, so even a puzzle must show every pile.
    tray: Phrase  # These three fields name the places.
    stack: Phrase
    homes: Mapping[int, Phrase]  # The key is UP or DOWN.
    tray_leads: bool = False  # The cells belong at the top left, and the foundations at the top right.
