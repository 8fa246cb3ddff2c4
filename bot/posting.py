"""Sending and editing the daily post, where a server wants it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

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
DELETED = {
    10003: Trouble.CHANNEL_GONE,
    10007: Trouble.MEMBER_GONE,
    10008: Trouble.MESSAGE_GONE,
    10013: Trouble.MEMBER_GONE,
}
REFUSALS = LASTING | {30005: Trouble.TOO_MANY_ROLES, 60003: Trouble.TWO_FACTOR}


class Poster:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def show(self, post: Post, content: Digest) -> Sent:
        guild = self._client.get_guild(post.server)
        if content.role and guild and not guild.unavailable and not guild.get_role(content.role):
            content = replace(content, role=None)  # The role has been deleted.
        with explained(Trouble.NO_ACCESS), speaking(content.language):
            if post.pictured:
                try:
                    return await self._write(post, content, pictured=True)
                except discord.HTTPException as error:
                    if not refuses_picture(error):
                        raise
            return await self._write(post, content, pictured=False)

    async def look_for(self, channel: int, message: int) -> None:
        with explained(Trouble.NO_ACCESS):
            await self._client.get_partial_messageable(channel).fetch_message(message)

    async def delete(self, channel: int, message: int) -> None:
        with explained(Trouble.NO_ACCESS):
            await self._client.get_partial_messageable(channel).get_partial_message(message).delete()

    async def _write(self, post: Post, content: Digest, *, pictured: bool) -> Sent:
        channel, view = (
            self._client.get_partial_messageable(post.channel),
            PartsView(compose(content, pictured=pictured)),
        )
        mentions = discord.AllowedMentions.none()  # An edit pings nobody again, but drops the mentions that it omits.
        mentions.users = [discord.Object(player) for player in content.reminded] or False
        mentions.roles = [discord.Object(content.role)] if content.role else False
        if post.message:
            message = channel.get_partial_message(post.message)
            await message.edit(view=view, attachments=view.files, allowed_mentions=mentions)
        else:
            nonce = f"{post.channel:x}-{post.day.toordinal():x}{post.sends or ''}"
            message = await channel.send(view=view, files=view.files, allowed_mentions=mentions, nonce=nonce)
        return Sent(message.id, pictured)


def refuses_picture(error: discord.HTTPException) -> bool:
    """Tells whether the same message might be accepted without its picture."""
    return error.code in (MISSING_PERMISSIONS, *LASTING)


@contextmanager
def explained(if_forbidden: Trouble) -> Iterator[None]:
    """Turn the error of a request to Discord into the Failure that `play` expects."""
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
        raise Refused(REFUSALS.get(error.code, otherwise), error.code or error.status) from error
