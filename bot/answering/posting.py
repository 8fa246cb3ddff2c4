"""Sending and editing the daily post: the one message that the bot sends unasked, and only where a server wants it."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord

from bot.answering.delivery import LASTING
from bot.answering.edits import EditQueues
from bot.answering.exchange import NETWORK_ERRORS
from bot.answering.view import PartsView
from bot.screens.server.post import compose
from play.server.digest import Digest
from play.server.posts import Delayed, Refused, Sent

UNKNOWN_CHANNEL, MISSING_PERMISSIONS = 10003, 50013
NO_ACCESS = "I must be a member of this server, with View Channel and Send Messages there"


class Poster:
    def __init__(self, client: discord.Client, edits: EditQueues) -> None:
        self._client, self._edits = client, edits

    async def send(self, channel: int, told: Digest) -> Sent:
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(player) for player in told.reminded] or False

        async def post(view: PartsView) -> int:
            message = await self._client.get_partial_messageable(channel).send(
                view=view, files=view.files, allowed_mentions=mentions, nonce=f"{channel:x}-{told.day.toordinal():x}"
            )
            return message.id

        return await _with_picture_if_allowed(post, told, pictured=True)

    async def edit(self, channel: int, sent: Sent, told: Digest) -> Sent:
        message, edited = self._client.get_partial_messageable(channel).get_partial_message(sent.message), sent

        async def change(view: PartsView) -> int:
            await message.edit(view=view, attachments=view.files, allowed_mentions=discord.AllowedMentions.none())
            return message.id

        async def write() -> None:
            nonlocal edited
            edited = await _with_picture_if_allowed(change, told, pictured=sent.pictured)

        await self._edits.of(message.id).show(write)
        return edited


async def _with_picture_if_allowed(
    write: Callable[[PartsView], Awaitable[int]], told: Digest, *, pictured: bool
) -> Sent:
    with _explained():
        if pictured:
            try:
                return Sent(await write(PartsView(compose(told, pictured=True))), pictured=True)
            except discord.HTTPException as error:
                if error.code not in (MISSING_PERMISSIONS, *LASTING):
                    raise
        return Sent(await write(PartsView(compose(told, pictured=False))), pictured=False)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except NETWORK_ERRORS as error:
        if not isinstance(error, discord.HTTPException):
            raise Delayed("Discord could not be reached") from error
        if error.status >= 500 or error.status == 429:
            raise Delayed(f"Discord is in trouble (error {error.status})") from error
        if error.code == UNKNOWN_CHANNEL:
            raise Refused("The channel no longer exists", for_good=True) from error
        otherwise = NO_ACCESS if error.status == 403 else f"Discord refused it (error {error.code or error.status})"
        raise Refused(LASTING.get(error.code, otherwise)) from error
