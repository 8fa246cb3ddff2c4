"""Works out where everything in a scene lies."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.rules.cards import Card
from engine.rules.moves import RESERVE, Line, is_foundation
from render.drawing.canvas import Box
from render.parts.layout import Layout
from render.scene import Scene

Places = Sequence[tuple[Card | None, bool]]  # the card in each place of the reserve, and whether it has just left


class Placement:
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.layout = layout
        self.position = position = scene.position
        left = {move.source: move.card for move in reversed(scene.last)}  # the first card to leave each place
        self.stacks = {n: layout.stack(n, len(position.piles[n - 1]), n in left) for n in layout.pile_numbers}
        self.traces = [(card, self._below(number)) for number, card in left.items() if number in self.stacks]

        places = _in_own_cells(scene) if layout.cell_letters else _sorted(scene, len(layout.measures.reserve))
        self.places = len(places)
        self.reserve: list[tuple[Card, Box]] = []
        for (card, is_gone), box in zip(places, layout.measures.reserve, strict=False):
            if card:
                (self.traces if is_gone else self.reserve).append((card, box))
        taken = {box for _, box in self.reserve}
        self.vacant = [box for box in layout.measures.reserve if box not in taken]

    def span(self, number: int, first: int, last: int) -> Box:
        return self.stacks[number].span(first, last, len(self.position.pile(number)))

    def top(self, number: int) -> Box:
        """Returns the area of a pile's top card, or of its empty place."""
        count = max(len(self.position.pile(number)), 1)
        return self.stacks[number].span(count - 1, count - 1, count)

    def find(self, card: Card, place: int) -> Box | None:
        """Returns the area of a card at that place. In a pile, the area includes the cards that lie on it."""
        if is_foundation(place):
            return self.layout.homes[place, card.suit]
        if place == RESERVE:
            return next((box for other, box in self.reserve if other == card), None)
        pile = self.position.pile(place)
        if card not in pile:
            return None
        return self.span(place, len(pile) - 1 - pile[::-1].index(card), len(pile) - 1)

    def labels_of(self, line: Line) -> dict[Box, str]:
        """Returns the number of each pile, and the letter of each cell, that a line takes a card from."""
        piles = {self.stacks[source].span(0, 0, 1): str(source) for _, source, _ in line if source != RESERVE}
        cells = [self.find(card, source) for card, source, _ in line if source == RESERVE]
        return piles | {cell: letter for cell, letter in self.layout.cell_letters.items() if cell in cells}

    def _below(self, number: int) -> Box:
        top = self.top(number)
        y = top.bottom + 2 if self.position.pile(number) else top.y
        return Box(top.x, y, top.width, self.layout.measures.marking.trace_height - 2)


def _sorted(scene: Scene, room: int) -> Places:
    """Sorts the reserve. Cards that have just left it keep their places for a turn, as far as there is room."""
    gone = [move.card for move in scene.last if move.source == RESERVE][: room - len(scene.position.reserve)]
    return sorted([(card, False) for card in scene.position.reserve] + [(card, True) for card in gone])


def _in_own_cells(scene: Scene) -> Places:
    seats = zip_longest(scene.seats or scene.position.reserve, scene.earlier_seats)
    return [(card or earlier, not card) for card, earlier in seats]
