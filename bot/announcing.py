"""Sending and editing a tournament's announcements to its channel."""

import discord

from bot.answering.view import PartsView
from bot.posting import explained, refuses_picture
from bot.screens.tournament.public import announcement
from language import speaking
from play.server.troubles import Trouble
from play.tournament.announcing import News


class Announcer:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def announce(self, news: News, message: int | None = None) -> int:
        with explained(Trouble.NO_ACCESS), speaking(news.language):
            try:
                return await self._write(news, message, pictured=True)
            except discord.HTTPException as error:
                if not refuses_picture(error):
                    raise
            return await self._write(news, message, pictured=False)

    async def _write(self, news: News, message: int | None, *, pictured: bool) -> int:
        match, view = news.standings.match, PartsView(announcement(news.standings, news.role, pictured=pictured))
        mentions = discord.AllowedMentions.none()
        mentions.roles = [discord.Object(news.role)] if news.role else False
        channel = self._client.get_partial_messageable(match.channel)
        if message:
            await channel.get_partial_message(message).edit(
                view=view, attachments=view.files, allowed_mentions=mentions
            )
            return message
        nonce = f"t{match.id:x}-{news.stage}"
        return (await channel.send(view=view, files=view.files, allowed_mentions=mentions, nonce=nonce)).id
