import asyncio
import logging
import os
import time
from dataclasses import dataclass
from functools import partial

import pytest

from engine.rules.catalogue import FREECELL, WILDFLOWER
from engine.rules.game import Game
from play.solver import queue
from play.solver.jobs import Advise, FindDeal, Rate, Timed, WarmUp
from play.solver.process import WorkerProcess
from play.solver.queue import BACKGROUND, Solver, Unavailable, Urgency
from plumbing import background
from plumbing.background import Background

ADVISE = Advise(Game.start(WILDFLOWER, 100001), (), explain=False, seconds=1)


@dataclass
class ProcessId:
    def run(self, interrupted):
        return os.getpid()


@dataclass(frozen=True)
class Search(Timed):
    """It takes all its time unless it is interrupted, and says how long it was allowed."""

    def run(self, interrupted):
        end = time.monotonic() + self.seconds
        while time.monotonic() < end and not interrupted():
            time.sleep(0.002)
        return self.seconds, os.getpid()


@dataclass
class Faulty:
    def run(self, interrupted):
        return 1 / 0


@dataclass
class AnswerThatCannotTravel:
    def run(self, interrupted):
        return lambda: None


@pytest.fixture
async def solver(monkeypatch, request):
    monkeypatch.setattr(background, "RESTART_SECONDS", 0)
    async with Background() as tasks:
        solver = Solver([WorkerProcess() for _ in range(getattr(request, "param", 1))])
        for worker in solver.workers:
            tasks.keep_running("The queue", partial(solver.keep_working, worker))
        yield solver


def errors(caplog):
    return [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_the_queue_is_bounded_holds_one_job_of_a_kind_for_a_player_and_puts_players_first(solver, monkeypatch):
    monkeypatch.setattr(queue, "MAX_WAITING", 3)
    monkeypatch.setattr(queue, "ROUND_SECONDS", 600)
    finished = []

    async def note(name, owner, job, urgency=Urgency.AWAITED):
        try:
            await solver.ask(owner, job, urgency)
            finished.append(name)
        except Unavailable:
            finished.append(f"no {name}")

    await asyncio.gather(
        note("background", BACKGROUND, WarmUp(), Urgency.SPARE),
        note("rating", 1, Rate(WILDFLOWER, 100001, (), seconds=1)),
        *(note(name, player, ADVISE) for name, player in {"a": 1, "b": 2, "c": 1, "d": 3}.items()),
        note("daily", WILDFLOWER, WarmUp(), Urgency.BLOCKING),
    )
    assert sorted(finished[:2]) == ["no a", "no d"]
    assert finished[2:] == ["daily", "rating", "b", "c", "background"]


async def test_a_hint_is_answered_during_an_urgent_hunt_that_finds_no_deal(solver):
    async def hunt():
        while not await solver.ask(FREECELL, FindDeal(FREECELL, range(1, 2), True, 1, 1000), Urgency.BLOCKING):
            hunted.set()

    hunted, hunting = asyncio.Event(), asyncio.create_task(hunt())
    await hunted.wait()
    assert (await solver.ask(1, ADVISE)).solution.line
    assert hunting.cancel()


@pytest.mark.parametrize(("job", "cause"), [(Faulty(), "ZeroDivisionError"), (AnswerThatCannotTravel(), "pickle")])
async def test_an_error_in_a_job_is_logged_and_the_worker_lives_on(solver, caplog, job, cause):
    worker = await solver.ask(1, ProcessId())
    with pytest.raises(Unavailable, match="logged"):
        await solver.ask(1, job)
    (logged,) = errors(caplog)
    assert cause in logged.getMessage() and "Traceback" in logged.getMessage()
    assert await solver.ask(1, ProcessId()) == worker


async def test_an_error_in_the_queue_itself_is_logged_and_later_jobs_run(solver, caplog):
    with pytest.raises(Unavailable):
        await solver.ask(1, Advise(lambda: "cannot be pickled", (), explain=False, seconds=1))
    assert (await solver.ask(1, ADVISE)).solution.line
    (logged,) = errors(caplog)
    assert "The queue stopped" in logged.getMessage() and logged.exc_info


async def test_a_task_that_nobody_awaits_logs_why_it_stopped(caplog):
    async def fail():
        raise KeyError("lost")

    async with Background() as tasks:
        await asyncio.wait([tasks.start("Sweeping", fail())])
        endless = tasks.start("Waiting", asyncio.Event().wait())
    assert [(record.getMessage(), record.exc_info[0]) for record in errors(caplog)] == [("Sweeping stopped.", KeyError)]
    assert endless.cancelled()


async def test_a_crowd_shares_a_round_and_whoever_has_had_least_goes_first(solver, monkeypatch):
    monkeypatch.setattr(queue, "ROUND_SECONDS", 0.6)
    await solver.ask("greedy", Search(seconds=0.2))
    served = []

    async def ask(owner):
        served.append((owner, (await solver.ask(owner, Search(seconds=0.25)))[0]))

    await asyncio.gather(*map(ask, ["greedy", "a", "b", "c"]))
    assert served == [("a", 0.15), ("b", pytest.approx(0.2)), ("c", 0.25), ("greedy", 0.25)]


async def test_spare_work_gives_way_and_is_not_starved(solver, monkeypatch):
    monkeypatch.setattr(queue, "ROUND_SECONDS", 0.2)
    await solver.ask(1, WarmUp())

    async def keep_asking(player):
        while True:
            await solver.ask(player, Search(seconds=0.05))

    async with Background() as crowd, asyncio.timeout(60):
        for player in range(3):
            crowd.start("Asking", keep_asking(player))
        for _ in range(2):
            assert await solver.ask(BACKGROUND, Search(seconds=3600), Urgency.SPARE)


@pytest.mark.parametrize("solver", [2], indirect=True)
async def test_a_further_worker_starts_only_for_a_queue(solver):
    for _ in range(3):
        await solver.ask(1, ProcessId())
    assert [worker.is_running for worker in solver.workers] == [True, False]
    workers = set()
    async with asyncio.timeout(120):
        while len(workers) < 2:
            workers |= {pid for _, pid in await asyncio.gather(*(solver.ask(n, Search(seconds=0.2)) for n in range(3)))}
