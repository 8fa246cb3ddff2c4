"""Defines what a family of games must say about its looks. The rest of the drawing is shared."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from engine.rules.base import Rules
from engine.rules.cards import DECK, Card
from engine.rules.position import Position
from language import per_language, tr_as
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Colour, Pixels
from render.parts.sprites import Face, card_sprite
from render.parts.theme import Style

WIDTH = 600  # a phone shows 277 points, so a rank of 20 pixels is 9 points tall


class Stack(NamedTuple):
    """A stack says where the cards of one pile lie."""

    x: int
    y: int
    pitch: int  # the distance from one card down to the next
    covered: Face
    top: Face

    def span(self, first: int, last: int, count: int) -> Box:
        """Returns the visible area of the cards from `first` to `last` inclusive, in a pile of `count` cards."""
        height = (last - first) * self.pitch + (self.top.height if last == count - 1 else self.pitch)
        return Box(self.x, self.y + first * self.pitch, self.top.width, height)

    def lay_over(self, canvas: Canvas, cards: Sequence[Card], gold: Container[Card], four_colours: bool) -> None:
        """Lays cards over any background. This is slower than the plain pasting that a board uses."""
        for depth, card in enumerate(cards):
            face = self.top if depth == len(cards) - 1 else self.covered
            sprite = card_sprite(face, card, face.theme.deck(four_colours).inks[card.suit], card in gold, depth > 0)
            canvas.overlay(sprite, self.x, self.y + depth * self.pitch, face.ground)


class Faces(NamedTuple):
    """Holds a card's face for each place where it can be. A pair is a covered card and a top card."""

    piles: tuple[tuple[Face, Face], ...]  # the usual pair, then smaller pairs for taller piles
    loose: tuple[Face, Face]  # for the picture of the rules, and for a card that glides in a replay
    reserve: Face
    homes: Mapping[int, Face]  # by foundation


class Marking(NamedTuple):
    """Holds the colours and sizes of the marks for the last move and the hint."""

    theme: Style
    tag_cap: int  # the size of a hint's words
    ghost_cap: int  # the size of the name that a card leaves behind

    @property
    def trace_height(self) -> int:
        """A card that has left a pile leaves a trace of this height below the pile."""
        return self.ghost_cap + 12


class Podium(NamedTuple):
    """Holds the y of each part of the picture of a win, and the sizes that differ between boards."""

    name: int
    cheer: int
    hand: int
    figures: int
    ribbon: int
    cheer_cap: int
    hand_scale: float
    figure_cap: int


@dataclass(frozen=True)
class Measures:
    """Holds the sizes and places for one size of board. Each family adds fields of its own."""

    height: int
    faces: Faces
    marking: Marking
    reserve: tuple[Box, ...]
    homes: tuple[Box, ...]  # every suit's place for the first foundation, then for the second
    number_cap: int  # the size of a pile's number
    moves_at: complex
    par_at: complex
    figure_room: int  # the width for the number of moves, and for par
    word_room: int  # the width for the word before either number
    podium: Podium


class Layout(ABC):
    """A layout places everything on one game's board, and paints its background."""

    scenery_top: int  # above this, piles lie on plain ground

    def __init__(self, rules: Rules, theme: Style, measures: Measures) -> None:
        self.rules, self.theme, self.measures = rules, theme, measures
        self.homes = dict(zip(product(rules.foundations, rules.suits), measures.homes, strict=True))
        self.pile_numbers: Sequence[int] = range(1, rules.pile_count + 1)  # of the piles that are drawn
        # Where cells have letters, a card keeps its cell. Any other reserve is shown sorted.
        self.cell_letters: Mapping[Box, str] = {}

    @abstractmethod
    def backdrop(self, position: Position, places: int) -> Canvas:
        """Returns a new canvas with all that lies under the cards, when `places` of the reserve are in use."""

    @abstractmethod
    def stack(self, number: int, count: int, traced: bool) -> Stack:
        """Places a pile of `count` cards. If it is `traced`, it leaves room below for a card's trace."""

    @abstractmethod
    def paint_furniture(self) -> Canvas:
        """Paints the parts of the board that never change, and are the same in every language."""

    @abstractmethod
    def name_places(self, canvas: Canvas) -> None:
        """Writes what the reserve and the foundations are called, somewhere above the piles."""

    def furnished(self) -> Canvas:
        """Returns a new canvas with the parts that never change, and their words."""
        canvas = self._furniture.copy()
        canvas.paste(self._heading(), 0, 0)
        return canvas

    def fitted(self, area: Box, count: int, traced: bool) -> Stack:
        """Places a pile at an area's corner, with the largest faces that are readable within the area's height."""
        room, gaps = area.height - (self.measures.marking.trace_height if traced else 0), max(count - 1, 1)
        for covered, top in self.measures.faces.piles:
            pitch = min(covered.height, (room - top.height) // gaps)
            if pitch >= covered.top + covered.cap + 3:
                break
        return Stack(area.x, area.y, pitch, covered, top)

    def label_box(self, place: Box) -> Box:
        """Returns the area above a place, for a pile's number or a cell's letter."""
        cap = self.measures.number_cap
        return Box(place.x + place.width // 2 - 20, place.y - cap - 8, 40, cap + 6)

    def write_label(self, canvas: Canvas, colour: Colour, label: str, place: Box) -> None:
        box = self.label_box(place)
        canvas.write(colour, label, box.centre.real, box.y + 3, self.measures.number_cap)

    def number_piles(self, canvas: Canvas) -> None:
        for number in self.pile_numbers:
            self.write_label(canvas, self.theme.label, str(number), self.stack(number, 0, traced=False).span(0, 0, 1))

    @cached_property
    def _furniture(self) -> Canvas:
        return self.paint_furniture()

    @per_language()
    def _heading(self) -> Pixels:
        """Paints the strip above the piles, which is the only part that differs between languages."""
        canvas, measures = self._furniture.top(self.stack(1, 0, traced=False).y), self.measures
        self.name_places(canvas)
        # Note: before the number of moves made so far. At most 8 letters.
        moves = tr_as("on a board", "Moves")
        # Note: before the number. At most 5 letters.
        par = tr_as("on a board", "Par")
        for word, at in ((moves, measures.moves_at), (par, measures.par_at)):
            canvas.write(self.theme.label, word, at.real - 8, at.imag + 5, 18, align=1, room=measures.word_room)
        return canvas.pixels


def is_mini(rules: Rules) -> bool:
    """A game with less than a whole deck has room for large cards."""
    return len(rules.pack) < len(DECK)


def grid(face: Face, x: int, y: int, columns: int, rows: int, gap: int) -> tuple[Box, ...]:
    """Returns places for cards, a row at a time."""
    return tuple(
        face.at(x + column * (face.width + gap), y + row * (face.height + gap))
        for row, column in product(range(rows), range(columns))
    )
