"""How a server did against par on a day that has closed: a strip under its garden."""

from bisect import bisect_left
from collections.abc import Mapping
from math import inf

from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Pixels
from render.garden.meadow import NIGHT, SPROUT, THEME
from render.hillside import PALETTE
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER

HEIGHT, FLOOR, TALLEST, PITCH, BAR = 190, 152, 74, 112, 72
COLUMNS = {0: "Par", 2: "+1–2", 5: "+3–5", 10: "+6–10", inf: "More"}  # by the most over par


def draw_chart(against_par: Mapping[int, int]) -> Pixels:
    canvas, counts = Canvas.blank(PALETTE, WIDTH, HEIGHT, NIGHT), _counts(against_par)
    canvas.fill_box(THEME.label, Box(20, 0, WIDTH - 40, 1))
    canvas.write(GOLD, "The day’s wins against par", 20, 14, 21, align=0)
    for column, (label, wins) in enumerate(zip(COLUMNS.values(), counts, strict=True)):
        middle, height = WIDTH // 2 + (column - 2) * PITCH, 2 + round(TALLEST * wins / max(counts))
        canvas.fill_box(SPROUT if column else GOLD, Box(middle - BAR // 2, FLOOR - height, BAR, height))
        canvas.write(THEME.label, label, middle, FLOOR + 10, 19)
        if wins:
            canvas.write(PAPER, f"{wins:,}", middle, FLOOR - height - 26, 19)
    return canvas.pixels


def chart_in_words(against_par: Mapping[int, int]) -> str:
    counts = zip(COLUMNS.values(), _counts(against_par), strict=True)
    return f"The day's wins against par. {'; '.join(f'{label}: {wins:,}' for label, wins in counts if wins)}."


def _counts(against_par: Mapping[int, int]) -> list[int]:
    counts = [0] * len(COLUMNS)
    for over, wins in against_par.items():
        counts[bisect_left(list(COLUMNS), over)] += wins
    return counts
