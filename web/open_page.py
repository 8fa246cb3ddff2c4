"""One open page: its requests in order, and word of what changes elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from engine.errors import Refusal
from play.game import links
from play.game.links import Admission
from play.game.sitting import Outdated, look_at, sit_down
from plumbing.limiter import Limiter
from render.table import words
from web import actions, views
from web.encoding import Json
from web.messages import Hello, Request
from web.views import View

log = logging.getLogger(__name__)

RECHECK_SECONDS = 60  # between looks at whether a link still stands


class OpenPage:
    def __init__(
        self,
        admission: Admission,
        hello: Hello,
        limiter: Limiter,
        send: Callable[[Json], Awaitable[None]],
        on_switch: Callable[["OpenPage", int], None],
    ) -> None:
        self.player, self.game = admission.player, hello.game or admission.game_id
        self._admission, self._secret, self._limiter = admission, hello.secret, limiter
        self._send, self._on_switch = send, on_switch
        self._is_set = False  # whether the page has this game's setting
        self._newest = 0  # the revision last heard of
        self._dismissal = ""
        self._news = asyncio.Event()
        self._turn = asyncio.Lock()  # so that views leave in the order in which they were read
        self._later: asyncio.Task[None] | None = None

    def hear(self, revision: int) -> None:
        """During a request it is most likely of that request's own move, which the answer will show."""
        self._newest = revision
        if not self._turn.locked():
            self._news.set()

    def dismiss(self, why: str) -> None:
        self._dismissal = why
        self._news.set()

    async def open(self) -> None:
        async with self._turn:
            async with self._limiter:
                view = await views.current(await sit_down(self.player, self.game))
            await self._show(view)

    async def answer(self, request: Request) -> None:
        self.stop_thinking()
        async with self._turn:
            self._check_link()
            try:
                async with self._limiter:
                    view, refused = await actions.act(await sit_down(self.player, self.game), request), ""
            except Exception as error:
                refused = _reason(error)
                view = await views.current(await look_at(self.player, self.game))
            await self._show(view, {"answers": True, "refused": refused})

    async def follow(self) -> None:
        """Until the link stops working."""
        while True:
            try:
                async with asyncio.timeout(min(RECHECK_SECONDS, self._seconds_left)):
                    await self._news.wait()
            except TimeoutError:
                await links.admit(self.player.core, self._secret)
                continue
            self._news.clear()
            self._check_link()
            async with self._turn:
                await self._show(await views.current(await look_at(self.player, self.game)))

    def stop_thinking(self) -> None:
        if self._later:
            self._later.cancel()
            self._later = None

    @property
    def _seconds_left(self) -> float:
        return self._admission.expires_at - self.player.core.calendar.now()

    def _check_link(self) -> None:
        if self._dismissal or self._seconds_left <= 0:
            raise Refusal(self._dismissal or links.EXPIRED)

    async def _show(self, view: View, more: Json | None = None) -> None:
        message, game = views.as_json(view) | (more or {}), view.sitting.saved.id
        if game != self.game:
            self._on_switch(self, game)
            self.game, self._newest, self._is_set = game, 0, False
        if not self._is_set:
            message["setting"], self._is_set = views.setting(view.sitting), True
        self.stop_thinking()
        if view.later:
            self._later = self.player.core.background.start("Thinking at a table", self._think(view.later))
        await self._send(message)
        if self._newest > view.sitting.saved.revision:
            self._news.set()

    async def _think(self, later: Callable[[], Awaitable[View | None]]) -> None:
        """Any newer view cancels this."""
        with suppress(Outdated, Refusal, ConnectionError):
            if view := await later():
                async with self._turn:
                    self._later = None
                    await self._show(view)


def _reason(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, Outdated):
        return words.MOVED_ON
    log.error("A request failed at a table.", exc_info=error)
    return words.FAILED
