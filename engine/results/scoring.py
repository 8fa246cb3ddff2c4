"""What dailies add up to: points and streaks."""

from collections.abc import Iterable, Mapping
from datetime import date
from enum import Enum, StrEnum
from typing import NamedTuple

from engine.days import DAY
from language import Phrase

AT_PAR, LEAST, ASSISTED = 25, 5, 3
POINTS_RULE = Phrase(
    "A daily won on its day earns 25 × par ÷ score, and at least 5. An assisted win earns 3. "
    "Ties go to the fewest undos."
)
CROWN_RULE = Phrase("A day counts your best daily, a week your best 5 days, and a month your best 20.")


def points(cost: int, par: int, *, assisted: bool) -> int:
    """A half is rounded up."""
    if assisted:
        return ASSISTED
    return max(LEAST, int(AT_PAR * par / cost + 0.5)) if cost else AT_PAR


class Tally(NamedTuple):
    """Of one win or several."""

    points: int = 0
    undos: int = 0

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.points - other.points, self.undos - other.undos)


def best(tallies: Iterable[Tally], most: int | None) -> Tally:
    """The sum of the best few."""
    chosen = sorted(tallies, key=lambda tally: (-tally.points, tally.undos))[:most]
    return Tally(sum(tally.points for tally in chosen), sum(tally.undos for tally in chosen))


class Span(Enum):
    """A period over which points are added up."""

    WEEK = "%G-W%V"
    MONTH = "%Y-%m"
    ALL = "all"

    def key(self, day: date) -> str:
        return day.strftime(self.value)

    def gain(self, day: date, before: Mapping[date, Tally], after: Mapping[date, Tally]) -> Tally:
        """What a change in a player's days adds to the period that holds this one."""

        def counted(days: Mapping[date, Tally]) -> Tally:
            within = (tally for other, tally in days.items() if self.key(other) == self.key(day))
            return best(within, COUNTED_DAYS.get(self))

        return counted(after) - counted(before)


COUNTED_DAYS = {Span.WEEK: 5, Span.MONTH: 20}


class Medal(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"


MEDAL_DAYS = {Medal.BRONZE: 5, Medal.SILVER: 15, Medal.GOLD: 25}


class Month(NamedTuple):
    days: int = 0  # with a daily won
    awarded: Medal | None = None  # which is kept, however few the days

    @property
    def medal(self) -> Medal | None:
        earned = (medal for medal in reversed(Medal) if medal is self.awarded or self.days >= MEDAL_DAYS[medal])
        return next(earned, None)

    @property
    def next_medal(self) -> Medal | None:
        reached = MEDAL_DAYS[self.medal] if self.medal else 0
        return next((medal for medal in Medal if MEDAL_DAYS[medal] > reached), None)


def streaks(dailies: Mapping[date, bool], today: date) -> tuple[int, int]:
    """The current and the best run of days with a win. Today breaks no run until it is over."""
    runs: dict[date, int] = {}
    for day in sorted(day for day, won in dailies.items() if won):
        runs[day] = runs.get(day - DAY, 0) + 1
    return runs.get(today) or runs.get(today - DAY, 0), max(runs.values(), default=0)
