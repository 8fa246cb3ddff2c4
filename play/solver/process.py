"""Starting a worker's process, sending it jobs and stopping it."""

import asyncio
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from play.solver import worker
from play.solver.jobs import Job

START_SECONDS = 300  # a first start compiles the solver
LOADING_SECONDS = 4  # A start that took more CPU time than this has compiled the solver.
JOB_SECONDS = 60  # This is far beyond any job's own limit, so a worker that takes longer is stuck.


class JobFailed(Exception):
    """A job raised an error, whose traceback is this one's text. The worker is still running."""


class WorkerProcess:
    """OSError or EOFError from any method means that the process has gone, or is stuck."""

    def __init__(self) -> None:
        self._child: asyncio.subprocess.Process | None = None

    @property
    def is_running(self) -> bool:
        return bool(self._child and self._child.returncode is None)

    async def start(self) -> None:
        if await self._spawn() > LOADING_SECONDS:
            # Compiling leaves some 80 MB in use. A new process reads the result from Numba's cache instead.
            await self._spawn()

    async def run(self, job: Job[Any]) -> Any:
        self._send(worker.frame(job))
        return await self._receive(JOB_SECONDS)

    def interrupt(self) -> None:
        self._send(worker.INTERRUPT)

    async def stop(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()

    async def _spawn(self) -> float:
        """Starts a new process, and returns the CPU seconds that it took to be ready."""
        await self.stop()
        self._child = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            worker.__name__,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            cwd=Path(worker.__file__).parents[2],  # so that nothing in the operator's folder shadows our packages
        )
        return float(await self._receive(START_SECONDS))

    def _send(self, data: bytes) -> None:
        if self._child and self._child.stdin:
            self._child.stdin.write(data)

    async def _receive(self, seconds: float) -> Any:
        assert self._child and self._child.stdout
        answers = self._child.stdout
        async with asyncio.timeout(seconds):
            size = int.from_bytes(await answers.readexactly(worker.HEADER_BYTES))
            answer, failure = pickle.loads(await answers.readexactly(size))
        if failure:
            raise JobFailed(failure.rstrip())
        return answer
