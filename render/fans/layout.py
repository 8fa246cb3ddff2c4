"""Lays out the boards of the fans games, with the foundations and cells above rows of fans."""

from dataclasses import dataclass
from itertools import product
from math import ceil

from engine.rules.base import Rules
from engine.rules.moves import UP
from engine.rules.position import Position
from language import tr_as
from render.drawing.canvas import Box, Canvas
from render.fans import prairie
from render.fans.faces import FULL_FACES, MINI_FACES, paint_arrow
from render.fans.prairie import THEME
from render.parts.layout import Layout, Marking, Measures, Podium, Stack, grid, is_mini
from render.parts.sprites import pip_stencil

SIGN = Box(446, 3, 150, 71)


@dataclass(frozen=True)
class FansMeasures(Measures):
    first_fan: Box  # the top left fan's corner, and the distances to the next column and row
    columns: int
    rows: int
    labels: tuple[complex, complex]  # where the words HOME and CELLS go
    label_room: int


FULL = FansMeasures(
    height=662,
    faces=FULL_FACES,
    marking=Marking(THEME, tag_cap=14, ghost_cap=16),
    reserve=grid(FULL_FACES.reserve, 71, 134, columns=8, rows=1, gap=4),
    homes=grid(FULL_FACES.homes[UP], 71, 84, columns=8, rows=1, gap=4),
    number_cap=17,
    moves_at=522 + 12j,
    par_at=522 + 42j,
    figure_room=68,
    word_room=61,
    podium=Podium(name=26, cheer=72, hand=176, figures=442, ribbon=546, cheer_cap=62, hand_scale=1, figure_cap=62),
    first_fan=Box(5, 206, 66, 159),
    columns=9,
    rows=3,
    labels=(36 + 99j, 36 + 149j),
    label_room=64,
)
MINI = FansMeasures(
    height=520,
    faces=MINI_FACES,
    marking=Marking(THEME, tag_cap=18, ghost_cap=21),
    reserve=grid(MINI_FACES.reserve, 211, 111, columns=4, rows=2, gap=5),
    homes=grid(MINI_FACES.homes[UP], 6, 111, columns=2, rows=1, gap=5),
    number_cap=19,
    moves_at=522 + 12j,
    par_at=522 + 42j,
    figure_room=68,
    word_room=61,
    podium=Podium(name=16, cheer=52, hand=128, figures=332, ribbon=411, cheer_cap=48, hand_scale=0.82, figure_cap=44),
    first_fan=Box(9, 275, 98, 240),
    columns=6,
    rows=1,
    labels=(100 + 88j, 402 + 88j),
    label_room=188,
)


class FansLayout(Layout):
    measures: FansMeasures

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, THEME, MINI if is_mini(rules) else FULL)
        measures, first = self.measures, self.measures.first_fan
        self.scenery_top = measures.height
        ((covered, top),) = measures.faces.piles
        places = [
            Stack(first.x + column * first.width, first.y + row * first.height, covered.height, covered, top)
            for row, column in product(range(measures.rows), range(measures.columns))
        ]
        # A game with fewer fans has shorter rows, which are aligned to the right.
        unused = measures.columns - ceil(rules.pile_count / measures.rows)
        used = [place for n, place in enumerate(places) if n % measures.columns >= unused]
        self.stacks = dict(zip(self.pile_numbers, used, strict=False))
        self._spare = [place for place in places if place not in self.stacks.values()]

    def backdrop(self, position: Position, places: int) -> Canvas:
        canvas = self.furnished()
        for number, stack in self.stacks.items():
            if not position.piles[number - 1]:
                keepsake = prairie.keepsake((number - 1) * 2 % prairie.KEEPSAKES, stack.top.width)
                canvas.paste(keepsake, stack.x, stack.y + self.measures.marking.trace_height)
        return canvas

    def stack(self, number: int, count: int, traced: bool) -> Stack:
        return self.stacks[number]

    def name_places(self, canvas: Canvas) -> None:
        home = tr_as("on a board", "HOME")
        # Note: at most 8 letters.
        cells = tr_as("on a board", "CELLS")
        for word, at in zip((home, cells), self.measures.labels, strict=True):
            canvas.write(THEME.label, word, at.real, at.imag, 16, room=self.measures.label_room)

    def paint_furniture(self) -> Canvas:
        measures = self.measures
        canvas = prairie.horizon(measures.height)
        THEME.write_title(canvas, self.rules.name, 12, 16, 32, room=THEME.title_room)
        canvas.fill(THEME.well, SIGN.outline(8))
        canvas.stroke(THEME.trim, 1.5, SIGN.outline(6, inset=3))
        for box in (*measures.reserve, *self.homes.values()):
            canvas.fill(THEME.well, box.outline())
        for (foundation, suit), box in self.homes.items():
            face, inset = measures.faces.homes[foundation], box.width // 12
            letter, size = "A" if foundation == UP else "K", face.cap
            canvas.write(THEME.faint, letter, box.x + inset + 1, box.y + face.top, size, align=0)
            canvas.paint(THEME.faint, pip_stencil(suit, size), box.x + box.width - inset + 1 - size, box.y + face.top)
            paint_arrow(canvas, THEME.label, foundation, face, box.x, box.y)
        self.number_piles(canvas)
        # Cacti take the room that the fans leave.
        for place in self._spare:
            row = (place.y - measures.first_fan.y) // measures.first_fan.height
            prairie.cactus(canvas, complex(place.x + place.top.width / 2, place.y + 128), 64 + row * 12)
        return canvas
