"""A player's record: totals, a calendar of dailies, scores against par, and honours."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from engine.scoring import Month
from render import honours
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Pixels
from render.drawing.shapes import LEAF, turn
from render.drawing.stencils import Stencil, fill, stroke
from render.garden.meadow import FLOWERS, SPROUT, THEME, banner, posy
from render.parts.theme import GOLD, PAPER
from render.wording import counted

MARGIN = 8
WEEKS, DAY_WIDTH, DAY_HEIGHT = 6, 42, 38
TOTALS = {word: Box(8 + 148 * n, 88, 140, 76) for n, word in enumerate(("Games", "Wins", "Streak", "Best streak"))}
CALENDAR, CHART = Box(8, 172, 314, 326), Box(330, 172, 262, 326)
PANELS = *TOTALS.values(), CALENDAR, CHART, *honours.PANELS
RECENT_DAILIES = 14  # that the words list
BAR_LEFT, BAR_LENGTH, BAR_TOP, BAR_PITCH = CHART.x + 96, 96, 48, 39
# For a game with no daily.
PLAIN_TOTALS = {word: Box(8, 88 + 111 * n, 314, 104) for n, word in enumerate(("Games", "Wins", "Races won"))}
PLAIN_CHART = CHART._replace(y=88)


class Bucket(NamedTuple):
    most: float  # over par
    label: str
    in_words: str


BUCKETS = (
    Bucket(-1, "Under", "under par"),
    Bucket(0, "Par", "at par"),
    *(Bucket(high, f"+{low + 1}–{high}", f"at {low + 1} to {high} over") for low, high in pairwise((0, 2, 5, 10, 20))),
    Bucket(inf, "More", "at more than 20 over"),
)


@dataclass(frozen=True)
class Stats:
    title: str  # a game's name or "All games"; never a player's own text
    games: int
    wins: int
    streak: int
    best_streak: int
    today: date
    dailies: Mapping[date, bool]  # whether each day's was won; absent if it was not played
    against_par: Mapping[int, int]  # the number of wins by score minus par
    months: Mapping[date, Month] = field(default_factory=dict)  # by each one's first day
    weeks_won: int = 0  # as champion
    months_won: int = 0
    races_won: int = 0
    has_daily: bool = True


def draw_stats(stats: Stats) -> bytes:
    """The record as a PNG."""
    if not stats.has_daily:
        return _draw_plain(stats)
    canvas = _form(stats.title).copy()
    for number, box in zip((stats.games, stats.wins, stats.streak, stats.best_streak), TOTALS.values(), strict=True):
        canvas.write(PAPER, f"{number:,}", box.centre.real, box.y + 9, 32, room=box.width - 20)
    _plant_calendar(canvas, stats)
    _draw_chart(canvas, stats, CHART)
    honours.draw_medals(canvas, stats.months, stats.today)
    honours.draw_titles(canvas, stats.weeks_won, stats.months_won, stats.races_won)
    return canvas.png()


def _draw_plain(stats: Stats) -> bytes:
    canvas = _panelled(stats.title, [*PLAIN_TOTALS.values(), PLAIN_CHART])
    for number, (word, box) in zip((stats.games, stats.wins, stats.races_won), PLAIN_TOTALS.items(), strict=True):
        canvas.write(PAPER, f"{number:,}", box.centre.real, box.y + 18, 38, room=box.width - 20)
        canvas.write(THEME.label, word, box.centre.real, box.y + 70, 19)
    _draw_chart(canvas, stats, PLAIN_CHART)
    return canvas.png()


def in_words(stats: Stats) -> str:
    """What the picture shows."""
    counts = zip(BUCKETS, bucketed(stats.against_par), strict=True)
    spread = [f"{wins:,} {bucket.in_words}" for bucket, wins in counts if wins]
    latest = sorted(stats.dailies.items())[-RECENT_DAILIES:]
    recent = [f"{day.day} {day:%B} {'won' if won else 'not won'}" for day, won in latest]
    totals = f"{stats.title}: {counted(stats.games, 'game')}, {counted(stats.wins, 'win')}."
    against_par = f"Wins against par: {', '.join(spread) or 'none yet'}."
    if not stats.has_daily:
        return f"{totals}\n{against_par}\n{counted(stats.races_won, 'race')} won."
    return (
        f"{totals}\n"
        f"Daily streak: {counted(stats.streak, 'day')}; best {counted(stats.best_streak, 'day')}.\n"
        f"{against_par}\n"
        f"Latest dailies: {', '.join(recent) or 'none yet'}.\n"
        f"{honours.medals_in_words(stats.months, stats.today)}\n"
        f"{honours.titles_in_words(stats.weeks_won, stats.months_won, stats.races_won)}"
    )


def bucketed(against_par: Mapping[int, int]) -> list[int]:
    counts, limits = [0] * len(BUCKETS), [bucket.most for bucket in BUCKETS]
    for difference, wins in against_par.items():
        counts[bisect_left(limits, difference)] += wins
    return counts


def _plant_calendar(canvas: Canvas, stats: Stats) -> None:
    first = stats.today - timedelta(days=stats.today.weekday(), weeks=WEEKS - 1)
    for number in range((stats.today - first).days + 1):
        day = first + timedelta(days=number)
        x, y = CALENDAR.x + 10 + number % 7 * DAY_WIDTH, CALENDAR.y + 60 + number // 7 * DAY_HEIGHT
        canvas.paste(_plot(stats.dailies.get(day), day.toordinal() % len(FLOWERS)), x, y)
        if day not in stats.dailies:
            canvas.write(THEME.label, str(day.day), x + 20, y + 11, 15)
        if day == stats.today:
            canvas.paint(GOLD, _today(), x, y)


def _draw_chart(canvas: Canvas, stats: Stats, box: Box) -> None:
    canvas.write(GOLD, "Against par", box.centre.real, box.y + 10, 21, THEME.font)
    if any(counts := bucketed(stats.against_par)):
        _draw_bars(canvas, counts, box.y + BAR_TOP)
    else:
        canvas.paste(_invitation(), box.x + 6, box.y + BAR_TOP)


def _draw_bars(canvas: Canvas, counts: list[int], top: int) -> None:
    for row, (bucket, count) in enumerate(zip(BUCKETS, counts, strict=True)):
        y, length = top + row * BAR_PITCH, 4 + round(BAR_LENGTH * count / max(counts))
        canvas.write(THEME.label, bucket.label, BAR_LEFT - 8, y + 6, 18, align=1)
        canvas.paint(THEME.faint if not count else GOLD if bucket.most <= 0 else SPROUT, _bar(length), BAR_LEFT, y)
        if count:
            x = BAR_LEFT + length + 6
            canvas.write(PAPER, f"{count:,}", x, y + 6, 18, align=0, room=CHART.x + CHART.width - 8 - x)


def _panelled(title: str, panels: Sequence[Box]) -> Canvas:
    canvas = banner(max(box.bottom for box in panels) + MARGIN, honours.PALETTE)
    THEME.write_title(canvas, title, 14, 22, 38, room=THEME.title_room)
    for box in panels:
        canvas.fill(THEME.well, box.outline(12))
    return canvas


@lru_cache(maxsize=8)
def _form(title: str) -> Canvas:
    canvas = _panelled(title, PANELS)
    for word, box in TOTALS.items():
        canvas.write(THEME.label, word, box.centre.real, box.y + 49, 17)
    canvas.write(GOLD, "Daily deals", CALENDAR.centre.real, CALENDAR.y + 10, 21, THEME.font)
    for column, letter in enumerate("MTWTFSS"):
        canvas.write(THEME.label, letter, CALENDAR.x + 30 + column * DAY_WIDTH, CALENDAR.y + 42, 15)
    for x, won, word in ((50, True, "Won"), (160, False, "Played")):
        canvas.paste(_plot(won, 0), x, CALENDAR.bottom - 39)
        canvas.write(THEME.label, word, x + 46, CALENDAR.bottom - 29, 17, align=0)
    honours.label_honours(canvas)
    return canvas


@cache
def _plot(won: bool | None, flower: int) -> Pixels:
    """A day: a flower if it was won, a seedling if it was only played, and otherwise bare."""
    canvas = Canvas.blank(honours.PALETTE, 40, DAY_HEIGHT, THEME.well)
    if won:
        FLOWERS[flower](canvas, 20 + 19j, 17)
    elif won is None:
        canvas.fill(THEME.ground, Box(1, 2, 38, 34).outline(10))
    else:
        canvas.fill(SPROUT, *(20 + 30j + LEAF * size * turn(angle) for size, angle in ((20, -52), (23, 0), (20, 52))))
    return canvas.pixels


@cache
def _today() -> Stencil:
    return stroke(Box(0, 1, 40, 36).outline(10), width=2.5)


@cache
def _bar(length: int) -> Stencil:
    return fill(Box(0, 0, length, 30).outline(min(6, length / 2)))


@cache
def _invitation() -> Pixels:
    canvas = Canvas.blank(honours.PALETTE, CHART.width - 12, 260, THEME.well)
    posy(canvas, 125 + 76j, 32)
    for row, line in enumerate(("Win without help,", "and your scores", "will grow here.")):
        canvas.write(PAPER, line, 125, 156 + row * 32, 20)
    return canvas.pixels
