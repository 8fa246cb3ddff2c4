"""Lays out the boards of the FreeCell games: cells on the left, foundations on the right, and columns below."""

from dataclasses import dataclass
from string import ascii_lowercase

from engine.rules.base import Rules
from engine.rules.moves import UP
from engine.rules.position import Position
from language import tr, tr_as
from render.drawing.canvas import Box, Canvas
from render.freecell import coast
from render.freecell.coast import THEME
from render.freecell.faces import FULL_FACES, MINI_FACES, ripple
from render.parts.layout import Layout, Marking, Measures, Podium, Stack, grid, is_mini
from render.parts.sprites import pip_stencil

GAP = 4  # between cards
HORIZON = 56


@dataclass(frozen=True)
class FreeCellMeasures(Measures):
    columns: Box  # the area of all the columns at their tallest
    title: Box  # reaches from the top of the capitals to the baseline
    counter: Box  # the panel behind the moves and par


FULL = FreeCellMeasures(
    height=668,
    faces=FULL_FACES,
    marking=Marking(THEME, tag_cap=14, ghost_cap=16),
    reserve=grid(FULL_FACES.reserve, 6, 84, columns=4, rows=1, gap=GAP),
    homes=grid(FULL_FACES.homes[UP], 318, 84, columns=4, rows=1, gap=GAP),
    number_cap=18,
    moves_at=440 + 16j,
    par_at=551 + 16j,
    figure_room=40,
    word_room=62,
    podium=Podium(name=84, cheer=124, hand=204, figures=418, ribbon=524, cheer_cap=46, hand_scale=1, figure_cap=62),
    columns=Box(6, 168, 588, 483),
    title=Box(14, 11, 256, 35),
    counter=Box(362, 9, 232, 37),
)
MINI = FreeCellMeasures(
    height=536,
    faces=MINI_FACES,
    marking=Marking(THEME, tag_cap=18, ghost_cap=21),
    reserve=grid(MINI_FACES.reserve, 10, 84, columns=2, rows=1, gap=GAP),
    homes=grid(MINI_FACES.homes[UP], 230, 84, columns=4, rows=1, gap=GAP),
    number_cap=18,
    moves_at=440 + 16j,
    par_at=551 + 16j,
    figure_room=40,
    word_room=62,
    podium=Podium(name=66, cheer=102, hand=166, figures=336, ribbon=416, cheer_cap=38, hand_scale=0.8, figure_cap=46),
    columns=Box(14, 176, 572, 340),
    title=Box(8, 17, 184, 23),
    counter=Box(362, 9, 232, 37),
)


class FreeCellLayout(Layout):
    measures: FreeCellMeasures

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, THEME, MINI if is_mini(rules) else FULL)
        self.scenery_top = self.measures.height - coast.HEIGHT
        self.cell_letters = dict(zip(self.measures.reserve, ascii_lowercase, strict=False))

    def backdrop(self, position: Position, places: int) -> Canvas:
        canvas = self.furnished()
        canvas.paste(
            coast.sea(sum(position.up) * (coast.STAGES + 1) // len(self.rules.pack)).pixels, 0, self.scenery_top
        )
        return canvas

    def stack(self, number: int, count: int, traced: bool) -> Stack:
        columns = self.measures.columns
        width = self.measures.faces.piles[0][1].width
        return self.fitted(columns._replace(x=columns.x + (number - 1) * (width + GAP)), count, traced)

    def name_places(self, canvas: Canvas) -> None:
        first, *_, last = self.measures.homes
        middle, y = (first.centre + last.centre).real / 2, self.label_box(first).y + 4
        canvas.write(THEME.label, tr_as("on a board", "HOME"), middle, y, 16)
        for box in self.measures.reserve:
            canvas.write(THEME.faint, tr("CELL"), box.centre.real, box.centre.imag - 8, 15, room=box.width - 8)

    def paint_furniture(self) -> Canvas:
        measures, title = self.measures, self.measures.title
        last_cell, first_home = measures.reserve[-1], measures.homes[0]
        foot = complex((last_cell.centre + first_home.centre).real / 2, first_home.bottom - 6)
        canvas = coast.seascape(measures.height, HORIZON, foot, foot.imag - 4)
        THEME.write_title(canvas, self.rules.name, title.x, title.y, title.height, room=title.width)
        canvas.fill(THEME.well, measures.counter.outline(10))
        for cell, letter in self.cell_letters.items():
            canvas.fill(THEME.well, cell.outline())
            self.write_label(canvas, THEME.label, letter, cell)
        face = measures.faces.homes[UP]
        for (_, suit), box in self.homes.items():
            canvas.fill(THEME.well, box.outline())
            size = face.height * 3 // 5
            canvas.paint(THEME.faint, pip_stencil(suit, size), box.centre.real - size / 2, box.centre.imag - size / 2)
        self.number_piles(canvas)
        for number in self.pile_numbers:
            box = self.stack(number, 0, traced=False).span(0, 0, 1)
            canvas.fill(THEME.well, box.outline())
            canvas.paint(THEME.faint, ripple(box.width), box.centre.real, box.centre.imag)
        return canvas
