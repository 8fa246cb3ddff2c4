from collections.abc import Callable
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from data import days
from data.database import Database
from engine.scoring import DAY

Clock = Callable[[], float]
WIDEST_ZONE_GAP = 2 * DAY


class Calendar:
    """Says which day's deals are open."""

    def __init__(self, database: Database, zone: ZoneInfo, clock: Clock) -> None:
        self.now = clock
        self._database = database
        self._zone = zone
        self._begun: date | None = None

    async def today(self) -> date:
        local = datetime.fromtimestamp(self.now(), self._zone).date()
        if self._begun is None:
            # A zone further west must not reopen a day whose deals are public. Days beyond that came from a bad clock.
            self._begun = await days.latest(self._database.read, limit=local + WIDEST_ZONE_GAP)
        if local > self._begun:
            await days.begin(self._database, local)
            self._begun = max(self._begun, local)
        return self._begun

    def close_of(self, day: date) -> int:
        return int(datetime.combine(day + DAY, time(), self._zone).timestamp())

    def countdown(self, day: date) -> str:
        """Markdown that each reader sees in their own time."""
        return f"<t:{self.close_of(day)}:R>"


def day_name(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"
