"""Serves one open page: answers its requests in order, and shows it what changes elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

from engine.errors import Refusal
from language import Language, Phrase, current, speak
from play import languages
from play.answers import Slow
from play.game import acts, links
from play.game.links import Admission
from play.game.open_game import look_at, take_up
from play.game.screens import Board, Declined, Screen
from play.game.screens import current as board_of
from play.notices import Refused
from play.offers import Act, Offer
from play.signals import GameChange, Signal
from plumbing.limiter import Busy, Limiter
from render.table import words
from web import views
from web.encoding import Json
from web.messages import Hello

log = logging.getLogger(__name__)

RECHECK_SECONDS = 60  # An idle page's link is checked this often, since newer links can end it.
LANES_SECONDS = 0.5  # A page is told of its rivals' moves at most this often.
ANSWER: Json = {"answers": True, "refused": ""}


class OpenPage:
    def __init__(
        self, admission: Admission, hello: Hello, limiter: Limiter, send: Callable[[Json], Awaitable[None]]
    ) -> None:
        self.player, self.game = admission.player, hello.game or admission.game_id
        self._admission, self._secret, self._limiter = admission, hello.secret, limiter
        self._send = send
        self.left_game: Signal[int] = Signal()  # It gives the game that the page showed before its current one.
        self._setting_sent: tuple[int, Language] | None = None  # The page has the setting for this game and language.
        self._menu_sent: list[Json] = []
        self._dismissal: Phrase | None = None
        self._news = asyncio.Event()
        self._rivals_moved = asyncio.Event()
        self._lanes_sent: list[Json] = []
        self._turn = asyncio.Lock()  # It makes views leave in the order in which they were made.
        self._later: asyncio.Task[None] | None = None
        self._promised: Screen | None = None  # This screen is shown, and says that the solver's result will follow.

    def hear(self, change: GameChange) -> None:
        if change.by is not self.player:  # The page's own change is shown in its answer.
            self._news.set()

    def hear_of_rival(self) -> None:
        self._rivals_moved.set()

    def dismiss(self, why: Phrase) -> None:
        """Closes the page. The reason is translated later, since whoever causes this may have another language."""
        self._dismissal = why
        self._news.set()

    async def open(self) -> None:
        async with self._turn:
            async with self._limiter:
                screen = await board_of(await take_up(self.player, self.game))
            await self._show(screen)

    async def answer(self, offer: Offer) -> None:
        began_at, has_failed = monotonic(), False
        async with self._turn:
            self._check_link()
            if offer.act is Act.LOOK and self._promised:  # A page that comes back into view keeps waiting for it.
                await self._send(ANSWER | self._message(self._promised))
                return
            self.stop_thinking()
            try:
                async with self._limiter:
                    await self._follow_settings()
                    screen = await acts.perform(await take_up(self.player, self.game), offer)
            except Exception as error:
                has_failed = isinstance(error, Busy) or not isinstance(error, Refusal)
                screen = await self._declined(error)
            await self._show(screen, is_answer=True)
            if offer.act is not Act.LOOK:
                self.player.core.traffic.note_table_tap(monotonic() - began_at, failed=has_failed)

    async def follow(self) -> None:
        """Shows each change that is made elsewhere, until the link stops working."""
        while True:
            try:
                async with asyncio.timeout(min(RECHECK_SECONDS, self._seconds_left)):
                    await self._news.wait()
            except TimeoutError:
                await links.admit(self.player.core, self._secret)
                continue
            self._news.clear()
            speak(self.player.language)
            self._check_link()
            async with self._turn:
                await self._show(await self._current())

    async def follow_rivals(self) -> None:
        """Sends only the lanes, because a whole view would take away a question or a refusal that is being read."""
        while await self._rivals_moved.wait():
            self._rivals_moved.clear()
            speak(self.player.language)
            self._check_link()
            async with self._turn:
                opened = await look_at(self.player, self.game)
                if (lanes := views.lanes(await opened.mode.lanes(opened))) != self._lanes_sent:
                    self._lanes_sent = lanes
                    await self._send({"lanes": lanes})
            await asyncio.sleep(LANES_SECONDS)

    def stop_thinking(self) -> None:
        if self._later:
            self._later.cancel()
        self._later = self._promised = None

    @property
    def _seconds_left(self) -> float:
        return self._admission.expires_at - self.player.core.calendar.now()

    def _check_link(self) -> None:
        if self._dismissal or self._seconds_left <= 0:
            raise Refusal((self._dismissal or links.EXPIRED)())

    async def _follow_settings(self) -> None:
        self.player = await languages.with_choices(self.player)
        speak(self.player.language)

    async def _current(self) -> Board:
        return await board_of(await look_at(self.player, self.game))

    async def _declined(self, error: Exception) -> Declined:
        if not isinstance(error, Refusal):
            log.error("A request failed at a table.", exc_info=error)
        return Declined(await self._current(), Refused(str(error)) if isinstance(error, Refusal) else words.FAILED)

    def _message(self, screen: Screen) -> Json:
        """Leaves out the setting and the menu if the page has them already."""
        message, before, self.game = views.view(screen), self.game, screen.opened.saved.id
        if before != self.game:
            self.left_game.announce(before)
        if self._setting_sent != (wanted := (self.game, current())):
            message["setting"], self._setting_sent = views.setting(screen.opened), wanted
        if self._menu_sent == message["menu"]:
            del message["menu"]
        self._menu_sent = message.get("menu", self._menu_sent)
        self._lanes_sent = message.get("lanes", [])
        return message

    async def _show(self, screen: Screen, *, is_answer: bool = False) -> None:
        self.stop_thinking()
        # A refused request does not stop the work on its board. Work that has itself failed is not tried again.
        working = screen.board if isinstance(screen, Declined) and is_answer else screen
        if working.later:
            self._promised = working if working.is_awaited else None
            self._later = self.player.core.background.start("Thinking at a table", self._think(working.later))
        await self._send((ANSWER if is_answer else {}) | self._message(screen))

    async def _think(self, later: Slow[Screen | None]) -> None:
        """Shows the solver's result when it comes. Any newer view cancels this."""
        speak(self.player.language)
        try:
            news = await later.wait()
        except Exception as error:
            declined = await self._declined(error)
            news = declined if self._promised else None
        async with self._turn:
            self._later = self._promised = None
            with suppress(ConnectionError):
                if news:
                    await self._show(news)
