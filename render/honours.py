"""The foot of a player's record: a medal for each month, and championships, race wins and tournament trophies."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from engine.results.scoring import MEDAL_DAYS, Medal, Month
from language import Phrase, Plural, listed, month_name, number, plural, tr, tr_as
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import Pixels
from render.drawing.shapes import CROWN, arc, curve, dashes, mirrored, path, rounded, star
from render.drawing.stencils import Stencil, fill, in_lines
from render.garden.meadow import ROSE, SPROUT, THEME
from render.parts.theme import GOLD, PAPER

BRONZE, SILVER = "#e0955c", "#d3dce6"
PALETTE = replace(THEME, scenery=(*THEME.scenery, *((THEME.well, ink) for ink in (BRONZE, SILVER, ROSE)))).palette
_SHIELD = mirrored(curve(-0.95j, 0.3 - 0.75j, 0.6 - 0.72j, 0.84 - 0.72j, 0.9 + 0.3j, 0.6 + 0.7j, 1j))
METALS = {
    Medal.BRONZE: (BRONZE, arc(0, 0.86)),
    Medal.SILVER: (SILVER, _SHIELD),
    Medal.GOLD: (GOLD, star(0, 1.1, 8, 0.7)),
}

EARLIER, PAST, CURRENT = Box(8, 506, 92, 112), Box(108, 506, 288, 112), Box(404, 506, 188, 112)
PAST_MONTHS, MONTH_WIDTH = 4, 70
TITLES = tuple(Box(8 + 148 * column, 626, 140, 56) for column in range(4))
PANELS = EARLIER, PAST, CURRENT, *TITLES

_CUP = mirrored(curve(-0.5j, 0.2 - 0.5j, 0.3 - 0.5j, 0.34 - 0.5j, 0.36, 0.2 + 0.1j, 0.06 + 0.18j))
_HANDLE = path(0.3 - 0.4j, 0.54 - 0.4j, 0.48 - 0.1j, 0.2 + 0.06j, 0.4 - 0.16j, 0.43 - 0.31j, 0.3 - 0.31j)
TROPHY = _CUP, _HANDLE, -_HANDLE.conj(), mirrored(path(0.05, 0.06 + 0.34j, 0.24 + 0.4j, 0.24 + 0.5j))
_FLAG = (
    rounded(-0.46, -0.5, 0.08, 1, 0.02),
    *(rounded(-0.38 + n // 3 * 0.21, -0.5 + n % 3 * 0.21, 0.22, 0.22, 0) for n in range(0, 12, 2)),
)
EMBLEMS = (
    # Note: it labels a number of weeks won. It is broken at a space into two lines of at most 12 letters.
    ((star(0.04j, 0.56),), Phrase("Weekly champion")),
    # Note: it is broken at a space into two lines of at most 12 letters.
    ((CROWN * 0.74,), Phrase("Monthly champion")),
    # Note: in one picture, it is broken at a space into two lines of at most 12 letters.
    (_FLAG, Phrase("Races won")),
    # Note: it labels a number of tournaments won. It is broken at a space into two lines of at most 12 letters.
    (TROPHY, Phrase("Trophies won")),
)
TOURNAMENTS_WON = Plural("🏆 {count} tournament won.", "🏆 {count} tournaments won.")
RACES_WON = Plural("{count} race won", "{count} races won")


class MedalWords(NamedTuple):
    to_go: Plural  # the short form of `advice`, for the picture
    advice: Plural
    month: Phrase
    total: Plural


MEDAL_WORDS = {
    Medal.BRONZE: MedalWords(
        # Note: days to win on, for a medal. It is broken at a space into two lines of at most 14 letters.
        Plural("{count} more for bronze", "{count} more for bronze"),
        Plural("Win on {count} more day this month for bronze.", "Win on {count} more days this month for bronze."),
        # Note: the month's name is not inflected, so "{month}: {days} (bronze)" may suit better.
        Phrase("{days} in {month} (bronze)"),
        # Note: medals, in a list.
        Plural("{count} bronze", "{count} bronze"),
    ),
    Medal.SILVER: MedalWords(
        Plural("{count} more for silver", "{count} more for silver"),
        Plural("Win on {count} more day this month for silver.", "Win on {count} more days this month for silver."),
        Phrase("{days} in {month} (silver)"),
        Plural("{count} silver", "{count} silver"),
    ),
    Medal.GOLD: MedalWords(
        Plural("{count} more for gold", "{count} more for gold"),
        Plural("Win on {count} more day this month for gold.", "Win on {count} more days this month for gold."),
        Phrase("{days} in {month} (gold)"),
        Plural("{count} gold", "{count} gold"),
    ),
}


def paint_emblems(canvas: Canvas) -> None:
    """Paints the parts that are the same for every player and in every language."""
    for row, medal in enumerate(reversed(Medal)):
        colour, shape = METALS[medal]
        canvas.fill(colour, complex(EARLIER.x + 24, EARLIER.y + 44 + 25 * row) + shape * 11)
    for box, (emblem, _) in zip(TITLES, EMBLEMS, strict=True):
        canvas.fill(GOLD, *(complex(box.x + 24, box.y + 16) + part * 22 for part in emblem))


def draw_medals(canvas: Canvas, months: Mapping[date, Month], today: date) -> None:
    *past, current = shown = _latest_months(today)
    earlier = _medals_before(shown[0], months)
    # Note: above the medals of earlier months. At most 11 letters.
    heading = tr_as("medals", "Earlier")
    canvas.write(THEME.label, heading, EARLIER.centre.real, EARLIER.y + 10, 16, room=EARLIER.width - 10)
    for row, medal in enumerate(reversed(Medal)):
        colour = PAPER if earlier[medal] else THEME.label
        canvas.write(colour, str(earlier[medal]), EARLIER.x + 44, EARLIER.y + 36 + 25 * row, 17, align=0, room=40)
    for column, month in enumerate(past):
        x, short_name = PAST.x + 4 + column * MONTH_WIDTH, month_name(month, "abbreviated")
        canvas.write(THEME.label, short_name, x + MONTH_WIDTH / 2, PAST.y + 10, 16, room=MONTH_WIDTH - 6)
        _hang_medal(canvas, months.get(month, Month()), x, PAST.y + 32)

    this, left = months.get(current, Month()), CURRENT.x + 80
    # Note: the month is short, such as "Jan". At most 20 letters after it.
    heading = tr("{month}: days won", month=month_name(current, "abbreviated"))
    canvas.write(GOLD, heading, CURRENT.centre.real, CURRENT.y + 8, 17, THEME.font, room=172)
    _hang_medal(canvas, this, CURRENT.x + 6, CURRENT.y + 32)
    goal = this.next_medal
    # Note: a medal. It is broken at a space into two lines of at most 14 letters.
    to_go = MEDAL_WORDS[goal].to_go(MEDAL_DAYS[goal] - this.days) if goal else tr("Gold is yours!")
    for row, line in enumerate(in_lines(to_go, 2)):
        canvas.write(PAPER, line, left, CURRENT.y + 40 + 23 * row, 16, align=0, room=100)
    share = this.days / MEDAL_DAYS[goal] if goal else 1
    canvas.paint(THEME.faint, _gauge(98), left, CURRENT.y + 90)
    if this.days:
        canvas.paint(SPROUT, _gauge(round(98 * share)), left, CURRENT.y + 90)


def draw_titles(canvas: Canvas, weeks: int, months: int, races: int, tournaments: int) -> None:
    for box, (_, title), count in zip(TITLES, EMBLEMS, (weeks, months, races, tournaments), strict=True):
        lines = in_lines(title(), 2)
        for row, line in enumerate(lines):
            y = box.centre.imag + 2 + 21 * (row - len(lines) / 2)
            canvas.write(THEME.label, line, box.x + 47, y, 15, align=0, room=89)
        canvas.write(PAPER if count else THEME.label, number(count), box.x + 24, box.y + 32, 19, room=40)


def medals_in_words(months: Mapping[date, Month], today: date) -> str:
    *past, current = shown = _latest_months(today)
    this, earlier = months.get(current, Month()), _medals_before(shown[0], months)
    tallies = [_tally(month, months[month]) for month in past if month in months]
    lines = [tr("Days with a daily won: {months}.", months=listed((*tallies, _tally(current, this))))]
    if goal := this.next_medal:
        lines.append(MEDAL_WORDS[goal].advice(MEDAL_DAYS[goal] - this.days))
    if counts := [MEDAL_WORDS[medal].total(earlier[medal]) for medal in reversed(Medal) if earlier[medal]]:
        lines.append(tr("Earlier medals: {medals}.", medals=listed(counts)))
    return " ".join(lines)


def titles_in_words(weeks: int, months: int, races: int) -> str:
    # Note: the fields are such as "2 weeks", "1 month" and "7 races won", not inflected, so a colon may suit better.
    return tr(
        "Champion of {weeks} and {months}; {races}.",
        weeks=plural("{count} week", "{count} weeks", weeks),
        months=plural("{count} month", "{count} months", months),
        races=RACES_WON(races),
    )


def _latest_months(today: date) -> list[date]:
    """Returns the first days of the months that are shown one by one, ending with this month."""
    months = [today.replace(day=1)]
    for _ in range(PAST_MONTHS):
        months.insert(0, (months[0] - timedelta(days=1)).replace(day=1))
    return months


def _medals_before(first: date, months: Mapping[date, Month]) -> Counter[Medal | None]:
    return Counter(won.medal for month, won in months.items() if month < first)


def _tally(month: date, won: Month) -> str:
    # Note: the month's name is not inflected, so "{month}: {days}" may suit better.
    tally = MEDAL_WORDS[won.medal].month if won.medal else Phrase("{days} in {month}")
    return tally(days=won.days, month=month_name(month))


def _hang_medal(canvas: Canvas, won: Month, x: int, y: int) -> None:
    """Draws a month's medal, and on it the number of days with a win."""
    canvas.paste(_medal(won.medal), x, y)
    canvas.write(THEME.well if won.medal else THEME.label, str(won.days), x + MONTH_WIDTH / 2, y + 32, 20, room=36)


@cache
def _medal(medal: Medal | None) -> Pixels:
    canvas, middle = Canvas.blank(PALETTE, MONTH_WIDTH, 76, THEME.well), MONTH_WIDTH / 2 + 43j
    if medal:
        colour, shape = METALS[medal]
        canvas.fill(ROSE, middle + mirrored(path(-30j, 7 - 41j, 23 - 41j, 8 - 16j)))
        canvas.stroke(THEME.well, 4, middle + shape * 29)
        canvas.fill(colour, middle + shape * 29)
    else:
        canvas.stroke(THEME.faint, 2.5, *dashes(arc(middle, 24), 12))
    return canvas.pixels


@cache
def _gauge(length: int) -> Stencil:
    return fill(Box(0, 0, length, 10).outline(5))
