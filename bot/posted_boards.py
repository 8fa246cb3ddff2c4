"""Keeping track of the messages that hold posted leaderboards, puzzles and stats, and editing them."""

import asyncio
from contextlib import suppress
from time import monotonic

import discord
from cachetools import TTLCache

from bot.answering.delivery import LASTING
from bot.answering.exchange import NETWORK_ERRORS, TOKEN_SECONDS, Message
from bot.answering.responder import Responder, Shown
from bot.answering.view import PartsView
from bot.posting import MISSING_PERMISSIONS, explained
from bot.reply import PostOf, Reply
from bot.screens.server import leaderboard, shared_puzzle
from language import speaking
from play.core import Core
from play.server import posted_boards
from play.server.posted_boards import PostedBoard, PostedPuzzle
from play.server.troubles import Trouble

GAP_SECONDS = 6  # A round of edits that a solver brings forward comes at least this long after the last.


class PostedBoards:
    def __init__(self, client: discord.Client, core: Core, responder: Responder) -> None:
        self._client, self._core, self._edits = client, core, responder.edits
        self._with_tokens: TTLCache[int, Message] = TTLCache(1000, TOKEN_SECONDS)
        self._round, self._next_round, self._is_round_coming = asyncio.Lock(), monotonic(), False
        responder.shown.listen(self._note)
        core.signals.puzzle_solved.listen(self._redraw_soon)

    async def redraw_some(self) -> None:
        async with self._round:
            await posted_boards.redraw_some(self._core, self)

    async def edit(self, channel: int, message: int, posted: PostedBoard | PostedPuzzle) -> None:
        reply = leaderboard.post(posted) if isinstance(posted, PostedBoard) else shared_puzzle.post(posted)
        with explained(Trouble.NO_ACCESS), speaking(posted.language):
            await self._edits.of(message).show(lambda: self._write(channel, message, reply))

    async def delete(self, channel: int, message: int) -> None:
        if known := self._with_tokens.get(message):
            await known.discard()
        with explained(Trouble.NO_ACCESS):
            await self._in_channel(channel, message).delete()

    def _note(self, shown: Shown) -> None:
        if isinstance(subject := shown.reply.subject, PostOf):
            self._with_tokens[shown.message.id] = shown.message
            noting = posted_boards.note_sent(self._core, subject.post, shown.message.id)
            self._core.background.start("Noting a posted message", noting)

    def _redraw_soon(self, _: int) -> None:
        async def after_the_gap() -> None:
            await asyncio.sleep(max(0, self._next_round - monotonic()))
            self._next_round, self._is_round_coming = monotonic() + GAP_SECONDS, False
            await self.redraw_some()

        if not self._is_round_coming:
            self._is_round_coming = True
            self._core.background.start("Redrawing a message", after_the_gap())

    async def _write(self, channel: int, message: int, reply: Reply) -> None:
        """A token also works where the bot is not a member. If a picture is refused, the names must still change."""
        if (known := self._with_tokens.get(message)) and known.is_alive:
            with suppress(*NETWORK_ERRORS):
                return await known.edit(reply)
        view = PartsView(reply.parts)
        try:
            await self._in_channel(channel, message).edit(view=view, attachments=view.files)
        except discord.HTTPException as error:
            if not (reply.has_pictures and error.code in (MISSING_PERMISSIONS, *LASTING)):
                raise
            await self._write(channel, message, reply.in_words())

    def _in_channel(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)
