"""The Discord client, which joins the gateway's events and the background work to the rest of the bot."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands

from bot import emoji
from bot.announcing import Announcer
from bot.answering.boards import Tap
from bot.answering.live import Live
from bot.answering.responder import Responder
from bot.buttons.actions import ABOUT_ERASING
from bot.buttons.routes import make_router
from bot.commands import SolitaireCommand
from bot.locales import CommandTranslator
from bot.posted_boards import PostedBoards
from bot.posting import Poster
from bot.refusals import refusal_counter
from bot.reply import Reply
from bot.screens.server.managing import Managing
from bot.screens.tournament.hosting import Hosting
from bot.servers import Servers
from play.core import Core
from play.match import matches, races
from play.player import Player
from play.server import posts, roles
from play.tournament import announcing, organising, rounds
from plumbing.background import Background
from render.board import warm_up
from render.server_garden import draw_garden

log = logging.getLogger(__name__)

# The invite link asks for these, for the welcome and the daily post. Answers to players need no permission.
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
PICKERS = discord.ComponentType.channel_select.value, discord.ComponentType.role_select.value
FINISH_SECONDS = 4
LONGEST_RATE_LIMIT = 30  # discord.py waits out a rate limit of up to this many seconds, and allows no less.
SYNC_REMEDY = (
    "In the developer portal, tick both Guild Install and User Install under Installation, and leave Activities off. "
    "Then start the bot again."
)

# discord.py warns that voice is missing, which this bot does not use.
logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


class SolitaireBot(discord.AutoShardedClient):
    def __init__(self, core: Core, upload_seconds: float = emoji.UPLOAD_SECONDS) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            http_trace=refusal_counter(core.traffic),
        )
        self.core, self._upload_seconds = core, upload_seconds
        self._poster, self.servers = Poster(self), Servers(self, core)
        managing, hosting = Managing(self._poster, self.servers), Hosting(self.servers)
        self._responder, self._router = Responder(core, self.servers), make_router(managing, hosting)
        self._live = Live(self, core, self._responder)
        self.posted_boards = PostedBoards(self, core, self._responder)
        self._has_commands = False
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(SolitaireCommand(self._responder, managing, hosting))
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        warm_up()
        draw_garden([], await self.core.calendar.today())  # The first drawing paints the scenery, slowly.
        # With a translator the sync loads every catalogue, so that no tap has to.
        await self.tree.set_translator(CommandTranslator())
        try:
            await self.tree.sync()
            self._has_commands = True
        except (discord.HTTPException, discord.RateLimited) as error:
            log.error("Discord refused the commands: %s. %s", error, SYNC_REMEDY)
        assert self.application_id
        log.info("Add the bot to a server: %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))

    async def on_ready(self) -> None:
        if self._has_commands:
            log.info("Ready as %s, with %s shard(s).", self.user, self.shard_count)
        else:
            log.error("Connected as %s, but /solitaire is missing or out of date. Buttons still work.", self.user)
        for server in sorted(self.core.servers):
            if not self.servers.is_member(server):
                log.warning("SOLITAIRE_SERVERS lists %s, but the bot is not a member of that server.", server)
        if unlisted := sorted(guild.id for guild in self.guilds if not self.core.serves(guild.id)):
            ids = ", ".join(map(str, unlisted))
            log.info("The bot is a member of these servers, but SOLITAIRE_SERVERS leaves them out: %s.", ids)

    async def on_shard_connect(self, shard: int) -> None:
        self.servers.begin_session(shard)

    async def on_shard_ready(self, shard: int) -> None:
        self.servers.working_shards.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.servers.working_shards.discard(shard)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.servers.arrive(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        but = "" if self.core.serves(guild.id) else ", but SOLITAIRE_SERVERS leaves it out"
        log.info("Server %s added the bot%s.", guild.id, but)
        await self.servers.arrive(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Server %s removed the bot.", guild.id)

    async def on_guild_update(self, _: discord.Guild, guild: discord.Guild) -> None:
        await self.servers.note_language(guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await roles.note_deleted(self.core, role.guild.id, role.id)

    on_shard_resumed = on_shard_ready

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and (message := interaction.message):
            action = _action_in(cast(dict[str, Any], interaction.data))
            tap = Tap(self._responder.boards, message, interaction.user.id)
            perform = partial(self._router.perform, custom_id=action, tap=tap)
            name = action.partition(":")[0]
            # A crowd may tap one public message. Those who get an answer of their own need not wait for each other.
            in_order = message.flags.ephemeral or name in self._router.redrawing
            await self._responder.answer(interaction, perform, in_order=in_order, erases=name in ABOUT_ERASING)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        async def fail(_: Player) -> Reply:
            raise error

        await self._responder.answer(interaction, fail)

    async def close(self) -> None:
        await self._responder.finish(FINISH_SECONDS)
        await super().close()

    async def keep_posts_up(self) -> None:
        await posts.keep_up(self.core, self._poster)

    async def keep_roles_up(self) -> None:
        await roles.keep_up(self.core, self.servers)

    @asynccontextmanager
    async def chores(self) -> AsyncIterator[None]:
        """Run the background work for as long as the context lasts."""
        post = partial(self.core.calendar.repeat, "Keeping up the daily posts", self.keep_posts_up)
        make_puzzles = partial(self.core.calendar.repeat, "Making puzzles", self.core.puzzle_stock.refill)
        crown = partial(self.core.calendar.repeat, "Moving the champions' roles", self.keep_roles_up)
        redraw = partial(self.core.calendar.repeat, "Redrawing posted leaderboards", self.posted_boards.redraw_some)
        deal_rounds = partial(self.core.calendar.repeat, "Dealing rounds", partial(rounds.deal_ahead, self.core))
        tidy = partial(self.core.calendar.repeat, "Dropping previews", partial(organising.drop_old_previews, self.core))
        announce = partial(announcing.keep_announcing, self.core, Announcer(self), self.servers)
        async with Background() as background:
            background.keep_running("The dealer", self.core.dealer.keep_stocked)
            background.keep_running("The spare deals", self.core.dealer.keep_spares)
            background.keep_running("The puzzles' stock", make_puzzles)
            background.keep_running("The daily post", post)
            background.keep_running("The champions' roles", crown)
            background.keep_running("The posted leaderboards", redraw)
            background.keep_running("The roll of servers", self.servers.keep_calling_the_roll)
            background.keep_running("The matches' clock", partial(matches.keep_time, self.core))
            background.keep_running("The tournaments' deals", deal_rounds)
            background.keep_running("The tournaments' previews", tidy)
            background.keep_running("The tournaments' announcements", announce)
            background.keep_running("The races' countdowns", partial(races.keep_counting_down, self.core))
            background.keep_running("Uploading the cards", partial(emoji.keep_uploaded, self, self._upload_seconds))
            yield


def _action_in(tap: dict[str, Any]) -> str:
    """Return a button's id, an option's value, or a picker's id followed by what was picked."""
    values = tap.get("values", [])
    if tap["component_type"] in PICKERS:
        return f"{tap['custom_id']}:{','.join(values)}"
    return str(values[0] if values else tap["custom_id"])
