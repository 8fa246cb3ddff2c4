"""What handlers work with."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

import discord

from bot.calendar import Calendar, Clock
from bot.dealer import Dealer
from bot.solver import Solver
from data.database import Database, open_database
from data.results import Member


@dataclass(frozen=True)
class Services:
    db: Database
    calendar: Calendar
    solver: Solver
    dealer: Dealer


@dataclass(frozen=True)
class Request(Services):
    """The services, and who is asking from where."""

    client: discord.Client
    player: int
    name: str
    server: int | None
    permissions: discord.Permissions

    @property
    def member(self) -> Member | None:
        return Member(self.player, self.server, self.name) if self.server else None


@asynccontextmanager
async def open_services(path: Path, zone: ZoneInfo, clock: Clock) -> AsyncIterator[Services]:
    async with open_database(path) as database:
        calendar, solver = Calendar(database, zone, clock), Solver()
        dealer = Dealer(database, calendar, solver)
        await dealer.stock_starter_deals()
        async with in_background(solver.run()):
            yield Services(database, calendar, solver, dealer)


@asynccontextmanager
async def in_background(*work: Coroutine[None, None, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(coroutine) for coroutine in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
