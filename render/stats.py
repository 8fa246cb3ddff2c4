"""A player's record: totals, a calendar of dailies, wins against par, and honours."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from math import inf

from engine.results.scoring import Month
from language import Plural, format_day, listed, number, plural, tr, tr_as, weekday_initials
from render import honours
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Pixels
from render.drawing.shapes import LEAF, turn
from render.drawing.stencils import Stencil, fill, in_lines, stroke
from render.garden.meadow import FLOWERS, SPROUT, THEME, banner, posy
from render.parts.theme import GOLD, PAPER

MARGIN = 8
WEEKS, DAY_WIDTH, DAY_HEIGHT = 6, 42, 38
TOTALS = tuple(Box(8 + 148 * n, 88, 140, 76) for n in range(4))
CALENDAR, CHART = Box(8, 172, 314, 326), Box(330, 172, 262, 326)
PANELS = *TOTALS, CALENDAR, CHART, *honours.PANELS
RECENT_DAILIES = 14  # how many the version in words lists
BAR_LEFT, BAR_LENGTH, BAR_TOP, BAR_PITCH = CHART.x + 96, 96, 48, 39
# A game that has no daily gets a plainer sheet, without the calendar and the honours.
PLAIN_TOTALS = tuple(Box(8, 88 + 83 * n, 314, 77) for n in range(4))
PLAIN_CHART = CHART._replace(y=88)
BUCKETS = -1, 0, 2, 5, 10, 20, inf  # for each bar, the most moves over par that it counts
DAYS = Plural("{count} day", "{count} days")


@dataclass(frozen=True)
class Stats:
    title: str  # a game's name or "All games"; never a player's own text
    games: int
    wins: int
    streak: int
    best_streak: int
    today: date
    dailies: Mapping[date, bool]  # whether each day's was won; absent if it was not played
    against_par: Mapping[int, int]  # the number of wins, by how many moves over par they were
    months: Mapping[date, Month] = field(default_factory=dict)  # by each month's first day
    weeks_won: int = 0  # as a server's champion
    months_won: int = 0
    races_won: int = 0
    tournaments_won: int = 0
    has_daily: bool = True


def draw_stats(stats: Stats) -> bytes:
    if not stats.has_daily:
        return _draw_plain(stats)
    canvas = _blank_sheet().copy()
    _write_title(canvas, stats)
    totals = (
        *_games_and_wins(stats),
        # Note: days in a row with a daily won.
        (tr_as("under a total", "Streak"), stats.streak),
        # Note: at most 18 letters.
        (tr_as("under a total", "Best streak"), stats.best_streak),
    )
    for (word, total), box in zip(totals, TOTALS, strict=True):
        canvas.write(PAPER, number(total), box.centre.real, box.y + 9, 32, room=box.width - 20)
        canvas.write(THEME.label, word, box.centre.real, box.y + 49, 17, room=box.width - 12)
    _label_calendar(canvas)
    _plant_calendar(canvas, stats)
    _draw_chart(canvas, stats, CHART)
    honours.draw_medals(canvas, stats.months, stats.today)
    honours.draw_titles(canvas, stats.weeks_won, stats.months_won, stats.races_won, stats.tournaments_won)
    return canvas.png()


def _draw_plain(stats: Stats) -> bytes:
    canvas = _panelled((*PLAIN_TOTALS, PLAIN_CHART)).copy()
    _write_title(canvas, stats)
    totals = *_games_and_wins(stats), (tr("Races won"), stats.races_won), (tr("Trophies won"), stats.tournaments_won)
    for (word, total), box in zip(totals, PLAIN_TOTALS, strict=True):
        canvas.write(PAPER, number(total), box.centre.real, box.y + 9, 32, room=box.width - 20)
        canvas.write(THEME.label, word, box.centre.real, box.y + 50, 18, room=box.width - 20)
    _draw_chart(canvas, stats, PLAIN_CHART)
    return canvas.png()


def in_words(stats: Stats) -> str:
    """Says what the picture shows, for its alt text and for the text board."""
    games = plural("{count} game", "{count} games", stats.games)
    wins = plural("{count} win", "{count} wins", stats.wins)
    # Note: such as "Wildflower: 3 games, 2 wins."
    totals = tr("{title}: {games}, {wins}.", title=stats.title, games=games, wins=wins)
    spread = [_bar_in_words(row, count) for row, count in enumerate(bucketed(stats.against_par)) if count]
    against_par = tr("Wins against par: {wins}.", wins=listed(spread)) if spread else tr("Wins against par: none yet.")
    trophies = [honours.TOURNAMENTS_WON(stats.tournaments_won)] if stats.tournaments_won else []
    if not stats.has_daily:
        return "\n".join([totals, against_par, f"{honours.RACES_WON(stats.races_won)}.", *trophies])
    recent = [_day_in_words(day, won) for day, won in sorted(stats.dailies.items())[-RECENT_DAILIES:]]
    lines = (
        totals,
        # Note: each field is such as "3 days".
        tr("Daily streak: {streak}; best {best}.", streak=DAYS(stats.streak), best=DAYS(stats.best_streak)),
        against_par,
        tr("Latest dailies: {days}.", days=listed(recent)) if recent else tr("Latest dailies: none yet."),
        honours.medals_in_words(stats.months, stats.today),
        honours.titles_in_words(stats.weeks_won, stats.months_won, stats.races_won),
        *trophies,
    )
    return "\n".join(lines)


def bucketed(against_par: Mapping[int, int]) -> list[int]:
    counts = [0] * len(BUCKETS)
    for difference, wins in against_par.items():
        counts[bisect_left(BUCKETS, difference)] += wins
    return counts


def _day_in_words(day: date, won: bool) -> str:
    name = format_day(day, "MMMMd")
    # Note: a daily in a list of up to 14, such as "3 January won". Keep it short.
    return tr("{day} won", day=name) if won else tr("{day} not won", day=name)


def _bar_in_words(row: int, wins: int) -> str:
    most, count = BUCKETS[row], number(wins)
    if most < 0:
        # Note: this and the next three are items of "Wins against par: {wins}."
        return tr("{wins} under par", wins=count)
    if most == 0:
        return tr("{wins} at par", wins=count)
    if most == inf:
        return tr("{wins} at more than {gap} moves over", wins=count, gap=BUCKETS[row - 1])
    return tr("{wins} at {least} to {most} moves over", wins=count, least=BUCKETS[row - 1] + 1, most=most)


def _bar_label(row: int) -> str:
    most = BUCKETS[row]
    if most < 0:
        # Note: wins under par. At most 11 letters.
        return tr_as("a chart's bar", "Under")
    if most == 0:
        return tr_as("a chart's bar", "Par")
    # Note: wins still further over par. At most 11 letters.
    return tr_as("a chart's bar", "More") if most == inf else f"+{BUCKETS[row - 1] + 1}–{most}"


def _games_and_wins(stats: Stats) -> tuple[tuple[str, int], ...]:
    return (tr_as("under a total", "Games"), stats.games), (tr_as("under a total", "Wins"), stats.wins)


def _write_title(canvas: Canvas, stats: Stats) -> None:
    THEME.write_title(canvas, stats.title, 14, 22, 38, room=THEME.title_room)


def _label_calendar(canvas: Canvas) -> None:
    heading = tr_as("a chart's title", "Daily deals")
    canvas.write(GOLD, heading, CALENDAR.centre.real, CALENDAR.y + 10, 21, THEME.font, room=CALENDAR.width - 20)
    for column, letter in enumerate(weekday_initials()):
        canvas.write(THEME.label, letter, CALENDAR.x + 30 + column * DAY_WIDTH, CALENDAR.y + 42, 15)
    key = (
        # Note: a day's daily was won. At most 9 letters.
        (50, True, tr_as("the calendar's key", "Won"), 66),
        # Note: it was played, but not won. At most 15 letters.
        (160, False, tr_as("the calendar's key", "Played"), 110),
    )
    for x, won, word, room in key:
        canvas.paste(_plot(won, 0), x, CALENDAR.bottom - 39)
        canvas.write(THEME.label, word, x + 46, CALENDAR.bottom - 29, 17, align=0, room=room)


def _plant_calendar(canvas: Canvas, stats: Stats) -> None:
    first = stats.today - timedelta(days=stats.today.weekday(), weeks=WEEKS - 1)
    for place in range((stats.today - first).days + 1):
        day = first + timedelta(days=place)
        x, y = CALENDAR.x + 10 + place % 7 * DAY_WIDTH, CALENDAR.y + 60 + place // 7 * DAY_HEIGHT
        canvas.paste(_plot(stats.dailies.get(day), day.toordinal() % len(FLOWERS)), x, y)
        if day not in stats.dailies:
            canvas.write(THEME.label, str(day.day), x + 20, y + 11, 15)
        if day == stats.today:
            canvas.paint(GOLD, _today(), x, y)


def _draw_chart(canvas: Canvas, stats: Stats, box: Box) -> None:
    heading = tr_as("a chart's title", "Moves over par")
    canvas.write(GOLD, heading, box.centre.real, box.y + 10, 21, THEME.font, room=box.width - 20)
    if any(counts := bucketed(stats.against_par)):
        _draw_bars(canvas, counts, box.y + BAR_TOP)
    else:
        canvas.paste(_invitation(), box.x + 6, box.y + BAR_TOP)
        # Note: it is broken at spaces into three lines of at most 26 letters.
        for row, line in enumerate(in_lines(tr("Win without help to see how close to par you get."), 3)):
            canvas.write(PAPER, line, box.centre.real, box.y + BAR_TOP + 156 + row * 32, 20, room=box.width - 20)


def _draw_bars(canvas: Canvas, counts: list[int], top: int) -> None:
    for row, (most, count) in enumerate(zip(BUCKETS, counts, strict=True)):
        y, length = top + row * BAR_PITCH, 4 + round(BAR_LENGTH * count / max(counts))
        canvas.write(THEME.label, _bar_label(row), BAR_LEFT - 8, y + 6, 18, align=1, room=82)
        canvas.paint(THEME.faint if not count else GOLD if most <= 0 else SPROUT, _bar(length), BAR_LEFT, y)
        if count:
            x = BAR_LEFT + length + 6
            canvas.write(PAPER, number(count), x, y + 6, 18, align=0, room=CHART.x + CHART.width - 8 - x)


@cache
def _panelled(panels: tuple[Box, ...]) -> Canvas:
    canvas = banner(max(box.bottom for box in panels) + MARGIN, honours.PALETTE)
    for box in panels:
        canvas.fill(THEME.well, box.outline(12))
    return canvas


@cache
def _blank_sheet() -> Canvas:
    canvas = _panelled(PANELS).copy()
    honours.paint_emblems(canvas)
    return canvas


@cache
def _plot(won: bool | None, flower: int) -> Pixels:
    """Draws one day of the calendar: a flower if it was won, a seedling if it was only played, or else bare ground."""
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
    return canvas.pixels
