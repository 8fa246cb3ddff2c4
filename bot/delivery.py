"""From an interaction to its one answer, whatever goes wrong on the way."""

import asyncio
import io
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord

from bot.services import Request, Services
from bot.ui import Component, Part, Picture, Reply, note
from data.gate import Gate
from engine.errors import Refusal

log = logging.getLogger(__name__)

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED = 40060
REMEMBERED_BOARDS = 1000
MOST_IN_HAND = 900  # each may need a socket, and a process is often allowed 1,024
BROKEN = "Something went wrong on my side, and it has been logged. Your game is safe: try again."
NOT_SAVED = "That was not saved, because I cannot use my database right now. Your game is as it was: try again soon."


class Layout(discord.ui.LayoutView):
    """Hands ready-made components to discord.py, which keeps no trace of a stopped view."""

    def __init__(self, parts: Sequence[Part]) -> None:
        super().__init__(timeout=None)
        self.files: list[discord.File] = []
        self._components = [self._gallery(part) if isinstance(part, Picture) else part for part in parts]
        self.stop()

    def _gallery(self, picture: Picture) -> Component:
        name = f"solitaire-{secrets.token_hex(4)}.{picture.kind}"  # clients cache a picture by its name
        self.files.append(discord.File(io.BytesIO(picture.content), name))
        item = {"media": {"url": f"attachment://{name}"}, "description": picture.alt}
        return {"type": discord.ComponentType.media_gallery.value, "items": [item]}

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


class Responder:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._gate = Gate(32, patience=1.6, queue=500)
        self._answering: set[asyncio.Task[Any]] = set()
        self._following_up: set[asyncio.Task[Any]] = set()
        self._stopping = False
        self._boards: dict[int, tuple[int | None, discord.Webhook, int]] = {}

    def request(self, interaction: discord.Interaction) -> Request:
        user = interaction.user
        return Request(
            **vars(self._services),
            client=interaction.client,
            player=user.id,
            name=user.display_name,
            server=interaction.guild_id,
            permissions=interaction.permissions,
        )

    async def answer(
        self, interaction: discord.Interaction, handler: Callable[..., Awaitable[Reply]], *arguments: object
    ) -> None:
        if len(self._answering) >= MOST_IN_HAND:
            return  # even saying "busy" would come too late, and make every other answer late too
        with _listed_in(self._answering):
            try:
                if self._stopping:
                    raise Refusal("I am restarting. Your game is safe: try again in a moment.")
                async with self._gate:
                    reply = await handler(self.request(interaction), *arguments)
            except Exception as error:
                reply = explain(error)
            delivered = await self._send(interaction, reply)
        if delivered and reply.later:
            with _listed_in(self._following_up):
                await self._follow_up(interaction, reply.later, keep=reply.board_of is not None)

    async def finish(self, seconds: float) -> None:
        """Take on nothing new, let the answers in flight go out, and drop what waits for the solver."""
        self._stopping = True
        if self._answering:
            await asyncio.wait(self._answering, timeout=seconds)
        for task in self._following_up:
            task.cancel()

    async def _send(self, interaction: discord.Interaction, reply: Reply, *, again: bool = True) -> bool:
        layout, tapped = Layout(reply.parts), interaction.message
        try:
            # Nothing private ever takes the place of a message that others can see.
            if reply.replace and tapped and (tapped.flags.ephemeral or not reply.private):
                await interaction.response.edit_message(view=layout, attachments=layout.files)
                self._remember_board(interaction, reply, tapped.id)
            else:
                sent = await interaction.response.send_message(view=layout, files=layout.files, ephemeral=reply.private)
                await self._retire_old_board(interaction, reply)
                self._remember_board(interaction, reply, sent.message_id)
        except NETWORK_ERRORS as error:
            if getattr(error, "code", None) == ALREADY_ANSWERED:
                return True  # a retry of an answer that had arrived after all
            if again and isinstance(error, aiohttp.ClientConnectionError):
                # Such as a kept-alive connection that had closed. Discord takes one answer, so a repeat is safe.
                return await self._send(interaction, reply, again=False)
            log.warning("An answer did not reach Discord: %s", error)
            if getattr(error, "status", None) in (400, 403, 413) and reply != (apology := note(BROKEN)):
                await self._send(interaction, apology)
            return False
        return True

    async def _follow_up(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply | None]], *, keep: bool
    ) -> None:
        try:
            try:
                reply = await work()
            except Exception as error:
                reply = explain(error)
                if keep:
                    await interaction.followup.send(view=Layout(reply.parts), ephemeral=True)
                    return
            if reply:
                layout = Layout(reply.parts)
                await interaction.edit_original_response(view=layout, attachments=layout.files)
        except NETWORK_ERRORS as error:
            log.warning("A late answer did not reach Discord: %s", error)

    def _remember_board(self, interaction: discord.Interaction, reply: Reply, message: int | None) -> None:
        if reply.board_of and message:
            self._boards.pop(reply.board_of, None)
            self._boards[reply.board_of] = interaction.channel_id, interaction.followup, message
            if len(self._boards) > REMEMBERED_BOARDS:
                del self._boards[next(iter(self._boards))]

    async def _retire_old_board(self, interaction: discord.Interaction, reply: Reply) -> None:
        """Keep a game to one message in a channel. A board that cannot be deleted still works."""
        if reply.board_of and (old := self._boards.pop(reply.board_of, None)):
            channel, webhook, message = old
            if channel == interaction.channel_id:
                try:
                    await webhook.delete_message(message)
                except NETWORK_ERRORS as error:
                    log.debug("An old board stays: %s", error)


@contextmanager
def _listed_in(tasks: set[asyncio.Task[Any]]) -> Iterator[None]:
    task = asyncio.current_task()
    assert task
    tasks.add(task)
    try:
        yield
    finally:
        tasks.discard(task)


def explain(error: BaseException) -> Reply:
    if isinstance(error, Refusal):
        return note(str(error))
    log.error("A request failed.", exc_info=error)
    return note(NOT_SAVED if isinstance(error, sqlite3.OperationalError) else BROKEN)
