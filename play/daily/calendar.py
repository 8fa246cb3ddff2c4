import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from data import days
from data.database import Database
from engine.days import DAY
from play.daily.clock import Clock, WatchedClock

log = logging.getLogger(__name__)

CHORE_SECONDS = 30
WIDEST_ZONE_GAP = 2 * DAY


class Calendar:
    """Says which day's deals are open."""

    def __init__(self, database: Database, zone: ZoneInfo, clock: Clock) -> None:
        self.now = WatchedClock(clock)
        self._database = database
        self.zone = zone
        self._local = self._today = date.min

    async def today(self) -> date:
        """It may write, so do not ask inside a transaction."""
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

    def hour_of(self, day: date) -> int:
        """The hour that the open day has reached. After a move west, it has yet to begin by the clock."""
        now = datetime.fromtimestamp(self.now(), self.zone)
        return now.hour if now.date() == day else 0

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
