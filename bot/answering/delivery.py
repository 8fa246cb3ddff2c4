"""Gets a reply through to the player, in another form if Discord refuses it as it is."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot import emoji, refusals
from bot.answering.exchange import NETWORK_ERRORS, Exchange, Message
from bot.reply import BROKEN, Reply, note
from language import speaking, tr
from play.server.troubles import Trouble

log = logging.getLogger(__name__)

# A retry would meet these refusals again. They are listed by Discord's error code.
UPLOADS_LIMITED = 400001
LASTING = {
    UPLOADS_LIMITED: Trouble.UPLOADS_LIMITED,
    20009: Trouble.PICTURE_FILTERED,
    200000: Trouble.AUTOMOD,
    240000: Trouble.LINK_FILTERED,
}
REFUSED = 400, 403, 413  # These are HTTP statuses.
UPLOADS_RETRY_SECONDS = 600  # Discord bans an address that is refused 10,000 times in that long.


class Delivery:
    def __init__(self) -> None:
        self._without_uploads: TTLCache[int | None, bool] = TTLCache(1000, UPLOADS_RETRY_SECONDS)

    async def deliver(self, exchange: Exchange, reply: Reply, target: Message | None = None) -> Message | None:
        """Puts the reply in the target, or else in a new message. Returns that message, or None if it failed."""
        if exchange.server in self._without_uploads and reply.has_pictures:
            reply = _in_words(reply, LASTING[UPLOADS_LIMITED])
        if target and exchange.is_answered and reply.has_pictures and not target.has_pictures:
            return await self._move(exchange, reply, target)  # Discord can refuse a late edit that adds a picture.
        exchange.delivery_failure = None
        try:
            if not target:
                return await exchange.send(reply)
            await target.edit(reply)
            return target
        except NETWORK_ERRORS as error:
            log.warning("An answer did not reach Discord: %s", error)
            exchange.delivery_failure = _cause_of(error)
            if isinstance(error, discord.HTTPException) and error.status in REFUSED:
                return await self._deliver_otherwise(exchange, reply, target, error.code)
            return None

    async def _deliver_otherwise(
        self, exchange: Exchange, reply: Reply, target: Message | None, code: int
    ) -> Message | None:
        """Tries a plainer form, then a new message, then a private one, and last of all only says why."""
        cause = LASTING.get(code)
        if code == UPLOADS_LIMITED:
            self._without_uploads[exchange.server] = True
        if (plainer := _plainer(reply, cause)).parts != list(reply.parts):
            return await self.deliver(exchange, plainer, target)
        if target:
            return await self._move(exchange, replace(reply, private=True) if cause else reply, target)
        if cause and not reply.private:
            return await self.deliver(exchange, replace(reply, private=True))
        with suppress(*NETWORK_ERRORS):
            await exchange.send(
                note(tr("{why} I cannot show that here. Try in a DM.", why=cause.value) if cause else BROKEN())
            )
        return None

    async def _move(self, exchange: Exchange, reply: Reply, target: Message) -> Message | None:
        was_answered = exchange.is_answered
        moved = await self.deliver(exchange, replace(reply, private=reply.private or target.private))
        if moved and was_answered:
            await target.discard()  # Otherwise it would go on saying that the bot is thinking.
        return moved


def _cause_of(error: Exception) -> str:
    """The error's own words are left out, because they may hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"Discord refused them (error {refusals.name_of(error.status, error.code)})"
    return "they did not reach Discord"


def _plainer(reply: Reply, cause: Trouble | None) -> Reply:
    """Leaves out what Discord may have refused. If it gave no cause, that is a local link or a deleted emoji."""
    if cause and reply.has_pictures:
        return _in_words(reply, cause)
    reply = reply.with_links_in_words()
    return reply if cause else emoji.in_letters(reply)


def _in_words(reply: Reply, cause: Trouble) -> Reply:
    with speaking(reply.language):
        return reply.in_words().headed(tr("-# {why} Here it is in words.", why=cause.value))
