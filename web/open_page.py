"""One open page: its requests in order, and word of what changes elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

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
from play.offers import Offer
from play.signals import GameChange
from plumbing.limiter import Limiter
from render.table import words
from web import views
from web.encoding import Json
from web.messages import Hello

log = logging.getLogger(__name__)

RECHECK_SECONDS = 60  # between looks at whether a link still stands


class OpenPage:
    def __init__(
        self, admission: Admission, hello: Hello, limiter: Limiter, send: Callable[[Json], Awaitable[None]]
    ) -> None:
        self.player, self.game = admission.player, hello.game or admission.game_id
        self._admission, self._secret, self._limiter = admission, hello.secret, limiter
        self._send = send
        self._set_for: tuple[int, Language] | None = None  # the game and language of the setting that the page has
        self._dismissal: Phrase | None = None
        self._news = asyncio.Event()
        self._turn = asyncio.Lock()  # so that views leave in the order in which they were read
        self._later: asyncio.Task[None] | None = None

    def hear(self, change: GameChange) -> None:
        if change.by is not self.player:  # or else the answer shows it
            self._news.set()

    def dismiss(self, why: Phrase) -> None:
        """Unspoken, since whoever causes it may have another language."""
        self._dismissal = why
        self._news.set()

    async def open(self) -> None:
        async with self._turn:
            async with self._limiter:
                screen = await board_of(await take_up(self.player, self.game))
            await self._show(screen)

    async def answer(self, offer: Offer) -> None:
        self.stop_thinking()
        async with self._turn:
            self._check_link()
            try:
                async with self._limiter:
                    await self._follow_settings()
                    opened = await take_up(self.player, self.game)
                    screen = await acts.perform(opened, offer)
            except Exception as error:
                screen = Declined(await self._current(), Refused(_reason(error)))
            refused = words.VOICE.say(screen.why).replace("\n", " ") if isinstance(screen, Declined) else ""
            await self._show(screen, {"answers": True, "refused": refused})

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
            speak(self.player.language)
            self._check_link()
            async with self._turn:
                await self._show(await self._current())

    def stop_thinking(self) -> None:
        if self._later:
            self._later.cancel()
            self._later = None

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

    async def _show(self, screen: Screen, more: Json | None = None) -> None:
        message = views.view(screen) | (more or {})
        self.game = screen.opened.saved.id
        if self._set_for != (now := (self.game, current())):
            message["setting"], self._set_for = views.setting(screen.opened), now
        self.stop_thinking()
        waiting = screen.board if isinstance(screen, Declined) else screen
        if waiting.later:
            thinking = self._think(waiting, waiting.later)
            self._later = self.player.core.background.start("Thinking at a table", thinking)
        await self._send(message)

    async def _think(self, shown: Screen, later: Slow[Screen | None]) -> None:
        """Any newer view cancels this."""
        speak(self.player.language)
        try:
            news = await later.wait()
        except Exception as error:
            why = Refused(_reason(error))
            news = views.after_failure(shown, why) if shown.is_awaited else None
        if news:
            async with self._turn:
                self._later = None
                with suppress(ConnectionError):
                    await self._show(news)


def _reason(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    log.error("A request failed at a table.", exc_info=error)
    return words.FAILED()
