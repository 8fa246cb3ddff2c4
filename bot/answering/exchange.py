"""One interaction's requests to Discord. It is acknowledged in time, however long its answer takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

import aiohttp
import discord

from bot.answering.shortcuts import tapped, update_message
from bot.answering.view import ReadyView
from bot.reply import Reply, note

log = logging.getLogger(__name__)

# Discord waits three seconds. The answer may have two. The third is for the interaction's way here, and for a short
# acknowledgement that may need a new connection.
ANSWER_SECONDS = 2.0
TOKEN_SECONDS = 15 * 60 - 20
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED = 40060

Respond = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Message:
    """A message that an interaction's token can change, for 15 minutes."""

    id: int
    channel: int | None
    private: bool
    edit: Callable[[Reply], Awaitable[None]]
    delete: Callable[[], Awaitable[None]]
    made_at: float = field(default_factory=monotonic)

    async def discard(self) -> None:
        """One that cannot be deleted does no harm."""
        if self.is_alive:
            with suppress(*NETWORK_ERRORS):
                await self.delete()

    @property
    def is_alive(self) -> bool:
        return monotonic() - self.made_at < TOKEN_SECONDS


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.server = interaction.guild_id
        self._is_tap = interaction.type is discord.InteractionType.component
        self._timer = asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._start_acknowledging)
        self._acknowledging: asyncio.Task[bool] | None = None
        self.is_answered = self._has_placeholder = False

    def tapped(self) -> Message | None:
        """The message with the button. It can be edited only if no new message has been the answer."""
        message = tapped(self._interaction)
        return self._original(message.id, message.private) if message else None

    async def send(self, reply: Reply) -> Message:
        """A new message."""
        interaction, answer = self._interaction, None

        async def respond() -> None:
            nonlocal answer
            view = ReadyView(reply.parts)
            sent = await interaction.response.send_message(view=view, files=view.files, ephemeral=reply.private)
            assert sent.message_id
            answer = self._original(sent.message_id, reply.private or sent.is_ephemeral())

        if await self._answer(respond):
            return answer or await self._fetch_original()  # Discord's confirmation can be lost
        view, webhook = ReadyView(reply.parts), interaction.followup
        sent = await webhook.send(view=view, files=view.files, ephemeral=reply.private, wait=True)
        if self._has_placeholder:
            self._has_placeholder = False
            with suppress(*NETWORK_ERRORS):
                await interaction.delete_original_response()

        async def edit(reply: Reply) -> None:
            view = ReadyView(reply.parts)
            await webhook.edit_message(sent.id, view=view, attachments=view.files)

        delete = partial(webhook.delete_message, sent.id)
        return Message(sent.id, interaction.channel_id, sent.flags.ephemeral, edit, delete)

    async def close(self) -> None:
        """Acknowledge an interaction that has had no answer, as when a newer tap has taken its message."""
        if not self.is_answered:
            await self._start_acknowledging()
        self._interaction.data = None  # most of its size, and it may be kept for a while

    def _original(self, message: int, private: bool) -> Message:
        interaction = self._interaction
        return Message(message, interaction.channel_id, private, self._edit, interaction.delete_original_response)

    async def _fetch_original(self) -> Message:
        message = await self._interaction.original_response()
        return self._original(message.id, message.flags.ephemeral)

    async def _edit(self, reply: Reply) -> None:
        if not await self._answer(partial(update_message, self._interaction, reply.parts)):
            view = ReadyView(reply.parts)
            await self._interaction.edit_original_response(view=view, attachments=view.files)

    async def _answer(self, respond: Respond) -> bool:
        """Give the interaction's one direct answer. Returns False if it is too late for that."""
        if self.is_answered:
            return False
        if began_in_time := not self._acknowledging:
            self._timer.cancel()
            # discord.py sleeps through a rate limit or a 5xx, and an upload can be slow.
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._timer.when()):
                    await _is_first(respond)
                    self.is_answered = True
                    return True
        acknowledged = await self._start_acknowledging()
        self.is_answered = True
        return began_in_time and not acknowledged

    def _start_acknowledging(self) -> asyncio.Task[bool]:
        self._timer.cancel()
        self._acknowledging = self._acknowledging or asyncio.create_task(self._acknowledge())
        return self._acknowledging

    async def _acknowledge(self) -> bool:
        """Returns False if the answer got there first."""

        async def respond() -> None:
            if self._is_tap:
                await self._interaction.response.defer()
            else:
                # A deferral would fix the answer's privacy, and Discord has a fault with adding a picture to one.
                await self._interaction.response.send_message(
                    view=ReadyView(note("⏳ One moment…").parts), ephemeral=True
                )
                self._has_placeholder = True

        try:
            return await _is_first(respond)
        except NETWORK_ERRORS as error:
            log.warning("An acknowledgement did not reach Discord: %s", error)
            return True


async def _is_first(respond: Respond) -> bool:
    """Discord takes one answer, so a repeat is safe. Returns False if it had one already."""
    try:
        try:
            await respond()
        except aiohttp.ClientConnectionError:  # such as a kept-alive connection that had closed
            await respond()
    except discord.HTTPException as error:
        if error.code == ALREADY_ANSWERED:
            return False
        raise
    return True
