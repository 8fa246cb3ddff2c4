"""Keeps puzzles in stock at the ratings that players need."""

from collections import defaultdict
from collections.abc import Hashable

from data import deals, puzzle_stock
from data.database import Database
from engine.puzzles.starter import starter_puzzles
from engine.rules.base import Rules
from play.daily.calendar import Calendar
from play.solver.jobs import MakePuzzles
from play.solver.queue import BACKGROUND, Solver, Urgency

NEAR = 100  # points of rating
BATCH, FEW = 200, 10  # made in spare time, and while a player waits


class PuzzleStock:
    def __init__(self, database: Database, calendar: Calendar, solver: Solver) -> None:
        self._database, self._calendar, self._solver = database, calendar, solver
        self._wanted: defaultdict[Rules, set[int]] = defaultdict(set)

    async def open(self) -> None:
        async with self._database.transaction() as sql:
            if await puzzle_stock.is_empty(sql):
                for puzzle in starter_puzzles():
                    await puzzle_stock.add(sql, puzzle)

    def note_served(self, rules: Rules, wanted: float, served: float) -> None:
        if abs(served - wanted) > NEAR / 2:
            self._wanted[rules].add(round(wanted))

    async def refill(self) -> None:
        """Only what was wanted is kept, or a rating that no puzzle has would fill the disk with the rest."""
        while self._wanted:
            rules, ratings = self._wanted.popitem()
            await self.make(BACKGROUND, rules, ratings)

    async def make(self, owner: Hashable, rules: Rules, near: set[int] | None = None) -> None:
        """Some `near` those ratings, or else a few of any for a player who has had them all."""
        job, urgency = (
            (MakePuzzles(rules, BATCH), Urgency.SPARE) if near else (MakePuzzles(rules, FEW), Urgency.BLOCKING)
        )
        made, today = await self._solver.ask(owner, job, urgency), await self._calendar.today()
        for puzzle in made:
            is_wanted = not near or any(abs(puzzle.rating - rating) <= NEAR for rating in near)
            if is_wanted and not await deals.is_secret(self._database.read, puzzle.deal, today):
                await puzzle_stock.add(self._database.write, puzzle)
