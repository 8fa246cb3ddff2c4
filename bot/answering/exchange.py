"""Makes one interaction's requests to Discord, and acknowledges it in time however long its answer takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import TypeVar

import aiohttp
import discord

from bot.answering.view import PartsView
from bot.reply import Reply, note
from language import tr

log = logging.getLogger(__name__)

# Discord waits three seconds. The answer may have two. The third is for the interaction's way here, and for a short
# acknowledgement that may need a new connection.
ANSWER_SECONDS = 2.0
TOKEN_SECONDS = 15 * 60 - 20
NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
ALREADY_ANSWERED = 40060

Result = TypeVar("Result")
Request = Callable[[], Awaitable[object]]


@dataclass
class Message:
    """An interaction's token can edit or delete this message for 15 minutes."""

    id: int
    channel: int | None
    private: bool
    has_pictures: bool
    _edit: Callable[[Reply], Awaitable[object]]
    _delete: Request
    _made_at: float = field(default_factory=monotonic)

    @property
    def is_alive(self) -> bool:
        return monotonic() - self._made_at < TOKEN_SECONDS

    async def edit(self, reply: Reply) -> None:
        await _reconnecting(partial(self._edit, reply))
        self.has_pictures = reply.has_pictures

    async def discard(self) -> None:
        """Deletes the message if it can. A message that stays does no harm."""
        if self.is_alive:
            with suppress(*NETWORK_ERRORS):
                await self._delete()


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.server = interaction.guild_id
        self._timer = asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._start_acknowledging)
        self._acknowledging: asyncio.Task[bool] | None = None
        self.is_answered = self._has_placeholder = False
        self._began_at, self._was_heard = monotonic(), False
        # These say why the handler failed, and why its reply was lost, in words that can follow "because".
        self.handler_failure: str | None = None
        self.delivery_failure: str | None = None

    def outcome(self) -> tuple[float | None, str | None]:
        """Returns the seconds that the answer took, or None if Discord never heard of it, and why it failed."""
        failure = self.delivery_failure or self.handler_failure
        if not self._was_heard:
            return None, failure or "Discord did not get them in time"
        return monotonic() - self._began_at, failure

    def tapped(self) -> Message | None:
        """Returns the message that was tapped. It cannot be edited once a new message has been the answer."""
        return self._original(self._interaction.message) if self._interaction.message else None

    async def send(self, reply: Reply) -> Message:
        """Sends the reply as a new message."""
        interaction, sent = self._interaction, None

        async def respond() -> None:
            nonlocal sent
            view = PartsView(reply.parts)
            receipt = await interaction.response.send_message(view=view, files=view.files, ephemeral=reply.private)
            sent = receipt.resource

        if not await self._answer_directly(respond):
            return await _reconnecting(partial(self._follow_up, reply))
        # Discord's receipt can be lost, and need not name the message.
        return self._original(sent if isinstance(sent, discord.Message) else await interaction.original_response())

    async def close(self) -> None:
        """Acknowledges an interaction that has had no answer, as when a newer tap has taken its message."""
        if not self.is_answered:
            await self._start_acknowledging()
        lighten(self._interaction)

    def _original(self, message: discord.Message) -> Message:
        return self._message(message, self._edit_original, self._interaction.delete_original_response)

    def _message(self, sent: discord.Message, edit: Callable[[Reply], Awaitable[object]], delete: Request) -> Message:
        has_pictures = any(isinstance(part, discord.MediaGalleryComponent) for part in sent.components)
        return Message(sent.id, self._interaction.channel_id, sent.flags.ephemeral, has_pictures, edit, delete)

    async def _edit_original(self, reply: Reply) -> None:
        if not await self._answer_directly(partial(_edit_with, self._interaction.response.edit_message, reply)):
            await _edit_with(self._interaction.edit_original_response, reply)

    async def _follow_up(self, reply: Reply) -> Message:
        view, webhook = PartsView(reply.parts), self._interaction.followup
        sent = await webhook.send(view=view, files=view.files, ephemeral=reply.private, wait=True)
        if self._has_placeholder:
            self._has_placeholder = False
            with suppress(*NETWORK_ERRORS):
                await self._interaction.delete_original_response()
        edit = partial(_edit_with, partial(webhook.edit_message, sent.id))
        return self._message(sent, edit, partial(webhook.delete_message, sent.id))

    async def _answer_directly(self, respond: Request) -> bool:
        """Gives the interaction's one direct answer. Returns False if it is too late for that."""
        if self._acknowledging:
            await self._acknowledging
            self.is_answered = True
        if self.is_answered:
            return False
        self._timer.cancel()
        try:
            async with asyncio.timeout_at(self._timer.when()):
                await _is_first(respond)
            got_through = self._was_heard = True
        except TimeoutError:  # discord.py sleeps through a rate limit or a 5xx, and an upload can be slow.
            got_through = not await self._start_acknowledging()
        self.is_answered = True
        return got_through

    def _start_acknowledging(self) -> asyncio.Task[bool]:
        self._timer.cancel()
        self._acknowledging = self._acknowledging or asyncio.create_task(self._acknowledge())
        return self._acknowledging

    async def _acknowledge(self) -> bool:
        """Tells Discord that an answer is coming. Returns False if the answer got there first."""
        is_tap = self._interaction.type is discord.InteractionType.component
        try:
            is_first = await _is_first(self._interaction.response.defer if is_tap else self._send_placeholder)
        except NETWORK_ERRORS as error:
            log.warning("An acknowledgement did not reach Discord: %s", error)
            return True
        self._was_heard = True
        return is_first

    async def _send_placeholder(self) -> None:
        """Stands in for a deferral, which would settle the answer's privacy, and may not accept a picture later."""
        await self._interaction.response.send_message(view=PartsView(note(tr("⏳ One moment…")).parts), ephemeral=True)
        self._has_placeholder = True


def lighten(interaction: discord.Interaction) -> None:
    """Frees an interaction's largest parts, which would otherwise last until the garbage collector found them."""
    interaction.data = interaction.message = None


async def _edit_with(edit: Callable[..., Awaitable[object]], reply: Reply) -> None:
    view = PartsView(reply.parts)
    await edit(view=view, attachments=view.files)


async def _is_first(respond: Request) -> bool:
    """Sends an answer, and returns False if Discord already had one. Discord takes only one, so a repeat is safe."""
    try:
        await _reconnecting(respond)
    except discord.HTTPException as error:
        if error.code == ALREADY_ANSWERED:
            return False
        raise
    return True


async def _reconnecting(request: Callable[[], Awaitable[Result]]) -> Result:
    try:
        return await request()
    except aiohttp.ClientConnectionError:  # A connection that was kept alive may have closed.
        return await request()
