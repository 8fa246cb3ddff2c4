"""The demo's time: the real time, plus the days that have been skipped."""

import time
from datetime import datetime
from zoneinfo import ZoneInfo

from engine.days import DAY


class SkippingClock:
    def __init__(self, zone: ZoneInfo) -> None:
        self.zone = zone
        self._skipped = 0.0

    def __call__(self) -> float:
        return time.time() + self._skipped

    def local(self) -> datetime:
        return datetime.fromtimestamp(self(), self.zone)

    def skip_a_day(self) -> None:
        self.skip_to((self.local() + DAY).timestamp())  # A day does not always have 24 hours.

    def skip_to(self, moment: float) -> None:
        self._skipped += max(0, moment - self())
