"""Background tasks. Nobody awaits them, so the reason that one stops is logged."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Self, TypeVar

from engine.errors import Refusal
from language import ENGLISH, speaking

log = logging.getLogger(__name__)

Result = TypeVar("Result")
RESTART_SECONDS = 1


class Background:
    """A group of background tasks, which are cancelled when its context ends."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def start(self, name: str, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        with speaking(ENGLISH):  # A task starts in English, since it may work for others than the player who caused it.
            self._tasks.add(task := asyncio.create_task(work, name=name))
            task.add_done_callback(self._report)
        return task

    def keep_running(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        async def again_and_again() -> None:
            while True:
                try:
                    await work()
                    log.error("%s ended, and starts again.", name)
                except Exception:
                    log.exception("%s stopped, and starts again.", name)
                await asyncio.sleep(RESTART_SECONDS)

        self.start(name, again_and_again())

    def _report(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Refusal):
            log.info("%s stopped: %s", task.get_name(), error)
        elif error:
            log.error("%s stopped.", task.get_name(), exc_info=error)
