"""The time of day, from a clock that may be wrong."""

import logging
from collections.abc import Callable
from datetime import timedelta
from time import monotonic

log = logging.getLogger(__name__)

Clock = Callable[[], float]
NOTABLE_LEAP = timedelta(minutes=10)
INCREDIBLE_LEAP = timedelta(days=100)
DOUBT_SECONDS = 600


class WatchedClock:
    """Logs every leap, and believes one far into the future only once it has lasted."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._offset = self._furthest = clock() - monotonic()
        self._doubted_since: float | None = None

    def __call__(self) -> float:
        now, steady = self._clock(), monotonic()
        offset = now - steady
        if offset - self._furthest > INCREDIBLE_LEAP.total_seconds():
            if self._doubted_since is None:
                self._doubted_since = steady
                log.warning("The clock leapt %s. I keep my own time until that has lasted.", self._leap_to(offset))
            if steady - self._doubted_since < DOUBT_SECONDS:
                return steady + self._offset
        if abs(offset - self._offset) > NOTABLE_LEAP.total_seconds():
            log.warning("The clock leapt %s. Check it, unless this machine was asleep.", self._leap_to(offset))
        self._offset, self._furthest, self._doubted_since = offset, max(offset, self._furthest), None
        return now

    def allow_for(self, moment: float) -> None:
        """It has said that before, so a leap back there may be a correction."""
        self._furthest = max(self._furthest, moment - monotonic())

    def _leap_to(self, offset: float) -> str:
        leap = offset - self._offset
        return f"{'ahead' if leap > 0 else 'back'} by {timedelta(seconds=round(abs(leap)))}"
