"""Messages that change without a tap: a match's card, a racer's seat, and a board that changes elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.answering.exchange import NETWORK_ERRORS, TOKEN_SECONDS, Exchange, Message
from bot.answering.responder import Responder, Shown
from bot.answering.view import PartsView
from bot.reply import BoardOf, CardOf, Reply, SeatAt, note
from bot.screens.game import board
from bot.screens.match import matches as match_screens
from engine.errors import Refusal
from language import language_for, speak
from play import languages
from play.core import Core
from play.game import open_game
from play.match import matches
from play.player import Player
from play.signals import GameChange

log = logging.getLogger(__name__)

GAP_SECONDS = 2.5  # between two edits of one message, since Discord allows an old one three in six seconds
BOARD_GAP_SECONDS = 5  # a redraw costs as much as a tap, and the player is looking at the table
REMEMBERED = 2000
TICK_SECONDS = 2  # between looks for a match whose time is up

Redraw = Callable[[], Awaitable[None]]


class _Seat(NamedTuple):
    player: Player
    exchange: Exchange
    message: Message


class Live:
    def __init__(self, client: discord.Client, core: Core, responder: Responder) -> None:
        self._client, self._core, self._responder = client, core, responder
        self._cards: TTLCache[int, Message] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        self._seats: TTLCache[int, dict[int, _Seat]] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        self._shared: TTLCache[int, int] = TTLCache(REMEMBERED, TOKEN_SECONDS)  # by game, the message on record
        self._out_of_reach: TTLCache[int, bool] = TTLCache(REMEMBERED, 4 * TOKEN_SECONDS)  # through their channel
        self._stale: dict[Hashable, bool] = {}  # being refreshed, and whether it has changed again since
        self._refreshed: TTLCache[Hashable, float] = TTLCache(REMEMBERED, 60)
        responder.shown.listen(self._note)
        core.signals.match_changed.listen(self._match_changed)
        core.signals.game_changed.listen(self._game_changed)

    async def keep_time(self) -> None:
        """End matches on time. A stop may have lost the last edit of a race's card, so those are drawn first."""
        for match in await matches.races_under_way(self._core):
            self._match_changed(match)
        while True:
            await matches.close_overdue(self._core)
            await asyncio.sleep(TICK_SECONDS)

    def _note(self, shown: Shown) -> None:
        background = self._core.background
        match shown.reply.subject:
            case CardOf(match):
                self._cards[match] = shown.message
                if not shown.state:
                    background.start("Noting a card", matches.note_card(self._core, match, shown.message.id))
            case BoardOf(game, _, player, is_shared=True) if self._shared.get(game) != shown.message.id:
                self._shared[game] = shown.message.id
                background.start("Noting a shared board", open_game.note_posted(player, game, shown.message.id))
            case SeatAt(match, player):
                seats = self._seats[match] = self._seats.get(match, {})
                if earlier := seats.get(player.id):
                    background.start("Removing a spare seat", earlier.message.discard())
                seats[player.id] = _Seat(player, shown.exchange, shown.message)
                self._refresh(("seats", match), partial(self._fill_seats, match), gap=0)  # it may have just begun

    def _match_changed(self, match: int) -> None:
        if match in self._seats:
            self._refresh(("seats", match), partial(self._fill_seats, match), gap=0)
        self._refresh(("card", match), partial(self._redraw_card, match), GAP_SECONDS)

    def _game_changed(self, change: GameChange) -> None:
        if not change.is_shown_in_chat:
            gap = BOARD_GAP_SECONDS if change.can_wait else 0
            self._refresh(("board", change.game, gap), partial(self._redraw_board, change.game), gap)

    def _refresh(self, key: Hashable, redraw: Redraw, gap: float) -> None:
        """Changes that come during a redraw, or the gap after it, are merged into one more."""

        async def until_fresh() -> None:
            try:
                while self._stale[key]:
                    await asyncio.sleep(max(0, self._refreshed.get(key, -gap) + gap - monotonic()))
                    self._stale[key] = False
                    await redraw()
                    self._refreshed[key] = monotonic()
            finally:
                del self._stale[key]

        if key not in self._stale:
            self._core.background.start("Redrawing a message", until_fresh())
        self._stale[key] = True

    async def _fill_seats(self, match: int) -> None:
        scores = await matches.scorecard(self._core, match)
        waiting = {entrant.player for entrant in scores.unfinished} if scores.is_open and not scores.match.deal else ()
        seats = self._seats.get(match, {})

        async def fill(player: Player, exchange: Exchange, seat: Message) -> None:
            speak(player.language)
            await self._responder.put(exchange, seat, await match_screens.seat_now(player, match))

        for player in [player for player in seats if player not in waiting]:
            self._core.background.start("Showing a racer's board", fill(*seats.pop(player)))
        if not seats:
            self._seats.pop(match, None)

    async def _redraw_card(self, match_id: int) -> None:
        match = (await matches.scorecard(self._core, match_id)).match
        known = self._cards.get(match_id)
        language = await languages.of_server(self._core.db.read, match.server, otherwise=language_for(match.language))
        if card := known.id if known else match.card:
            draw = partial(match_screens.current_card, self._core, match_id, language)
            await self._redraw(card, match.channel, known, draw, partial(self._redraw_card, match_id))

    async def _redraw_board(self, game: int) -> None:
        boards = self._responder.boards
        known = boards.showing(game)
        shown = (known.player, known.message.id) if known else await open_game.onlooker(self._core, game)
        if not shown:
            return
        viewer, message = shown
        speak(viewer.language if known and known.message.private else viewer.public_language)

        async def draw() -> Reply:
            try:
                reply = await board.current(await open_game.look_at(viewer, game))
            except Refusal as erased:
                return note(str(erased))
            if known:
                boards.note_coming(reply, known.message)
            return reply

        channel = None if known and known.message.private else viewer.channel
        by_token = known.message if known else None
        await self._redraw(message, channel, by_token, draw, partial(self._redraw_board, game))

    async def _redraw(
        self,
        message: int,
        channel: int | None,
        by_token: Message | None,
        draw: Callable[[], Awaitable[Reply]],
        retry: Redraw,
    ) -> None:
        """By a token while one lasts, and otherwise through the channel, where the bot is a member there."""
        edits = self._responder.edits.of(message)
        async with edits.taps:
            reply = await draw()

        async def write() -> None:
            if by_token and by_token.is_alive:
                with suppress(*NETWORK_ERRORS):
                    await by_token.edit(reply)
                    return
            if channel and message not in self._out_of_reach:
                view, target = PartsView(reply.parts), self._client.get_partial_messageable(channel)
                try:
                    await target.get_partial_message(message).edit(view=view, attachments=view.files)
                except (discord.Forbidden, discord.NotFound):
                    self._out_of_reach[message] = True
                except discord.RateLimited as limit:
                    self._refresh(("limited", message), partial(_after, limit.retry_after, retry), gap=0)
                except NETWORK_ERRORS as error:
                    log.warning("A message could not be brought up to date: %s", error)

        await edits.show(write)


async def _after(seconds: float, redraw: Redraw) -> None:
    await asyncio.sleep(seconds)
    await redraw()
