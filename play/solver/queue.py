"""The solver's queue, which decides whose job runs next and for how long."""

import asyncio
import logging
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from time import monotonic
from typing import Any, TypeVar

from cachetools import TTLCache

from engine.errors import Refusal
from language import Phrase
from play.solver.jobs import Job, Timed
from play.solver.process import JobFailed, WorkerProcess
from play.solver.worker import usable_cores

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

MOST_WORKERS = 3
MAX_WAITING = 40  # jobs of each urgency
ROUND_SECONDS = 2.0  # Within this time every waiting player should have had a turn, and spare work a slice.
SHORTEST_SEARCH, SLICE_SECONDS = 0.1, 0.3
IDLE_SECONDS = 60  # Any worker but the first is stopped after idling this long, to free its memory.
BACKGROUND = "background"  # the owner of the dealer's work


class Urgency(IntEnum):
    BLOCKING = 0  # nobody can play until it is done
    AWAITED = 1  # a player is looking at an hourglass
    SPARE = 2  # play goes on meanwhile. Such a job must cope with being interrupted


class Unavailable(Refusal):
    """The solver gave no answer. The reason is a Phrase, so that everyone who waited reads it in their own language."""


@dataclass(frozen=True, eq=False)
class _Ticket:
    owner: Hashable
    job: Job[object]
    urgency: Urgency
    answer: asyncio.Future[Any]
    asked_at: float = field(default_factory=monotonic)

    def fail(self, message: Phrase) -> None:
        if not self.answer.done():
            self.answer.set_exception(Unavailable(message))


def usable_workers() -> list[WorkerProcess]:
    """Makes a worker for each core, up to a limit, but leaves one core for answering taps."""
    return [WorkerProcess() for _ in range(max(1, min(MOST_WORKERS, usable_cores() - 1)))]


class Solver:
    """Each job has an owner, usually a player, who can have one of each kind waiting."""

    def __init__(self, workers: Sequence[WorkerProcess]) -> None:
        self.workers = workers
        self._waiting: list[_Ticket] = []
        self._running: dict[WorkerProcess, _Ticket] = {}
        self._served: TTLCache[Hashable, float] = TTLCache(10_000, 30)  # the seconds that each owner has had lately
        self._spare_ran_at = monotonic()
        self._changed = asyncio.Condition()

    async def ask(self, owner: Hashable, job: Job[Answer], urgency: Urgency = Urgency.AWAITED) -> Answer:
        for earlier in self._waiting:
            if earlier.owner == owner and type(earlier.job) is type(job):
                earlier.fail(Phrase("I dropped this for your newer request. Ask again if you still want it."))
        if isinstance(owner, int) and sum(other.urgency is urgency for other in self._still_waiting()) >= MAX_WAITING:
            raise Unavailable(Phrase("The solver has a long queue right now. Try again in a minute."))
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Ticket(owner, job, urgency, answer))
        await self._notify()
        return await answer

    async def keep_working(self, worker: WorkerProcess) -> None:
        try:
            while True:
                await self._wait_until_needed(worker)
                concerned = list(self._waiting) if worker is self.workers[0] else []  # these fail if it cannot start
                try:
                    if not worker.is_running:
                        await worker.start()
                    if ticket := self._next_ticket():
                        concerned = [ticket]
                        await self._serve(worker, ticket)
                    concerned = []
                except (OSError, EOFError) as error:
                    log.error("The solver stopped (%r). It starts again with the next job.", error)
                    await worker.stop()
                finally:
                    for ticket in concerned:
                        ticket.fail(Phrase("The solver stopped before it had an answer. Your game is safe: try again."))
        finally:
            await worker.stop()

    async def _wait_until_needed(self, worker: WorkerProcess) -> None:
        """The first worker takes any job. Another starts only if all before it are busy and a player is waiting."""
        earlier = self.workers[: self.workers.index(worker)]

        def is_needed() -> bool:
            tickets = [one for one in self._still_waiting() if not earlier or one.urgency is not Urgency.SPARE]
            return bool(tickets) and all(other in self._running for other in earlier)

        while not is_needed():
            try:
                async with asyncio.timeout(IDLE_SECONDS if earlier and worker.is_running else None), self._changed:
                    await self._changed.wait_for(is_needed)
            except TimeoutError:
                await worker.stop()

    def _next_ticket(self) -> _Ticket | None:
        """Takes the most urgent job, and of equals the one whose owner has had least time. Spare work never starves."""
        is_starved = monotonic() - self._spare_ran_at > ROUND_SECONDS

        def rank(ticket: _Ticket) -> tuple[float, float]:
            is_due = is_starved and ticket.urgency is Urgency.SPARE and monotonic() - ticket.asked_at > ROUND_SECONDS
            if is_due:
                return Urgency.AWAITED - 0.5, ticket.asked_at
            return ticket.urgency, self._served.get(ticket.owner, 0)

        if ticket := min(self._still_waiting(), key=rank, default=None):
            self._waiting.remove(ticket)
        return ticket

    async def _serve(self, worker: WorkerProcess, ticket: _Ticket) -> None:
        self._running[worker], began = ticket, monotonic()
        giving_way = asyncio.create_task(self._give_way(worker, ticket)) if ticket.urgency is Urgency.SPARE else None
        try:
            await self._notify()
            answer = await worker.run(self._cut_to_fit(ticket.job))
            if not ticket.answer.done():
                ticket.answer.set_result(answer)
        except JobFailed as failure:
            log.error("The solver failed at a job (%s).\n%s", type(ticket.job).__name__, failure)
            ticket.fail(Phrase("The solver ran into an error, which has been logged. Your game is safe."))
        finally:
            del self._running[worker]
            self._served[ticket.owner] = self._served.get(ticket.owner, 0) + monotonic() - began
            if giving_way:
                giving_way.cancel()
                self._spare_ran_at = monotonic()

    async def _give_way(self, worker: WorkerProcess, spare: _Ticket) -> None:
        """Interrupts spare work when another job is waiting.

        It gives way to a player at once, unless it had waited a whole round to start. Otherwise it first gets a slice.
        """
        if monotonic() - spare.asked_at < ROUND_SECONDS:
            with suppress(TimeoutError):
                async with asyncio.timeout(SLICE_SECONDS), self._changed:
                    await self._changed.wait_for(self._players_waiting)
                    return worker.interrupt()
        else:
            await asyncio.sleep(SLICE_SECONDS)
        async with self._changed:
            await self._changed.wait_for(self._still_waiting)
        return worker.interrupt()

    def _cut_to_fit(self, job: Job[object]) -> Job[object]:
        """Shortens a search to its share of a round when other players are waiting."""
        if not (isinstance(job, Timed) and (others := self._players_waiting())):
            return job
        share = ROUND_SECONDS * len(self.workers) / (1 + others)
        return replace(job, seconds=min(job.seconds, max(SHORTEST_SEARCH, share)))

    def _players_waiting(self) -> int:
        return sum(ticket.urgency is not Urgency.SPARE for ticket in self._still_waiting())

    def _still_waiting(self) -> list[_Ticket]:
        self._waiting = [ticket for ticket in self._waiting if not ticket.answer.done()]
        return self._waiting

    async def _notify(self) -> None:
        async with self._changed:
            self._changed.notify_all()
