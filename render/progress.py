"""A player's puzzle rating over time, and their weakest theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from engine.puzzles.puzzle import Theme
from render.drawing.canvas import Box, Canvas
from render.drawing.shapes import arc, path
from render.garden.meadow import SPROUT, THEME
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER
from render.reasons import THEME_NAMES
from render.wording import counted

HEIGHT = 340
PANEL, PLOT = Box(8, 8, WIDTH - 16, HEIGHT - 16), Box(92, 84, 478, 160)
GRID = 100  # points of rating: the scale begins and ends on a multiple of this


@dataclass(frozen=True)
class Progress:
    ratings: Sequence[tuple[date, int]]  # after each of the latest attempts, of which there is at least one
    is_settled: bool
    attempts: int
    weakest: Theme | None

    @property
    def advice(self) -> str:
        return f"Weakest theme: {THEME_NAMES[self.weakest]}" if self.weakest else "No weak theme so far"


def draw_progress(progress: Progress) -> bytes:
    days, ratings = [day for day, _ in progress.ratings], [rating for _, rating in progress.ratings]
    canvas = Canvas.blank(THEME.palette, WIDTH, HEIGHT, THEME.ground)
    canvas.fill(THEME.well, PANEL.outline(12))
    canvas.write(GOLD, "Puzzles", 26, 26, 26, THEME.font, align=0)
    canvas.write(PAPER, str(ratings[-1]), WIDTH - 28, 24, 34, align=1)
    tally = f"{progress.attempts:,} rated" if progress.is_settled else f"{progress.attempts:,} rated, still settling"
    canvas.write(THEME.label, tally, WIDTH / 2 + 14, 34, 18)

    low, high = min(ratings) // GRID * GRID, max(ratings) // GRID * GRID + GRID

    def height_of(rating: float) -> float:
        return PLOT.bottom - (rating - low) / (high - low) * PLOT.height

    for level in (low, (low + high) // 2, high):
        y = height_of(level)
        canvas.stroke(THEME.faint, 1.5, path(complex(PLOT.x, y), complex(PLOT.x + PLOT.width, y)))
        canvas.write(THEME.label, str(level), PLOT.x - 10, y - 9, 18, align=1)
    step = PLOT.width / max(1, len(ratings) - 1)
    points = [complex(PLOT.x + number * step, height_of(rating)) for number, rating in enumerate(ratings)]
    if len(points) > 1:
        canvas.stroke(SPROUT, 4, path(*points))
    canvas.fill(GOLD, arc(points[-1], 7))
    for day, x, align in ((days[0], PLOT.x, 0), (days[-1], PLOT.x + PLOT.width, 1)):
        canvas.write(THEME.label, f"{day.day} {day:%b}", x, PLOT.bottom + 12, 17, align=align)
    canvas.write(PAPER, progress.advice, WIDTH / 2, HEIGHT - 48, 20, room=PANEL.width - 24)
    return canvas.png()


def progress_in_words(progress: Progress) -> str:
    (since, first), (_, now) = progress.ratings[0], progress.ratings[-1]
    state = "settled" if progress.is_settled else "still settling"
    return (
        f"Puzzle rating: {now}, {state}, after {counted(progress.attempts, 'puzzle')}. "
        f"It was {first} on {since.day} {since:%B}. {progress.advice}."
    )
