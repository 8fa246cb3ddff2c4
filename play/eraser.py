"""Erases players. One short write takes a player out of sight for good, and their rows then go a few at a time."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from datetime import date

from data import players
from data.database import Database, Sql
from engine.errors import Refusal
from language import Phrase
from play.daily.calendar import Calendar
from plumbing.background import Background
from plumbing.limiter import Busy

log = logging.getLogger(__name__)

PAUSE = 5  # Seconds to wait before trying again a write that failed, or emptying a log that was being read.
STILL_ERASING = Phrase("I am still deleting your data. That finishes by itself: try again in a moment.")


class Eraser:
    def __init__(self, database: Database, calendar: Calendar, background: Background) -> None:
        self._database, self._calendar, self._background = database, calendar, background
        self._under_way: set[int] = set()

    async def resume(self) -> None:
        """Finish any erasure that a stop or a crash cut short."""
        await self._database.empty_log()  # The log may still hold erased data.
        for player in await players.being_forgotten(self._database.read):
            self._start(player, await self._calendar.today())

    async def begin(self, player: int) -> asyncio.Task[bool]:
        """Start erasing the player. The task ends when every row is deleted, and says if the log is emptied too."""
        today = await self._calendar.today()
        async with self._database.transaction() as sql:
            await players.begin_forgetting(sql, player, today)
        return self._start(player, today)

    def check_is_done_with(self, player: int) -> None:
        """Refuse a player who is being erased. They would see part of their data, and lose any game they began."""
        if player in self._under_way:
            raise Refusal(STILL_ERASING())

    def _start(self, player: int, today: date) -> asyncio.Task[bool]:
        self._under_way.add(player)
        return self._background.start("Erasing a player", self._finish(player, today))

    async def _finish(self, player: int, today: date) -> bool:
        await in_steps(self._database, lambda sql: players.forget_some(sql, player, today))
        self._under_way.discard(player)
        return await self.empty_log()

    async def empty_log(self) -> bool:
        """Empty the database's log, and return True. If a reader is in the way, keep trying in the background."""
        if await self._database.empty_log():
            return True
        self._background.start("Emptying the database's log", self._keep_emptying_log())
        return False

    async def _keep_emptying_log(self) -> None:
        while True:
            await asyncio.sleep(PAUSE)
            if await self._database.empty_log():
                return


async def in_steps(database: Database, step: Callable[[Sql], Awaitable[bool]]) -> None:
    """Run the step in one transaction after another, for as long as it returns that there is more to do."""
    has_more = True
    while has_more:
        try:
            async with database.transaction() as sql:
                is_unfinished = await step(sql)
            has_more = is_unfinished  # The step's answer counts only once it is committed.
        except (Busy, sqlite3.OperationalError) as error:
            log.warning("Deleting data has to wait: %s", error)
            await asyncio.sleep(PAUSE)
