"""The core holds all that the players share: the database, the calendar, the solver and a few caches."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from cachetools import LRUCache

from data import record, totals
from data.database import Database, open_database
from engine.results.findings import Ruling, Solution
from engine.rules.position import Position
from play.daily.calendar import Calendar, Clock
from play.dealer import Dealer
from play.eraser import Eraser
from play.puzzle.stock import PuzzleStock
from play.signals import Signals
from play.solver.process import WorkerProcess
from play.solver.queue import Solver, usable_workers
from plumbing.background import Background
from plumbing.traffic import Traffic

if TYPE_CHECKING:
    from play.game.screens import Playing


@dataclass(frozen=True)
class Core:
    db: Database
    calendar: Calendar
    solver: Solver
    dealer: Dealer
    eraser: Eraser
    puzzle_stock: PuzzleStock
    background: Background
    table_url: str | None  # It is None unless the table is served.
    servers: frozenset[int]  # The bot plays only in these, unless there are none.
    signals: Signals = field(default_factory=Signals)
    traffic: Traffic = field(default_factory=Traffic)
    known_stuck: LRUCache[tuple[str, Position], bool] = field(default_factory=lambda: LRUCache(2000))
    last_hints: LRUCache[int, Solution] = field(default_factory=lambda: LRUCache(1000))  # Its key is a game's id.
    # The hint that each player was last shown in each game, by the game and the player.
    shown_hints: LRUCache[tuple[int, int], "Playing"] = field(default_factory=lambda: LRUCache(1000))
    deal_checks: dict[tuple[str, int], asyncio.Task[bool]] = field(default_factory=dict)  # These are under way.
    round_deals: dict[tuple[int, int], asyncio.Task[None]] = field(default_factory=dict)  # So are these, by round.
    rulings: LRUCache[tuple[int, int], asyncio.Task[Ruling]] = field(default_factory=lambda: LRUCache(1000))
    markings: dict[int, asyncio.Task[None]] = field(default_factory=dict)  # These are under way, by game.
    last_to_act: LRUCache[int, int] = field(
        default_factory=lambda: LRUCache(1000)
    )  # It maps a shared game to a player.
    # Each server has one of each of these locks.
    post_locks: defaultdict[int, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    role_locks: defaultdict[int, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    checked_names: LRUCache[tuple[int, int], str] = field(default_factory=lambda: LRUCache(5000))

    def serves(self, server: int | None) -> bool:
        return not self.servers or server in self.servers


@asynccontextmanager
async def open_core(
    path: Path,
    zone: ZoneInfo,
    clock: Clock,
    table_url: str | None = None,
    workers: Sequence[WorkerProcess] = (),
    servers: frozenset[int] = frozenset(),
) -> AsyncIterator[Core]:
    async with open_database(path) as database, Background() as background:
        await record.attach(database, path)
        calendar, solver = Calendar(database, zone, clock), Solver(workers or usable_workers())
        dealer, eraser = Dealer(database, calendar, solver), Eraser(database, calendar, background)
        today = await calendar.today()
        async with database.transaction() as sql:
            await totals.recount_after_upgrade(sql, today)
        await eraser.resume()
        await dealer.open_stock()
        puzzle_stock = PuzzleStock(database, calendar, solver)
        await puzzle_stock.open()
        for worker in solver.workers:
            background.keep_running("The solver's queue", partial(solver.keep_working, worker))
        yield Core(database, calendar, solver, dealer, eraser, puzzle_stock, background, table_url, servers)
