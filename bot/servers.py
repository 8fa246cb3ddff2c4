"""The servers that the bot is in, as the gateway has described them."""

import asyncio
import logging
from collections import defaultdict

import discord

from bot.answering.exchange import NETWORK_ERRORS
from bot.answering.view import PartsView
from bot.locales import reported_language
from bot.posting import explained
from bot.screens.server.welcome import welcome
from language import speaking, tr
from play import languages
from play.core import Core
from play.server import membership
from play.server.panel import Permission
from play.server.roles import ServerRoles
from play.server.troubles import Delayed, Trouble

log = logging.getLogger(__name__)

ROLL_SECONDS = 600
NOT_A_MEMBER = 10004, 50001  # These are Discord's codes for Unknown Guild and Missing Access.
GOLD = discord.Colour.gold()


class Servers:
    def __init__(self, client: discord.AutoShardedClient, core: Core) -> None:
        self._client, self._core = client, core
        self.working_shards: set[int] = set()
        # These are the servers that each shard's session has described. discord.py's cache also keeps departed ones.
        self._described: defaultdict[int, set[int]] = defaultdict(set)
        self._arrivals = asyncio.Lock()  # A start brings more servers at once than may queue for the database.

    def begin_session(self, shard: int) -> None:
        self.working_shards.discard(shard)
        self._described[shard].clear()

    async def arrive(self, guild: discord.Guild) -> None:
        self._described[guild.shard_id].add(guild.id)
        if not (self._core.serves(guild.id) and guild.me and guild.me.joined_at):
            return
        async with self._arrivals:
            await self.note_language(guild)
            is_new = await membership.arrive(self._core, self._application, guild.id, guild.me.joined_at.timestamp())
        if is_new:
            with speaking(await languages.of_server(self._core.db.read, guild.id)):
                await _welcome(guild)

    async def note_language(self, guild: discord.Guild) -> None:
        if self._core.serves(guild.id) and (reported := reported_language(guild, guild.preferred_locale)):
            await languages.note_reported(self._core, guild.id, reported)

    async def keep_calling_the_roll(self) -> None:
        while True:
            await asyncio.sleep(ROLL_SECONDS)
            await self.call_the_roll(ROLL_SECONDS)

    async def call_the_roll(self, seconds: float) -> None:
        """Count which servers are absent, once every shard has listed its own. A server in an outage is present."""
        if len(self.working_shards) == self._client.shard_count:
            present = [guild.id for guild in self._client.guilds if self._is_present(guild)]
            await membership.call_the_roll(self._core, self._application, present, seconds, self._is_gone)

    def is_member(self, server: int) -> bool:
        return self._client.get_guild(server) is not None

    def has_channel(self, server: int, channel: int) -> bool:
        guild = self._in_sight(server)
        return not guild or guild.get_channel(channel) is not None

    def permissions(self, server: int, channel: int) -> set[Permission] | None:
        guild = self._in_sight(server)
        if not (guild and isinstance(found := guild.get_channel(channel), discord.TextChannel)):
            return None
        return self.granted(server, found.id)

    def granted(self, server: int, channel: int) -> set[Permission]:
        if not ((guild := self._in_sight(server)) and (found := guild.get_channel_or_thread(channel))):
            return set()
        may = found.permissions_for(guild.me)
        asked = {
            Permission.VIEW: may.view_channel,
            Permission.SEND: may.send_messages_in_threads if isinstance(found, discord.Thread) else may.send_messages,
            Permission.ATTACH: may.attach_files,
            Permission.MENTION: may.mention_everyone,
        }
        return {permission for permission, granted in asked.items() if granted}

    def roles_in(self, server: int) -> ServerRoles | None:
        if not (guild := self._in_sight(server)):
            return None
        is_mentionable = {role.id: role.mentionable for role in guild.roles if not role.is_default()}
        return ServerRoles(is_mentionable, guild.me.guild_permissions.manage_roles)

    async def role_exists(self, server: int, role: int) -> bool:
        """Ask Discord about a role that the gateway has not described, since the role may be only moments old."""
        guild = self._require_in_sight(server)
        with explained(Trouble.NO_ROLES):
            return bool(guild.get_role(role) or discord.utils.get(await guild.fetch_roles(), id=role))

    async def create_role(self, server: int) -> int:
        guild, name = self._require_in_sight(server), await self._role_name(server)
        with explained(Trouble.NO_ROLES):
            role = await guild.create_role(name=name, permissions=discord.Permissions.none(), colour=GOLD)
        return role.id

    async def holds(self, server: int, member: int, role: int) -> bool:
        with explained(Trouble.NO_ROLES):
            found = await self._require_in_sight(server).fetch_member(member)
        return found.get_role(role) is not None

    async def set_role(self, server: int, member: int, role: int, *, held: bool) -> None:
        reason = await self._role_name(server)  # The audit log shows it.
        with explained(Trouble.NO_ROLES):
            found = await self._require_in_sight(server).fetch_member(member)
            await (found.add_roles if held else found.remove_roles)(discord.Object(role), reason=reason)

    async def _role_name(self, server: int) -> str:
        with speaking(await languages.of_server(self._core.db.read, server)):
            # Note: This is the name of a Discord role.
            return tr("Solitaire champion")

    @property
    def _application(self) -> int:
        assert self._client.application_id
        return self._client.application_id

    def _is_present(self, guild: discord.Guild) -> bool:
        return guild.unavailable or guild.id in self._described[guild.shard_id]

    def _in_sight(self, server: int) -> discord.Guild | None:
        guild = self._client.get_guild(server)
        return guild if guild and not guild.unavailable else None

    def _require_in_sight(self, server: int) -> discord.Guild:
        if not (guild := self._in_sight(server)):
            raise Delayed(Trouble.OUT_OF_SIGHT)
        return guild

    async def _is_gone(self, server: int) -> bool:
        try:
            await self._client.fetch_guild(server)
        except NETWORK_ERRORS as error:
            return isinstance(error, discord.HTTPException) and error.code in NOT_A_MEMBER
        return False


async def _welcome(guild: discord.Guild) -> None:
    if not (channel := guild.system_channel) or not (may := channel.permissions_for(guild.me)).send_messages:
        return
    view = PartsView(welcome(pictured=may.attach_files))
    try:
        await channel.send(view=view, files=view.files)
    except NETWORK_ERRORS as error:
        log.info("Server %s got no welcome: %s", guild.id, error)
