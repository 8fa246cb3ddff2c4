"""Sending and editing the daily post, where a server wants it."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.answering.delivery import LASTING
from bot.answering.exchange import NETWORK_ERRORS
from bot.answering.view import PartsView
from bot.screens.server.post import compose
from language import speaking
from play.server.digest import Digest
from play.server.posts import Post, Sent
from play.server.troubles import Delayed, Gone, Refused, Trouble

MISSING_PERMISSIONS = 50013
DELETED = {10003: Trouble.CHANNEL_GONE, 10008: Trouble.MESSAGE_GONE}


class Poster:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def show(self, post: Post, told: Digest) -> Sent:
        with explained(Trouble.NO_ACCESS), speaking(told.language):
            if post.pictured:
                try:
                    return await self._write(post, told, pictured=True)
                except discord.HTTPException as error:
                    if error.code not in (MISSING_PERMISSIONS, *LASTING):
                        raise
            return await self._write(post, told, pictured=False)

    async def delete(self, channel: int, message: int) -> None:
        with explained(Trouble.NO_ACCESS):
            await self._client.get_partial_messageable(channel).get_partial_message(message).delete()

    async def _write(self, post: Post, told: Digest, *, pictured: bool) -> Sent:
        channel, view = self._client.get_partial_messageable(post.channel), PartsView(compose(told, pictured=pictured))
        mentions = discord.AllowedMentions.none()  # an edit pings nobody again, but drops those that it leaves out
        mentions.users = [discord.Object(player) for player in told.reminded] or False
        mentions.roles = [discord.Object(told.role)] if told.role else False
        if post.message:
            message = channel.get_partial_message(post.message)
            await message.edit(view=view, attachments=view.files, allowed_mentions=mentions)
        else:
            nonce = f"{post.channel:x}-{post.day.toordinal():x}{post.sends or ''}"
            message = await channel.send(view=view, files=view.files, allowed_mentions=mentions, nonce=nonce)
        return Sent(message.id, pictured)


@contextmanager
def explained(if_forbidden: Trouble) -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise Delayed(Trouble.RATE_LIMITED, retry_after=error.retry_after) from error
    except NETWORK_ERRORS as error:
        if not isinstance(error, discord.HTTPException):
            raise Delayed(Trouble.UNREACHABLE) from error
        if error.status >= 500 or error.status == 429:
            raise Delayed(Trouble.OUTAGE, error.status) from error
        if error.code in DELETED:
            raise Gone(DELETED[error.code]) from error
        otherwise = if_forbidden if error.status == 403 else Trouble.REFUSED
        raise Refused(LASTING.get(error.code, otherwise), error.code or error.status) from error
