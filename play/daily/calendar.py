"""Working out which day it is, by a clock that may be wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date, datetime, time, timedelta
from time import monotonic
from zoneinfo import ZoneInfo

from data import days
from data.database import Database
from engine.days import DAY

log = logging.getLogger(__name__)

Clock = Callable[[], float]
NOTABLE_LEAP = timedelta(minutes=10)
INCREDIBLE_LEAP = timedelta(days=100)
DOUBT_SECONDS = 600
CHORE_SECONDS = 30
WIDEST_ZONE_GAP = 2 * DAY
TIME_TO_PLAY = timedelta(hours=6)  # A daily post leaves at least this long before the deals close.


class WatchedClock:
    """A clock that logs each jump of the time, and believes a jump far ahead only once it has lasted."""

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
        """Trust a jump to this moment: the clock has shown it before, so the jump may be a correction."""
        self._furthest = max(self._furthest, moment - monotonic())

    def _leap_to(self, offset: float) -> str:
        leap = offset - self._offset
        return f"{'ahead' if leap > 0 else 'back'} by {timedelta(seconds=round(abs(leap)))}"


class Calendar:
    """The calendar says which day's deals are open."""

    def __init__(self, database: Database, zone: ZoneInfo, clock: Clock) -> None:
        self.now = WatchedClock(clock)
        self._database = database
        self.zone = zone
        self._local = self._today = date.min

    async def today(self) -> date:
        """Return the open day. This may write to the database, so do not call it inside a transaction."""
        local = datetime.fromtimestamp(self.now(), self.zone).date()
        if local != self._local:
            today, furthest = await days.begin(self._database, local)
            self._local, self._today = local, today
            if furthest > today:
                self.now.allow_for(self.close_of(furthest))
                log.warning("The clock says %s, but has said %s before. The dailies go back with it.", local, furthest)
            elif today - local > WIDEST_ZONE_GAP:
                log.warning("The clock says %s, which is past. The dailies stay at %s.", local, today)
        return self._today

    def close_of(self, day: date) -> int:
        return int(datetime.combine(day + DAY, time(), self.zone).timestamp())

    def moment_in(self, day: date, hour: int, zone: str | None) -> int:
        """Return when that day's post goes out: at the hour in that zone, or as the day opens if that is too late."""
        start, clocks = self.close_of(day - DAY), ZoneInfo(zone) if zone else self.zone
        first, latest = datetime.fromtimestamp(start, clocks).date(), self.close_of(day) - TIME_TO_PLAY.total_seconds()
        moments = (int(datetime.combine(local, time(hour), clocks).timestamp()) for local in (first, first + DAY))
        return next((moment for moment in moments if start <= moment <= latest), start)

    def has_come(self, day: date, hour: int, zone: str | None) -> bool:
        """Say whether the open day's post is due. After a move west, the clock can still be short of that day."""
        return self.moment_in(day, hour, zone) <= max(self.now(), self.close_of(day - DAY))

    async def repeat(self, name: str, chore: Callable[[], Awaitable[None]]) -> None:
        """Do a chore twice a minute, and as the day turns."""
        while True:
            pause: float = CHORE_SECONDS
            try:
                midnight = self.close_of(await self.today())
                await chore()
                pause = min(pause, midnight - self.now())
            except Exception:
                log.exception("%s failed, and will be tried again.", name)
            await asyncio.sleep(max(pause, 0.1))
