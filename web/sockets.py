"""Admits the pages' sockets, limits their number and speed, and tells each page when its game changes."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

import orjson
from aiohttp import WSCloseCode, WSMsgType, web

from engine.errors import Refusal
from language import speak
from play.core import Core
from play.game import links
from play.game.open_game import GONE
from play.signals import GameChange
from plumbing.limiter import Busy, Limiter
from render.table import words
from web import messages
from web.encoding import Json
from web.messages import Unreadable
from web.open_page import OpenPage

MOST_SOCKETS = 2000
MOST_FOR_A_PLAYER = 6
HELLO_SECONDS = 5
HEARTBEAT_SECONDS = 30
MOST_REQUESTS, IN_SECONDS = 100, 5  # This limit is for each socket.
# Only a few requests are played at once, so that tables cannot crowd out taps in chat.
AT_ONCE, PATIENCE_SECONDS = 8, 3


class _TooFast(Exception):
    pass


class Sockets:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._limiter = Limiter(AT_ONCE, patience=PATIENCE_SECONDS, queue=MOST_SOCKETS)
        self._sockets = 0
        self._pages: list[OpenPage] = []  # The oldest page comes first.
        self._pages_by_game: dict[int, set[OpenPage]] = {}  # This spares each move a search of every page.
        core.signals.game_changed.listen(self._game_changed)
        core.signals.rival_moved.listen(self._rival_moved)
        core.signals.player_erased.listen(self._player_erased)

    async def receive(self, request: web.Request) -> web.StreamResponse:
        if self._sockets >= MOST_SOCKETS:
            raise web.HTTPServiceUnavailable(text="Too many tables are open.")
        # Compression would cost each socket more memory than everything else that it holds.
        socket = web.WebSocketResponse(
            compress=False, max_msg_size=messages.LARGEST, heartbeat=HEARTBEAT_SECONDS, timeout=1
        )
        self._sockets += 1
        try:
            await socket.prepare(request)
            with suppress(ConnectionError):
                await socket.close(code=await self._serve(socket))
        finally:
            self._sockets -= 1
        return socket

    async def _serve(self, socket: web.WebSocketResponse) -> WSCloseCode:
        async def send(message: Json) -> None:
            await socket.send_frame(orjson.dumps(message), WSMsgType.TEXT)

        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = messages.read_hello((await socket.receive()).data)
            speak(hello.language)
            admission = await links.admit(self._core, hello.secret)
            speak(admission.player.language)
            with self._listed(OpenPage(admission, hello, self._limiter, send)) as page:
                await page.open()
                await _play(page, socket)
        except (Unreadable, TimeoutError):
            return WSCloseCode.POLICY_VIOLATION
        except (_TooFast, Busy):
            return WSCloseCode.TRY_AGAIN_LATER
        except Refusal as refusal:
            await send({"closed": str(refusal)})
        return WSCloseCode.OK

    @contextmanager
    def _listed(self, page: OpenPage) -> Iterator[OpenPage]:
        def move_from(game: int) -> None:
            self._stop_following(page, game)
            self._pages_by_game.setdefault(page.game, set()).add(page)

        self._pages.append(page)
        self._pages_by_game.setdefault(page.game, set()).add(page)
        page.left_game.listen(move_from)
        # Dismiss the oldest pages, which are usually ones that a sleeping phone left behind.
        for old in self._pages_of(page.player.id)[:-MOST_FOR_A_PLAYER]:
            old.dismiss(words.OPEN_ELSEWHERE)
        try:
            yield page
        finally:
            page.stop_thinking()
            self._pages.remove(page)
            self._stop_following(page, page.game)

    def _stop_following(self, page: OpenPage, game: int) -> None:
        self._pages_by_game[game].remove(page)
        if not self._pages_by_game[game]:
            del self._pages_by_game[game]

    def _pages_of(self, player: int) -> list[OpenPage]:
        return [page for page in self._pages if page.player.id == player]

    def _game_changed(self, change: GameChange) -> None:
        for page in self._pages_by_game.get(change.game, ()):
            page.hear(change)

    def _rival_moved(self, game: int) -> None:
        for page in self._pages_by_game.get(game, ()):
            page.hear_of_rival()

    def _player_erased(self, player: int) -> None:
        for page in self._pages_of(player):
            page.dismiss(GONE)


async def _play(page: OpenPage, socket: web.WebSocketResponse) -> None:
    """Answers the page until it leaves or its link stops working."""

    async def listen() -> None:
        times = deque[float](maxlen=MOST_REQUESTS)
        async for message in socket:
            if len(times) == MOST_REQUESTS and monotonic() - times[0] < IN_SECONDS:
                raise _TooFast
            times.append(monotonic())
            await page.answer(messages.read_request(message.data))

    tasks = [asyncio.create_task(work) for work in (listen(), page.follow(), page.follow_rivals())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()
