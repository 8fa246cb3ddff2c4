"""A deal that is chosen by number is rated while its player looks at it."""

import asyncio
from dataclasses import replace

import pytest

from data import deals
from engine.results.findings import Rating, Solution, Verdict
from engine.rules.catalogue import WILDFLOWER
from play.solver.jobs import Rate
from play.solver.queue import Urgency
from tests.bot.world import over_par
from tests.play.steps import deal

UNDECIDED = Solution(Verdict.UNKNOWN)


@pytest.mark.parametrize("rough", [[4], [0], [None, 4], [None, None]])
async def test_nobody_waits_for_spare_work_which_then_proves_par(club, monkeypatch, rough):
    """`rough` is how far over par each of the first searches gets, if it finds a win."""
    found = [UNDECIDED if over is None else Solution(Verdict.WINNABLE, over_par(over)) for over in rough]
    last, ask, time_to_spare = found[-1], club.core.solver.ask, asyncio.Event()

    async def under_load(owner, job, urgency=Urgency.AWAITED):
        if urgency is Urgency.SPARE:
            await time_to_spare.wait()
            return await ask(owner, replace(job, seconds=60), urgency)
        assert isinstance(job, Rate)
        return Rating(WILDFLOWER.id, job.deal, found.pop(0))

    monkeypatch.setattr(club.core.solver, "ask", under_load)
    saved = (await deal(club.player("Ann"), WILDFLOWER, 100001)).opened.saved
    assert (saved.verdict, saved.par.moves if saved.par else 0, found) == (last.verdict, last.cost, [])
    time_to_spare.set()
    await next(task for task in asyncio.all_tasks() if task.get_name() == "Refining a par")
    rating = await deals.rating(club.core.db.read, WILDFLOWER.id, 100001)
    assert (rating.par, rating.is_final) == (15, True)
