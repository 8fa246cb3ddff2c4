"""Keeps puzzles of every rating and theme in stock."""

from collections.abc import Hashable

from data import deals, puzzle_stock
from data.database import Database
from engine.puzzles.starter import starter_puzzles
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from play.daily.calendar import Calendar
from play.solver.jobs import MakePuzzles
from play.solver.queue import BACKGROUND, Solver, Urgency

BATCH = 200  # puzzles that are made at a time when the solver is idle
FEW = 10  # puzzles that are made while a player waits
MOST_SPARE = 15  # a new puzzle is dropped if this many like it are unused, or the common kinds would fill the disk


class PuzzleStock:
    def __init__(self, database: Database, calendar: Calendar, solver: Solver) -> None:
        self._database, self._calendar, self._solver = database, calendar, solver
        self._running_low: set[Rules] = set()

    async def open(self) -> None:
        """Give each game that has no puzzles its starter puzzles."""
        async with self._database.transaction() as sql:
            if unstocked := {rules for rules in GAMES.values() if not await puzzle_stock.has_any(sql, rules.id)}:
                for puzzle in starter_puzzles():
                    if puzzle.rules in unstocked:
                        await puzzle_stock.add(sql, puzzle)

    def note_running_low(self, rules: Rules) -> None:
        self._running_low.add(rules)

    async def refill(self) -> None:
        """Make a batch of puzzles for each game that has run low since the last refill."""
        for rules in list(self._running_low):
            await self._stock(BACKGROUND, MakePuzzles(rules, BATCH), Urgency.SPARE)
            self._running_low.discard(rules)

    async def make(self, player: int, rules: Rules) -> None:
        """Make a few puzzles at once, for a player who has none left."""
        await self._stock(player, MakePuzzles(rules, FEW), Urgency.BLOCKING)

    async def _stock(self, owner: Hashable, job: MakePuzzles, urgency: Urgency) -> None:
        made, today = await self._solver.ask(owner, job, urgency), await self._calendar.today()
        for puzzle in made:
            if not await deals.is_secret(self._database.read, puzzle.deal, today):
                await puzzle_stock.add(self._database.write, puzzle, MOST_SPARE)
