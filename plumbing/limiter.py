"""A limit on how much is done at once, with a queue that turns away whoever would wait too long."""

import asyncio

from engine.errors import Refusal
from language import Phrase

BUSY = Phrase("I am too busy right now, so that was not saved. Your game is safe: try again in a moment.")


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(BUSY)  # unspoken, since several players may be waiting for the same work


class Limiter:
    """Lets a few in at a time, and turns away whoever would wait over `patience` seconds or behind `queue` others."""

    def __init__(self, slots: int, *, patience: float, queue: int) -> None:
        self.slots = asyncio.Semaphore(slots)  # for whoever must not be turned away
        self._patience = patience
        self._longest_queue = queue
        self._waiting = 0

    async def __aenter__(self) -> None:
        if self._waiting >= self._longest_queue:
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
