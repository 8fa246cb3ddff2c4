"""What dailies add up to: points, medals and streaks."""

from collections.abc import Iterable, Mapping
from datetime import date
from enum import Enum, StrEnum
from typing import NamedTuple

from engine.days import DAY
from language import Phrase

AT_PAR, LEAST, ASSISTED = 25, 5, 3
POINTS_RULE = Phrase(
    "A daily won on its day earns 25 × par ÷ your moves, and at least 5 points. An assisted win earns 3."
)
CROWN_RULE = Phrase("A day counts your best daily, a week your best 5 days, and a month your best 20.")


def points(cost: int, par: int, *, assisted: bool) -> int:
    """Returns what a win earns, with a half rounded up."""
    if assisted:
        return ASSISTED
    return max(LEAST, int(AT_PAR * par / cost + 0.5)) if cost else AT_PAR


class Tally(NamedTuple):
    """What a win, a day or a longer period counts for. Each field breaks a tie in the one before."""

    points: int = 0
    second_best: int = 0  # the points of each counted day's second-best daily
    undos: int = 0

    @property
    def sort_key(self) -> tuple[int, int, int]:
        """Sorts the better tally first."""
        return -self.points, -self.second_best, self.undos

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.points - other.points, self.second_best - other.second_best, self.undos - other.undos)


def sum_of_best(tallies: Iterable[Tally], most: int | None = None) -> Tally:
    """Adds up the `most` best tallies, or all of them."""
    chosen = sorted(tallies, key=lambda tally: tally.sort_key)[:most]
    return Tally(*map(sum, zip(*chosen, strict=True)))


def tally_of_day(wins: Iterable[Tally]) -> Tally:
    """A day's best win gives its points, and its second-best breaks ties. A third win counts for nothing."""
    first, second, *_ = *sorted(wins, key=lambda win: win.sort_key), Tally(), Tally()
    return Tally(first.points, second.points, first.undos + second.undos)


class Span(Enum):
    """A period over which points are added up. Its value is the format of the key under which they are stored."""

    DAY = "%Y-%m-%d"
    WEEK = "%G-W%V"
    MONTH = "%Y-%m"
    ALL = "all"

    def key(self, day: date) -> str:
        return day.strftime(self.value)

    def tally(self, days: Iterable[Iterable[Tally]]) -> Tally:
        """Returns what the period counts for, given the wins of each of its days."""
        return sum_of_best(map(tally_of_day, days), COUNTED_DAYS.get(self))


COUNTED_DAYS = {Span.WEEK: 5, Span.MONTH: 20}


class Medal(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"


MEDAL_DAYS = {Medal.BRONZE: 5, Medal.SILVER: 15, Medal.GOLD: 25}


class Month(NamedTuple):
    """A player's progress towards a month's medal."""

    days: int = 0  # on which they won a daily
    awarded: Medal | None = None  # earned under an earlier rule, and kept however few the days are

    @property
    def medal(self) -> Medal | None:
        earned = (medal for medal in reversed(Medal) if medal is self.awarded or self.days >= MEDAL_DAYS[medal])
        return next(earned, None)

    @property
    def next_medal(self) -> Medal | None:
        reached = MEDAL_DAYS[self.medal] if self.medal else 0
        return next((medal for medal in Medal if MEDAL_DAYS[medal] > reached), None)


def streaks(dailies: Mapping[date, bool], today: date) -> tuple[int, int]:
    """Returns the current and the longest run of days with a win. Today breaks no run until it is over."""
    runs: dict[date, int] = {}
    for day in sorted(day for day, won in dailies.items() if won):
        runs[day] = runs.get(day - DAY, 0) + 1
    return runs.get(today) or runs.get(today - DAY, 0), max(runs.values(), default=0)
