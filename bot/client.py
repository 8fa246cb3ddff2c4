import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands

from bot import actions
from bot.commands import SolitaireCommand
from bot.delivery import Responder
from bot.features import sharing  # noqa: F401 - only buttons lead there
from bot.posting import send_due_posts
from bot.services import Request, Services, in_background
from bot.solver import Unavailable
from bot.ui import Reply
from render.board import warm_up

log = logging.getLogger(__name__)

# Answers need no permission. These are for the daily post.
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True)
CHORE_SECONDS = 30
FINISH_SECONDS = 4

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
# It warns of having no intents. Interactions need none, and so no server is cached and memory stays flat.
logging.getLogger("discord.state").setLevel(logging.ERROR)


class SolitaireBot(discord.AutoShardedClient):
    def __init__(self, services: Services) -> None:
        super().__init__(
            intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.services = services
        self._responder = Responder(services)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(SolitaireCommand(self._responder))
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        warm_up()
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            log.error("Could not register the commands, so any earlier ones stay in use: %s", error)
        assert self.application_id
        log.info("Add the bot to a server: %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))

    async def on_ready(self) -> None:
        log.info("Ready as %s, with %s shard(s).", self.user, self.shard_count)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            data = cast(dict[str, Any], interaction.data)
            chosen = data.get("values") or [data["custom_id"]]
            await self._responder.answer(interaction, actions.perform, str(chosen[0]))

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        async def fail(_: Request) -> Reply:
            raise error

        await self._responder.answer(interaction, fail)

    async def close(self) -> None:
        await self._responder.finish(FINISH_SECONDS)
        await super().close()

    def chores(self) -> AbstractAsyncContextManager[None]:
        """Dealing ahead and the daily post, for as long as the context lasts."""
        posting = partial(send_due_posts, self, self.services)
        return in_background(self._warm_up_and_deal(), self._repeat(posting))

    async def _warm_up_and_deal(self) -> None:
        with suppress(Unavailable):
            await self.services.solver.warm_up()
        await self._repeat(self.services.dealer.restock)

    async def _repeat(self, chore: Callable[[], Awaitable[None]]) -> None:
        calendar = self.services.calendar
        while True:
            pause: float = CHORE_SECONDS
            try:
                midnight = calendar.close_of(await calendar.today())
                await chore()
                pause = min(pause, midnight - calendar.now())
            except Exception:
                log.exception("Background work failed, and will be tried again.")
            await asyncio.sleep(max(pause, 0.1))
