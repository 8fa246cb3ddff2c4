"""Keeps winnable deals in stock: the shared pool, each day's dailies, and spare deals for matches."""

import asyncio
import logging
from collections.abc import Hashable
from contextlib import nullcontext, suppress
from datetime import date
from itertools import product

from data import deals
from data.database import Database
from engine.days import DAY
from engine.results.findings import Difficulty, Rating
from engine.results.grading import daily_pars, needs_proof, pars_for
from engine.results.starter import starter_ratings
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES, FREECELL, MAIN_GAMES
from engine.rules.deals import LAST_DEAL
from play.daily.calendar import Calendar
from play.solver.jobs import FindDeal, WarmUp
from play.solver.queue import BACKGROUND, Solver, Unavailable, Urgency

log = logging.getLogger(__name__)

LOW_STOCK = 5  # The pool is refilled once a player has only this many deals left that are new to them.
POOL_DEALS_BELOW = 10**7  # This keeps a pool deal's number short enough to pass on.
SMALLER_POOLS: dict[Rules, int] = {FREECELL: FREECELL.last_microsoft_deal + 1}  # Other programs share these numbers.
PAR_SECONDS = 1  # The solver spends this long on the par of each promising deal.
DAYS_AHEAD = 3


def pool_deals_below(rules: Rules) -> int:
    return SMALLER_POOLS.get(rules, POOL_DEALS_BELOW)


class Dealer:
    def __init__(self, database: Database, calendar: Calendar, solver: Solver) -> None:
        self._database = database
        self._calendar = calendar
        self._solver = solver
        self._running_low: set[tuple[Rules, Difficulty]] = set()
        self._dealing_today = {rules: asyncio.Lock() for rules in DAILY_GAMES}
        self._searching_in_spare_time = asyncio.Lock()  # Two such searches would keep interrupting each other.
        # Spares are never stored, so that a restore cannot bring back one that has been played.
        self._spares: dict[tuple[Rules, Difficulty], Rating] = {}
        self._spares_wanted: asyncio.Queue[tuple[Rules, Difficulty]] = asyncio.Queue()
        for difficulty, rules in product((Difficulty.EASY, Difficulty.MEDIUM), MAIN_GAMES):
            self._spares_wanted.put_nowait((rules, difficulty))

    async def open_stock(self) -> None:
        """Bring the pool into line with this release's grades and starter deals."""
        async with self._database.transaction() as sql:
            await deals.regrade(sql)
            stocked = await deals.pooled(sql)
            for rating in starter_ratings():
                if (rating.game, rating.deal) not in stocked:
                    await deals.add(sql, rating, pooled=True)

    def note_running_low(self, rules: Rules, difficulty: Difficulty) -> None:
        self._running_low.add((rules, difficulty))

    async def add_to_pool(self, owner: Hashable, rules: Rules, difficulty: Difficulty) -> int:
        proven = needs_proof(rules, difficulty)
        rating = await self._find(
            owner, FindDeal(rules, pars_for(rules, difficulty), proven, PAR_SECONDS, pool_deals_below(rules))
        )
        await deals.add(self._database.write, rating, pooled=True)
        return rating.deal

    async def match_deal(self, owner: Hashable, rules: Rules, difficulty: Difficulty) -> Rating:
        """Return a secret deal for a match. A search can take seconds, so a spare is used if there is one."""
        self._spares_wanted.put_nowait((rules, difficulty))
        spare = self._spares.pop((rules, difficulty), None)
        return spare or await self._secret_deal(owner, rules, pars_for(rules, difficulty))

    async def keep_spares(self) -> None:
        """Keep an easy and a medium deal of each main game ready, and replace every deal that a match takes."""
        while True:
            rules, difficulty = await self._spares_wanted.get()
            if (rules, difficulty) not in self._spares:
                with suppress(Unavailable):  # The next match searches for its own deal, and asks for a spare again.
                    spare = await self._secret_deal(BACKGROUND, rules, pars_for(rules, difficulty))
                    self._spares[rules, difficulty] = spare

    async def daily(self, rules: Rules, day: date) -> Rating | None:
        """Return an open or coming day's deal. One that a wrong clock gave away counts only if someone began it."""
        dealt = await deals.daily(self._database.read, rules.id, day)
        return dealt.rating if dealt and (dealt.seen or not dealt.revealed) else None

    async def deal_today(self, rules: Rules, today: date) -> None:
        """Deal today's daily. Players may be waiting for it, so the job goes ahead of all others."""
        async with self._dealing_today[rules]:
            await self._deal_daily(rules, rules, today)

    async def keep_stocked(self) -> None:
        with suppress(Unavailable):
            await self._solver.ask(BACKGROUND, WarmUp(), Urgency.SPARE)
        await self._calendar.repeat("Dealing", self.restock)

    async def restock(self) -> None:
        today = await self._calendar.today()
        await asyncio.gather(*(self.deal_today(rules, today) for rules in DAILY_GAMES))
        await self.refill_pool()
        for ahead in range(1, DAYS_AHEAD + 1):
            for rules in DAILY_GAMES:
                await self._deal_daily(BACKGROUND, rules, today + ahead * DAY)

    async def refill_pool(self) -> None:
        for rules, difficulty in list(self._running_low):
            for _ in range(LOW_STOCK):
                await self.add_to_pool(BACKGROUND, rules, difficulty)
            self._running_low.remove((rules, difficulty))

    async def _secret_deal(self, owner: Hashable, rules: Rules, pars: range) -> Rating:
        """Find a deal with a proven par, and with a number that nobody can guess."""
        return await self._find(owner, FindDeal(rules, pars, True, PAR_SECONDS, LAST_DEAL + 1))

    async def _find(self, owner: Hashable, job: FindDeal) -> Rating:
        urgency = Urgency.SPARE if owner == BACKGROUND else Urgency.BLOCKING
        async with self._searching_in_spare_time if owner == BACKGROUND else nullcontext():
            while not (rating := await self._solver.ask(owner, job, urgency)):
                pass  # The search made way for other jobs, so it is asked for again.
        return rating

    async def _deal_daily(self, owner: Hashable, rules: Rules, day: date) -> None:
        if not await self.daily(rules, day):
            rating = await self._secret_deal(owner, rules, daily_pars(rules, day.weekday()))
            async with self._database.transaction() as sql:
                if not await self.daily(rules, day):  # A player may have had it dealt meanwhile.
                    await deals.withdraw(sql, rules.id, day)
                    await deals.add(sql, rating, day=day)
            log.info("The %s daily for %s is ready.", rules.name, day)
