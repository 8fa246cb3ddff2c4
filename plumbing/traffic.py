"""How the last day's requests went. It is counted in memory, by the hour, so that a request costs no write."""

import time
from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

HOUR, HOURS_KEPT = 3600, 24
# The answers are failing when most of the latest few have failed. A failure is forgotten after an hour.
LATEST, FEWEST_FAILURES = 10, 3


@dataclass
class Tally:
    taps: int = 0
    failed: int = 0
    missed: int = 0  # Discord heard nothing about these in time.
    milliseconds: Counter[int] = field(default_factory=Counter)  # Each time is rounded to two digits.
    table_failed: int = 0
    table_milliseconds: Counter[int] = field(default_factory=Counter)
    wins: int = 0
    refusals: Counter[str] = field(default_factory=Counter)  # These are by Discord's code.

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Tally":
        tally = cls(**fields)
        tally.milliseconds, tally.table_milliseconds = (
            Counter({int(rounded): taps for rounded, taps in times.items()})
            for times in (tally.milliseconds, tally.table_milliseconds)
        )
        tally.refusals = Counter(tally.refusals)
        return tally

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: mine + vars(other)[name] for name, mine in vars(self).items()})

    @property
    def table_taps(self) -> int:
        return self.table_milliseconds.total()


def median(times: Counter[int]) -> int | None:
    below, total = 0, times.total()
    for milliseconds, taps in sorted(times.items()):
        below += taps
        if 2 * below >= total:
            return milliseconds
    return None


def _rounded(seconds: float) -> int:
    return round(float(f"{1000 * seconds:.2g}"))


class _Answer(NamedTuple):
    at: float
    failure: str | None


class Traffic:
    def __init__(self) -> None:
        self.hours: dict[int, Tally] = {}  # The key counts the hours since 1970.
        self._latest: deque[_Answer] = deque(maxlen=LATEST)

    def note_tap(self, seconds: float | None, failure: str | None) -> None:
        """Count a tap or a command in chat. `seconds` is None if Discord heard nothing about it in time."""
        tally = self._this_hour()
        tally.taps += 1
        tally.failed += bool(failure)
        if seconds is None:
            tally.missed += 1
        else:
            tally.milliseconds[_rounded(seconds)] += 1
        self._latest.append(_Answer(time.monotonic(), failure))

    def note_table_tap(self, seconds: float, *, failed: bool) -> None:
        tally = self._this_hour()
        tally.table_milliseconds[_rounded(seconds)] += 1
        tally.table_failed += failed

    def note_win(self) -> None:
        self._this_hour().wins += 1

    def note_refusal(self, code: str) -> None:
        self._this_hour().refusals[code] += 1

    def trouble(self) -> str | None:
        """Say why, if most of the latest answers have failed."""
        latest = [answer.failure for answer in self._latest if time.monotonic() - answer.at < HOUR]
        failures = Counter(filter(None, latest))
        if failures.total() < max(FEWEST_FAILURES, len(latest) // 2 + 1):
            return None
        return f"Most of the latest answers failed, because {failures.most_common()[0][0]}."

    def _this_hour(self) -> Tally:
        now = time.time()
        if (hour := int(now // HOUR)) not in self.hours:
            self.hours = _of_last_day(self.hours, now) | {hour: Tally()}
        return self.hours[hour]


def last_day(hours: Mapping[int, Tally], now: float) -> Tally:
    return sum(_of_last_day(hours, now).values(), Tally())


def _of_last_day(hours: Mapping[int, Tally], now: float) -> dict[int, Tally]:
    return {hour: tally for hour, tally in hours.items() if 0 <= now // HOUR - hour < HOURS_KEPT}
