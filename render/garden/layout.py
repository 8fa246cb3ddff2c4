"""Lays out the boards of the garden games.

A full game's reserve is on the right, so that a pile has the board's whole height. A Mini's reserve lies across the
top, so that the piles have the board's whole width.
"""

from dataclasses import dataclass
from functools import cache

from engine.rules.base import Rules
from engine.rules.moves import UP
from engine.rules.position import Position
from language import tr_as
from render.drawing.canvas import Box, Canvas
from render.drawing.stencils import Stencil, fill, fitting
from render.garden import meadow
from render.garden.faces import FULL_FACES, MINI_FACES, seed_leaves
from render.garden.meadow import THEME
from render.parts.layout import WIDTH, Layout, Marking, Measures, Podium, Stack, grid, is_mini
from render.parts.sprites import pip_stencil

GAP = 5  # between cards, and round the reserve
TRAY_RADIUS = 10
LINE_GAP = 7  # between the lines of the title


@dataclass(frozen=True)
class GardenMeasures(Measures):
    beds: Box  # the area of all the piles at their tallest
    title: Box  # reaches from the top of the capitals to the last baseline
    title_lines: int
    counter: Box  # the panel behind the moves and par
    tray: Box  # the panel behind the reserve, at its shortest; it grows downwards
    tray_label: Box  # the word RESERVE, whose capitals are as tall as this box
    home_pip: Box  # the suit's place within an empty foundation
    home_label: int  # how far down an empty foundation its word is


FULL = GardenMeasures(
    height=636,
    faces=FULL_FACES,
    marking=Marking(THEME, tag_cap=14, ghost_cap=16),
    reserve=grid(FULL_FACES.reserve, 451, 138, columns=2, rows=8, gap=GAP),
    homes=grid(FULL_FACES.homes[UP], 305, 6, columns=4, rows=1, gap=GAP),
    number_cap=19,
    moves_at=88 + 72j,
    par_at=222 + 72j,
    figure_room=80,
    word_room=68,
    podium=Podium(name=112, cheer=150, hand=209, figures=358, ribbon=458, cheer_cap=36, hand_scale=1, figure_cap=62),
    beds=Box(7, 138, 433, 482),
    title=Box(12, 11, 276, 34),
    title_lines=1,
    counter=Box(7, 65, 287, 37),
    tray=Box(446, 107, 151, 50),
    tray_label=Box(451, 115, 141, 16),
    home_pip=Box(17, 44, 34, 34),
    home_label=15,
)
MINI = GardenMeasures(
    height=520,
    faces=MINI_FACES,
    marking=Marking(THEME, tag_cap=18, ghost_cap=21),
    reserve=grid(MINI_FACES.reserve, 206, 83, columns=4, rows=1, gap=GAP),
    homes=grid(MINI_FACES.homes[UP], 206, 6, columns=4, rows=1, gap=GAP),
    number_cap=19,
    moves_at=81 + 87j,
    par_at=81 + 121j,
    figure_room=36,
    word_room=62,
    podium=Podium(name=90, cheer=124, hand=177, figures=290, ribbon=372, cheer_cap=32, hand_scale=0.76, figure_cap=46),
    beds=Box(12, 184, 577, 330),
    title=Box(12, 9, 184, 57),
    title_lines=2,
    counter=Box(7, 78, 113, 76),
    tray=Box(124, 78, 470, 76),
    tray_label=Box(127, 109, 77, 14),
    home_pip=Box(31, 30, 30, 30),
    home_label=8,
)


class GardenLayout(Layout):
    measures: GardenMeasures

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, THEME, MINI if is_mini(rules) else FULL)
        self.scenery_top = self.measures.height - meadow.HEIGHT

    def backdrop(self, position: Position, places: int) -> Canvas:
        canvas, tray = self.furnished(), self.measures.tray
        stage = sum(position.up) * meadow.STAGES // len(self.rules.pack)
        canvas.paste(meadow.meadow(stage).pixels, 0, self.scenery_top)
        # The tray shrinks with the reserve and uncovers the meadow.
        top = tray.bottom - TRAY_RADIUS
        foot = self.measures.reserve[max(places, 1) - 1].bottom + GAP - TRAY_RADIUS
        canvas.fill_box(THEME.well, Box(tray.x, top, tray.width, foot - top))
        canvas.paint(THEME.well, _tray_end(tray.width), tray.x, foot - TRAY_RADIUS)
        return canvas

    def stack(self, number: int, count: int, traced: bool) -> Stack:
        beds, width = self.measures.beds, self.measures.faces.reserve.width
        return self.fitted(beds._replace(x=beds.x + (number - 1) * (width + GAP)), count, traced)

    def name_places(self, canvas: Canvas) -> None:
        label, down = self.measures.tray_label, self.measures.home_label
        # Note: at most 10 letters.
        reserve = tr_as("on a board", "RESERVE")
        canvas.write(THEME.label, reserve, label.centre.real, label.y, label.height, room=label.width)
        # Note: the foundations. At most 7 letters.
        home = tr_as("on a board", "HOME")
        for box in self.homes.values():
            canvas.write(THEME.faint, home, box.centre.real, box.y + down, 15, room=box.width - 6)

    def paint_furniture(self) -> Canvas:
        measures = self.measures
        canvas = Canvas.blank(THEME.palette, WIDTH, measures.height, THEME.ground)
        for box in (measures.counter, measures.tray):
            canvas.fill(THEME.well, box.outline(TRAY_RADIUS))
        self._write_name(canvas)
        pip = measures.home_pip
        for (_, suit), box in self.homes.items():
            canvas.fill(THEME.well, box.outline())
            canvas.paint(THEME.faint, pip_stencil(suit, pip.width), box.x + pip.x, box.y + pip.y)
        self.number_piles(canvas)
        for number in self.pile_numbers:
            box = self.stack(number, 0, traced=False).span(0, 0, 1)
            canvas.fill(THEME.well, box.outline())
            canvas.paint(THEME.faint, seed_leaves(box.width), box.centre.real, box.centre.imag + 8)
        return canvas

    def _write_name(self, canvas: Canvas) -> None:
        box = self.measures.title
        lines = self.rules.name.split(maxsplit=self.measures.title_lines - 1)
        leading = (box.height + LINE_GAP) // self.measures.title_lines
        for row, line in enumerate(lines, 1):
            cap = fitting(line, leading - LINE_GAP, box.width, THEME.font)
            THEME.write_title(canvas, line, box.x, box.y + row * leading - LINE_GAP - cap, cap)


@cache
def _tray_end(width: int) -> Stencil:
    return fill(Box(0, 0, width, 2 * TRAY_RADIUS).outline(TRAY_RADIUS))
