"""Holds the colours that mean the same in every game, and those that a family chooses."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import product
from typing import NamedTuple

from render.drawing.canvas import Canvas
from render.drawing.palette import Colour, Palette
from render.drawing.stencils import Font

PAPER, GOLD, AMBER, EDGE = "#fffcf4", "#ffdd70", "#f7a233", "#8f897c"
BLACK, RED, BLUE, TEAL, ROSE = "#141418", "#da280e", "#2e28d0", "#008f74", "#d4447c"
HINT, LAST = "#ff6fd0", "#7fe3ff"

CLASSIC_INKS = BLACK, BLACK, RED, RED  # by suit
FOUR_INKS = TEAL, BLACK, RED, BLUE
PAIRED_INKS = BLUE, BLACK, RED, ROSE  # the black suits are both dark and cool, and the red suits are both warm


class Ink(NamedTuple):
    rank: Colour
    pip: Colour


class Deck(Enum):
    """A deck has an ink for each suit."""

    CLASSIC = CLASSIC_INKS, CLASSIC_INKS
    FOUR_COLOURS = FOUR_INKS, FOUR_INKS
    ALTERNATING = CLASSIC_INKS, PAIRED_INKS  # four colours for a game in which red and black must alternate

    def __init__(self, ranks: tuple[Colour, ...], pips: tuple[Colour, ...]) -> None:
        self.inks = tuple(map(Ink, ranks, pips))


@dataclass(frozen=True, eq=False)
class Style:
    ground: Colour
    well: Colour  # darker than the ground, for trays and empty places
    faint: Colour  # for outlines on the ground or the well
    label: Colour  # for words on the ground or the well
    trim: Colour  # for the ornament on a card
    font: Font
    title_room: int  # the width that the banner leaves clear for a title
    cheer_room: int  # the width that the scenery of a win leaves clear for the cheer
    scenery: tuple[tuple[Colour, Colour], ...]  # the pairs of colours that meet most often in the scenery
    four_colour_deck: Deck = Deck.FOUR_COLOURS

    def deck(self, four_colours: bool) -> Deck:
        return self.four_colour_deck if four_colours else Deck.CLASSIC

    def write_title(
        self,
        canvas: Canvas,
        title: str,
        x: int,
        y: int,
        cap: int,
        align: float = 0,
        colour: Colour = PAPER,
        room: int | None = None,
    ) -> None:
        """Writes a title in the family's own font, with a shadow."""
        canvas.write(self.well, title, x + 1, y + 1 + cap // 14, cap, self.font, align, room)
        canvas.write(colour, title, x, y, cap, self.font, align, room)

    @cached_property
    def palette(self) -> Palette:
        on_cards = product((PAPER, GOLD), (*(ink.pip for ink in self.four_colour_deck.inks), self.trim, self.well))
        on_ground = product((self.ground, self.well), (self.label, LAST))
        marks = (
            (PAPER, EDGE),
            (AMBER, GOLD),
            (PAPER, self.ground),
            (HINT, self.well),
            (self.ground, self.well),
            (self.faint, self.well),
        )
        return Palette((*on_cards, *on_ground, *marks, *self.scenery))
