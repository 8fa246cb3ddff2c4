"""A limit on how much is done at once, with a queue that turns away whoever would wait too long."""

import asyncio

from engine.errors import Refusal
from language import Phrase

BUSY = Phrase("I am too busy right now, so that was not saved. Your game is safe: try again in a moment.")


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(BUSY)  # It is translated later, since players of several languages may be waiting for it.


class Limiter:
    """Let a few in at a time, and turn away any who would wait over `patience` seconds or behind `queue` others."""

    def __init__(self, slots: int, *, patience: float, queue: int) -> None:
        self.slots = asyncio.Semaphore(slots)  # Work that must not be turned away acquires this directly.
        self._patience = patience
        self._longest_queue = queue
        self._waiting = 0

    @property
    def is_full(self) -> bool:
        return self._waiting >= self._longest_queue

    async def __aenter__(self) -> None:
        if self.is_full:
            raise Busy
        if not self.slots.locked():
            await self.slots.acquire()
            return
        self._waiting += 1
        try:
            async with asyncio.timeout(self._patience):
                await self.slots.acquire()
        except TimeoutError:
            raise Busy from None
        finally:
            self._waiting -= 1

    async def __aexit__(self, *_: object) -> None:
        self.slots.release()
