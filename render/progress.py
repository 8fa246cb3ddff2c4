"""A player's puzzle rating over time, and their weakest theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from engine.puzzles.puzzle import Theme
from language import format_day, plural, tr, tr_as
from render.drawing.canvas import Box, Canvas
from render.drawing.shapes import arc, path
from render.garden.meadow import SPROUT, THEME
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER
from render.reasons import THEME_NAMES

HEIGHT = 340
PANEL, PLOT = Box(8, 8, WIDTH - 16, HEIGHT - 16), Box(92, 84, 478, 160)
GRID = 100  # The scale of ratings begins and ends on a multiple of this.


@dataclass(frozen=True)
class Progress:
    ratings: Sequence[tuple[date, int]]  # the rating after each of the latest attempts. It is never empty
    is_settled: bool
    attempts: int
    weakest: Theme | None

    @property
    def advice(self) -> str:
        if self.weakest:
            return tr("Weakest theme: {theme}", theme=THEME_NAMES[self.weakest])
        return tr("No weak theme so far")

    @property
    def tally(self) -> str:
        if self.is_settled:
            # Note: puzzles that counted for the player's rating. At most 40 letters.
            return plural("Rating after {count} puzzle", "Rating after {count} puzzles", self.attempts)
        # Note: the rating is not yet reliable. At most 40 letters.
        return plural("{count} played, still settling", "{count} played, still settling", self.attempts)


def draw_progress(progress: Progress) -> bytes:
    days, ratings = [day for day, _ in progress.ratings], [rating for _, rating in progress.ratings]
    canvas = Canvas.blank(THEME.palette, WIDTH, HEIGHT, THEME.ground)
    canvas.fill(THEME.well, PANEL.outline(12))
    canvas.write(GOLD, tr_as("a chart's title", "Puzzles"), 26, 26, 26, THEME.font, align=0, room=140)
    canvas.write(PAPER, str(ratings[-1]), WIDTH - 28, 24, 34, align=1)
    canvas.write(THEME.label, progress.tally, WIDTH / 2 + 14, 34, 18, room=280)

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
        canvas.write(THEME.label, format_day(day, "MMMd"), x, PLOT.bottom + 12, 17, align=align)
    canvas.write(PAPER, progress.advice, WIDTH / 2, HEIGHT - 48, 20, room=PANEL.width - 24)
    return canvas.png()


def progress_in_words(progress: Progress) -> str:
    (since, first), (_, now) = progress.ratings[0], progress.ratings[-1]
    if progress.is_settled:
        state = plural(
            "Puzzle rating: {rating}, settled, after {count} puzzle.",
            "Puzzle rating: {rating}, settled, after {count} puzzles.",
            progress.attempts,
            rating=now,
        )
    else:
        state = plural(
            "Puzzle rating: {rating}, still settling, after {count} puzzle.",
            "Puzzle rating: {rating}, still settling, after {count} puzzles.",
            progress.attempts,
            rating=now,
        )
    # Note: "it" is the rating, and the day is such as "3 January".
    start = tr("It was {rating} on {day}.", rating=first, day=format_day(since, "MMMMd"))
    return f"{state} {start} {progress.advice}."
