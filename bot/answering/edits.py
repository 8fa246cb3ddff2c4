"""Queues the edits of each message, so that the message ends on its newest state."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

Write = Callable[[], Awaitable[None]]
RECENT = 2000  # This many of the newest queues are kept even while nothing uses them.


class EditQueue:
    """Discord does not order writes made under different tokens, so every write to a message goes through here."""

    def __init__(self) -> None:
        # A tap holds this lock while it is worked out, so that states are made in the order of the taps.
        self.taps = asyncio.Lock()
        self.state = 0  # This is the number of the newest state.
        self.outdated: asyncio.Future[None] = asyncio.Future()  # This is done once there is a newer state.
        self._writing: set[asyncio.Future[None]] = set()
        self._newest_begun: Write | None = None
        self._overlapped = False

    async def show(self, write: Write, patience: float | None = None) -> int:
        """Writes a state once the earlier writes have landed, and returns the state's number.

        Of the states that wait, only the newest is written. One that runs out of `patience` is written at once, and
        again after the earlier ones, so `write` must be safe to repeat.
        """
        self.state = state = self.state + 1
        self.outdated.set_result(None)
        self.outdated = asyncio.Future()
        if self._writing:
            await asyncio.wait(self._writing, timeout=patience)
        if state == self.state:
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
                self._newest_begun = None  # This frees its picture.


class EditQueues:
    """Keeps each queue for a while after its use, since a tap can arrive before Discord confirms its message."""

    def __init__(self) -> None:
        self._by_message: WeakValueDictionary[int, EditQueue] = WeakValueDictionary()
        self._recent: deque[EditQueue] = deque(maxlen=RECENT)

    def of(self, message: int) -> EditQueue:
        if not (queue := self._by_message.get(message)):
            self._by_message[message] = queue = EditQueue()
            self._recent.append(queue)
        return queue
