"""Redraws what changes without a tap: a match's scoreboard, a racer's seat, and a board that is played elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.answering.edits import EditQueue
from bot.answering.exchange import TOKEN_SECONDS, Exchange, Message
from bot.answering.responder import ChatPlayer, Responder, Shown
from bot.answering.view import PartsView
from bot.posting import explained, refuses_picture
from bot.reply import BoardOf, Reply, ScoreboardOf, SeatAt, note
from bot.screens.game import presenting
from bot.screens.match import matches as match_screens
from bot.screens.match import scoreboard
from engine.errors import Refusal
from language import language_for, speak
from play import languages
from play.core import Core
from play.game import public_boards
from play.game.open_game import look_at
from play.match import matches, races
from play.player import Player
from play.server.troubles import Delayed, Refused, Trouble
from play.signals import GameChange
from play.tournament.organising import MOST_OPEN

log = logging.getLogger(__name__)

GAP_SECONDS = 2.5  # Two edits of a message are this far apart, since Discord allows an old one three in six seconds.
# A redraw costs as much as a tap, and a player at the table is not looking at their board in chat. So each such board
# waits between its redraws, and the boards take turns, however many tables are open.
BOARD_GAP_SECONDS, BOARDS_PER_GAP = 5, 50
RETRY_SECONDS = 15
REMEMBERED = 5000

Redraw = Callable[[], Awaitable[float | None]]  # It may return the gap that must follow it.


class _Seat(NamedTuple):
    player: Player
    exchange: Exchange
    message: Message
    shows_countdown: bool = False


class Live:
    def __init__(self, client: discord.Client, core: Core, responder: Responder) -> None:
        self._client, self._core, self._responder = client, core, responder
        self._scoreboards: TTLCache[int, Message] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        self._seats: TTLCache[int, dict[int, _Seat]] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        self._stored_messages: TTLCache[int, int] = TTLCache(REMEMBERED, TOKEN_SECONDS)
        # Discord has refused to let the bot edit these messages through their channels.
        self._out_of_reach: TTLCache[int, bool] = TTLCache(REMEMBERED, 4 * TOKEN_SECONDS)
        self._unpictured: TTLCache[int, bool] = TTLCache(REMEMBERED, TOKEN_SECONDS)  # It refused these a picture.
        # Whatever is being refreshed is listed here, with whether it has changed since it was last drawn.
        self._stale: dict[Hashable, bool] = {}
        self._board_turn = asyncio.Lock()
        self._rests_until: TTLCache[Hashable, float] = TTLCache(REMEMBERED, 60)
        responder.shown.listen(self._note)
        core.signals.match_changed.listen(self._match_changed)
        core.signals.game_changed.listen(self._game_changed)

    def _note(self, shown: Shown) -> None:
        background, message = self._core.background, shown.message
        match shown.reply.subject:
            case ScoreboardOf(match):
                self._scoreboards[match] = message
                if not shown.state:
                    background.start("Noting a scoreboard", matches.note_message(self._core, match, message.id))
            case BoardOf(game, _, player) if not message.private and self._stored_messages.get(game) != message.id:
                self._stored_messages[game] = message.id
                background.start("Noting a public board", public_boards.remember(player, game, message.id))
            case SeatAt(match, player):
                seats = self._seats[match] = self._seats.get(match, {})
                if earlier := seats.get(player.id):
                    background.start("Removing a spare seat", earlier.message.discard())
                seats[player.id] = _Seat(player, shown.exchange, message)
                self._refresh(("seats", match), partial(self._fill_seats, match))  # The race may have begun.

    def _match_changed(self, match: int) -> None:
        if match in self._seats:
            self._refresh(("seats", match), partial(self._fill_seats, match))
        self._refresh(("scoreboard", match), partial(self._redraw_scoreboard, match))

    def _game_changed(self, change: GameChange) -> None:
        game, in_chat = change.game, change.by if isinstance(change.by, ChatPlayer) else None
        if in_chat and not change.is_shared:
            return
        is_turn = change.revision is not None
        can_wait = is_turn and not (in_chat or change.is_over)
        gap = BOARD_GAP_SECONDS if can_wait else 0
        answered = {in_chat.id if in_chat.in_private else None} if in_chat else set()
        for copy_for in {None, *self._responder.boards.showing(game)} - answered:
            redraw = partial(self._redraw_board, game, copy_for, only_if_behind=is_turn)
            self._refresh(("board", game, copy_for, can_wait, is_turn), redraw, gap, takes_turns=can_wait)

    def _refresh(self, key: Hashable, redraw: Redraw, gap: float = 0, *, takes_turns: bool = False) -> None:
        """Redraws in the background. Changes that come during a redraw, or in the gap after it, share one more."""

        async def until_fresh() -> None:
            try:
                while self._stale[key]:
                    await asyncio.sleep(max(0, self._rests_until.get(key, 0) - monotonic()))
                    if takes_turns:
                        async with self._board_turn:
                            await asyncio.sleep(gap / BOARDS_PER_GAP)
                    self._stale[key] = False
                    rest = await redraw() or gap
                    self._rests_until[key] = monotonic() + rest
            finally:
                del self._stale[key]

        if key not in self._stale:
            self._core.background.start("Redrawing a message", until_fresh())
        self._stale[key] = True

    async def _fill_seats(self, match: int) -> None:
        waiting, starts_at = await races.seats(self._core, match)
        seats, start = self._seats.get(match, {}), self._core.background.start

        async def fill(seat: _Seat) -> None:
            speak(seat.player.language)
            await self._responder.put(
                seat.exchange, seat.message, await match_screens.after_waiting(seat.player, match)
            )

        async def count_down(seat: _Seat, starts_at: int) -> None:
            speak(seat.player.language)
            await self._responder.put(seat.exchange, seat.message, note(scoreboard.countdown(starts_at)))

        for player, seat in list(seats.items()):
            if player not in waiting:
                start("Showing a racer's board", fill(seats.pop(player)))
            elif starts_at and not seat.shows_countdown:
                seats[player] = seat._replace(shows_countdown=True)
                start("Showing a countdown", count_down(seat, starts_at))
        if not seats:
            self._seats.pop(match, None)

    async def _redraw_scoreboard(self, match_id: int) -> float:
        match = await matches.load(self._core.db.read, match_id)
        known = self._scoreboards.get(match_id)
        language = await languages.of_server(self._core.db.read, match.server, otherwise=language_for(match.language))
        if message := known.id if known else match.message:
            draw = partial(scoreboard.current, self._core, match_id, language)
            await self._redraw(message, match.channel, known, draw, partial(self._redraw_scoreboard, match_id))
        # All of a server's tournaments may be in one channel, and then they share its limit on edits.
        return GAP_SECONDS * MOST_OPEN if match.kind is matches.MatchKind.TOURNAMENT else GAP_SECONDS

    async def _redraw_board(self, game: int, copy_for: int | None, *, only_if_behind: bool) -> None:
        boards = self._responder.boards
        known = boards.showing(game).get(copy_for)
        if known and known.message.private and not known.message.is_alive:
            return
        shown = (known.player, known.message.id) if known else None
        if not (shown := shown or (None if copy_for else await public_boards.recall(self._core, game))):
            return
        viewer, message = shown
        speak(viewer.language if known and known.message.private else viewer.public_language)

        async def draw() -> Reply | None:
            try:
                opened = await look_at(viewer, game)
            except Refusal as erased:
                return note(str(erased))
            # A tap may have come first, and put the current position or even another game in the message.
            now = boards.in_message(message, game)
            if (known and not now) or (only_if_behind and now and now.revision == opened.saved.revision):
                return None
            reply = await presenting.as_it_stands(opened)
            if now:
                boards.note_coming(reply, now.message)
            return reply

        channel = None if known and known.message.private else viewer.channel
        retry = partial(self._redraw_board, game, copy_for, only_if_behind=False)
        await self._redraw(message, channel, known.message if known else None, draw, retry)

    async def _redraw(
        self,
        message: int,
        channel: int | None,
        by_token: Message | None,
        draw: Callable[[], Awaitable[Reply | None]],
        retry: Redraw,
    ) -> None:
        """Edits the message with an interaction's token while one lasts, and otherwise through its channel."""
        edits = self._responder.edits.of(message)
        async with edits.taps:
            reply = await draw()
        if not reply:
            return

        async def write() -> None:
            state = edits.state
            ways = [partial(by_token.edit, reply)] if by_token and by_token.is_alive else []
            if channel and message not in self._out_of_reach:
                ways.append(partial(self._edit_in_channel, channel, message, reply))
            if delay := await _try_each(ways):
                seconds = delay.retry_after or RETRY_SECONDS
                self._core.background.start("Redrawing a message", _retry_later(seconds, retry, edits, state))

        await edits.show(write)

    async def _edit_in_channel(self, channel: int, message: int, reply: Reply) -> None:
        """A scoreboard goes without its picture if Discord refuses that."""
        view = PartsView((reply.without_pictures() if message in self._unpictured else reply).parts)
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await target.edit(view=view, attachments=view.files)
        except discord.HTTPException as error:
            if view.files and isinstance(reply.subject, ScoreboardOf) and refuses_picture(error):
                self._unpictured[message] = True
                await self._edit_in_channel(channel, message, reply)
                return
            if isinstance(error, discord.Forbidden | discord.NotFound):
                self._out_of_reach[message] = True
            elif error.status == 400:
                log.warning("A message could not be brought up to date: %s", error)
            raise


async def _try_each(ways: Iterable[Callable[[], Awaitable[None]]]) -> Delayed | None:
    """Stops at the first way of editing that works. If none does, it returns any failure that should pass."""
    delay = None
    for edit in ways:
        try:
            with suppress(Refused), explained(Trouble.NO_ACCESS):
                await edit()
                return None
        except Delayed as failure:
            delay = failure
    return delay


async def _retry_later(seconds: float, redraw: Redraw, edits: EditQueue, state: int) -> None:
    """A newer state, such as a menu that the player has opened meanwhile, is left as it is."""
    await asyncio.sleep(seconds)
    if edits.state == state:
        await redraw()
