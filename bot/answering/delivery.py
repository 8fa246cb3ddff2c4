"""Getting a reply through to the player, in another form if Discord refuses it as it is."""

import logging
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord
from cachetools import TTLCache

from bot import emoji
from bot.answering.exchange import NETWORK_ERRORS, Exchange, Message
from bot.reply import BROKEN, Reply, note

log = logging.getLogger(__name__)

# Refusals that a retry would meet again, by Discord's code.
UPLOADS_LIMITED = 400001
LASTING = {
    UPLOADS_LIMITED: "Discord has limited uploads in this server",
    20009: "Discord's filter refused the picture",
    200000: "This server's AutoMod blocked my message",
}
REFUSED = 400, 403, 413
UPLOADS_RETRY_SECONDS = 600  # Discord bans an address that is refused 10,000 times in that long


class Courier:
    def __init__(self) -> None:
        self._without_uploads: TTLCache[int | None, bool] = TTLCache(1000, UPLOADS_RETRY_SECONDS)

    async def deliver(self, exchange: Exchange, reply: Reply, target: Message | None) -> Message | None:
        """Put the reply in the target's place, or else in a new message. Returns where it is, if it got through."""
        if self._without_uploads and exchange.server in self._without_uploads and reply.has_pictures:
            reply = _in_words(reply, LASTING[UPLOADS_LIMITED])
        try:
            if not target:
                return await exchange.send(reply)
            try:
                await target.edit(reply)
            except aiohttp.ClientConnectionError:  # such as a kept-alive connection that had closed
                await target.edit(reply)
        except NETWORK_ERRORS as error:
            log.warning("An answer did not reach Discord: %s", error)
            if isinstance(error, discord.HTTPException) and error.status in REFUSED:
                return await self._deliver_otherwise(exchange, reply, target, error.code)
            return None
        return target

    async def _deliver_otherwise(
        self, exchange: Exchange, reply: Reply, target: Message | None, code: int
    ) -> Message | None:
        """Each try gives something up: the picture, then the place, then being public, then all but the reason."""
        cause = LASTING.get(code)
        if not cause and (in_letters := emoji.withdraw(reply)):  # one of its emoji may have been deleted
            return await self.deliver(exchange, in_letters, target)
        if code == UPLOADS_LIMITED:
            self._without_uploads[exchange.server] = True
        if cause and reply.has_pictures:
            return await self.deliver(exchange, _in_words(reply, cause), target)
        if target:
            was_answered = exchange.is_answered
            moved = await self.deliver(exchange, replace(reply, private=reply.private or target.private), None)
            if moved and was_answered:
                await target.discard()  # or it would go on saying that I am thinking
            return moved
        if cause and not reply.private:
            return await self.deliver(exchange, replace(reply, private=True), None)
        with suppress(*NETWORK_ERRORS):
            await exchange.send(note(f"{cause}, so I cannot show that here. Try in a DM." if cause else BROKEN))
        return None


def _in_words(reply: Reply, cause: str) -> Reply:
    return reply.in_words().headed(f"-# {cause}, so here it is in words.")
