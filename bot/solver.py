"""Slow work, queued for one worker process so that it can neither delay a tap nor take the bot down."""

import asyncio
import logging
import pickle
import sys
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from bot import worker
from engine.errors import Refusal
from engine.findings import Advice, Rating, Slip, Solution
from engine.game import Game
from engine.moves import Line
from engine.rules import Rules

log = logging.getLogger(__name__)

MAX_WAITING = 40
START_SECONDS = 300  # a first start compiles the solver
LOADING_SECONDS = 4  # of CPU: a start that took more has compiled it
JOB_SECONDS = 60  # far beyond any job's own limit, so the worker is stuck
BACKGROUND = "background"  # the owner of work that gives way to everyone else's


class Unavailable(Refusal):
    pass


@dataclass(frozen=True)
class _Job:
    call: tuple[str, tuple[object, ...], dict[str, object]]
    result: asyncio.Future[Any]

    def fail(self, message: str) -> None:
        if not self.result.done():
            self.result.set_exception(Unavailable(message))


class Solver:
    """Each job has an owner, usually a player, who can have one waiting."""

    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self._waiting: dict[Hashable, _Job] = {}
        self._running_for: Hashable = None
        self._work = asyncio.Event()

    async def warm_up(self) -> None:
        await self._ask(BACKGROUND, "warm_up")

    async def advise(self, player: int, game: Game, seconds: float, *, explain: bool) -> Advice:
        return cast(Advice, await self._ask(player, "advise", game, seconds, explain=explain))

    async def review(self, player: int, game: Game, seconds: float, par_line: Line) -> list[Slip]:
        return cast(list[Slip], await self._ask(player, "review", game, seconds, par_line=par_line))

    async def rate(self, player: int, rules: Rules, deal: int, seconds: float) -> Rating:
        return cast(Rating, await self._ask(player, "rate", rules, deal, seconds))

    async def find_deal(
        self, owner: Hashable, rules: Rules, hardness: tuple[float, float], seconds: float, below: int
    ) -> Rating:
        while not (rating := await self._ask(owner, "find_deal", rules, *hardness, seconds, below=below)):
            pass  # it gave way to a player
        return cast(Rating, rating)

    async def improve(self, rules: Rules, rating: Rating, seconds: float) -> Solution:
        start, known = rules.deal(rating.deal), rating.solution.line
        return cast(Solution, await self._ask(BACKGROUND, "solve", rules, start, seconds, par=True, known=known))

    async def draw_replay(
        self, player: int, rules: Rules, deal: int, steps: Sequence[Line], par: int | None, four_colours: bool
    ) -> bytes:
        return cast(bytes, await self._ask(player, "draw_replay", rules, deal, steps, par, four_colours))

    async def _ask(self, owner: Hashable, name: str, *args: object, **kwargs: object) -> Any:
        if earlier := self._waiting.pop(owner, None):
            earlier.fail("I dropped this for your newer request. Ask again if you still want it.")
        if len(self._waiting) >= MAX_WAITING and isinstance(owner, int):
            raise Unavailable("The solver has a long queue right now. Try again in a minute.")
        job = self._waiting[owner] = _Job((name, args, kwargs), asyncio.get_running_loop().create_future())
        if self._running_for == BACKGROUND and self.process and self.process.stdin:
            self.process.stdin.write(pickle.dumps(None))
        self._work.set()
        return await job.result

    async def run(self) -> None:
        try:
            while True:
                await self._work.wait()
                try:
                    await self._run_next()
                except (OSError, EOFError) as error:
                    log.error("The solver stopped (%r). It starts again with the next job.", error)
                    await self._stop()
                if not self._waiting:
                    self._work.clear()
        finally:
            await self._stop()

    async def _run_next(self) -> None:
        jobs = list(self._waiting.values())  # who hears of it if the worker cannot start
        try:
            process = self.process if self.process and self.process.returncode is None else await self._start()
            self._running_for = min(self._waiting, key=lambda owner: owner == BACKGROUND)
            jobs = [job := self._waiting.pop(self._running_for)]
            if not job.result.done():
                assert process.stdin
                process.stdin.write(pickle.dumps(job.call))
                result = await self._receive(process, JOB_SECONDS)
                if not job.result.done():
                    job.result.set_result(result)
        finally:
            self._running_for = None
            for job in jobs:
                job.fail("The solver stopped before it had an answer. Your game is safe: try again.")
            self._waiting = {owner: job for owner, job in self._waiting.items() if not job.result.done()}

    async def _start(self, *, again: bool = True) -> asyncio.subprocess.Process:
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", worker.__name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            cwd=Path(worker.__file__).parents[1],  # so that nothing in the operator's folder shadows our packages
        )
        cpu_seconds = cast(float, await self._receive(self.process, START_SECONDS))
        if again and cpu_seconds > LOADING_SECONDS:
            # Compiling leaves some 80 MB in use. A new process reads the result from Numba's cache instead.
            await self._stop()
            return await self._start(again=False)
        return self.process

    async def _receive(self, process: asyncio.subprocess.Process, seconds: float) -> object:
        assert process.stdout
        async with asyncio.timeout(seconds):
            size = int.from_bytes(await process.stdout.readexactly(worker.HEADER_BYTES))
            return pickle.loads(await process.stdout.readexactly(size))

    async def _stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
