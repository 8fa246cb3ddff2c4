"""How a server did against par on a day that has closed: a strip under its garden."""

from bisect import bisect_left
from collections.abc import Mapping
from math import inf

from language import number, tr, tr_as
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Pixels
from render.garden.meadow import NIGHT, SPROUT, THEME
from render.hillside import PALETTE
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER

HEIGHT, FLOOR, TALLEST, PITCH, BAR = 190, 152, 74, 112, 72
COLUMNS = 0, 2, 5, 10, inf  # for each column, the most moves over par that it counts


def draw_chart(against_par: Mapping[int, int]) -> Pixels:
    canvas, counts = Canvas.blank(PALETTE, WIDTH, HEIGHT, NIGHT), _counts(against_par)
    canvas.fill_box(THEME.label, Box(20, 0, WIDTH - 40, 1))
    canvas.write(GOLD, tr("Wins without help, by moves over par"), 20, 14, 21, align=0, room=WIDTH - 40)
    for column, (label, wins) in enumerate(zip(_labels(), counts, strict=True)):
        middle, height = WIDTH // 2 + (column - 2) * PITCH, 2 + round(TALLEST * wins / max(counts))
        canvas.fill_box(SPROUT if column else GOLD, Box(middle - BAR // 2, FLOOR - height, BAR, height))
        canvas.write(THEME.label, label, middle, FLOOR + 10, 19, room=PITCH - 8)
        if wins:
            canvas.write(PAPER, number(wins), middle, FLOOR - height - 26, 19)
    return canvas.pixels


def chart_in_words(against_par: Mapping[int, int]) -> str:
    counts = zip(_labels(), _counts(against_par), strict=True)
    # Note: one column of a chart, such as "+1–2: 7".
    columns = [tr("{column}: {wins}", column=label, wins=number(wins)) for label, wins in counts if wins]
    return tr("Wins without help, by moves over par. {columns}.", columns="; ".join(columns))


def _labels() -> tuple[str, ...]:
    return tr_as("a chart's bar", "Par"), "+1–2", "+3–5", "+6–10", tr_as("a chart's bar", "More")


def _counts(against_par: Mapping[int, int]) -> list[int]:
    counts = [0] * len(COLUMNS)
    for over, wins in against_par.items():
        counts[bisect_left(COLUMNS, over)] += wins
    return counts
