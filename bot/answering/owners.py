"""One owner for each message, which sees to it that the message ends on its newest state."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

Write = Callable[[], Awaitable[None]]
RECENT = 2000


class Owner:
    """Discord does not order writes made under different tokens, so every write to a message goes through here."""

    def __init__(self) -> None:
        self.taps = asyncio.Lock()  # held while a tap is worked out, so that states are made in the order of the taps
        self.states = 0  # how many it has been given
        self.slow_work: asyncio.Future[Any] | None = None  # for the next state, which any newer one makes pointless
        self._writing: set[asyncio.Future[None]] = set()
        self._newest_begun: Write | None = None
        self._overlapped = False

    async def show(self, write: Write, patience: float | None = None) -> int:
        """Write a state once the earlier writes have landed. Returns its number.

        Of the states that wait, only the newest is written. One that runs out of `patience` is written at once, and
        again after the earlier ones, so `write` must bear repeating.
        """
        self.states = state = self.states + 1
        if self.slow_work:
            self.slow_work.cancel()
            self.slow_work = None
        if self._writing:
            await asyncio.wait(self._writing, timeout=patience)
        if state == self.states:
            await self._write(write)
        return state

    async def _write(self, write: Write) -> None:
        self._overlapped |= bool(self._writing)
        self._newest_begun = write
        self._writing.add(landed := asyncio.get_running_loop().create_future())
        try:
            await write()
            # Whoever finishes last cannot know which write landed last, and so repeats the newest.
            while self._overlapped and len(self._writing) == 1:
                self._overlapped = False
                await self._newest_begun()
        finally:
            self._writing.remove(landed)
            landed.set_result(None)
            if not self._writing:
                self._newest_begun = None  # it holds a picture


class Owners:
    """An owner lasts while it is in use, and a while longer: a tap can come before its message is known to exist."""

    def __init__(self) -> None:
        self._by_message: WeakValueDictionary[int, Owner] = WeakValueDictionary()
        self._recent: deque[Owner] = deque(maxlen=RECENT)

    def of(self, message: int) -> Owner:
        if not (owner := self._by_message.get(message)):
            self._by_message[message] = owner = Owner()
            self._recent.append(owner)
        return owner
