"""Today's bot, started on what an earlier release left behind in its database and in Discord."""

import json
import shutil
import tarfile
from copy import deepcopy

import pytest
from simcord.backend.models import Message
from simcord.results import ResponseMessage

from data import deals
from engine.rules.catalogue import DAILY_GAMES
from play.match import matches
from tests.bot.world import Screen
from tests.upgrade.record import DAY, RECORDED, Cast

FORMATS = sorted(int(archive.name.split(".")[0][1:]) for archive in RECORDED.glob("v*.tar.xz"))


class Upgraded(Cast):
    def __init__(self, world, version, folder):
        super().__init__(world)
        self.version, self.recorded = version, folder / "recorded"
        with tarfile.open(RECORDED / f"v{version}.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(self.recorded)
        self._discord = json.loads((self.recorded / "discord.json").read_text())
        assert self.ids == self._discord["ids"]
        self.names = self._discord["names"]

    async def start(self, files=None):
        """Puts Discord back as the old release left it, and starts today's bot on a copy of that release's files."""
        world, folder = self.world, self.recorded.with_name("running")
        await world.stop()
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(files or self.recorded, folder)
        world.path, world.now, world.table_url = folder / "solitaire.db", self._discord["now"], "https://cards.example/"
        self._put_discord_back()
        await world.restart()

    async def migrated_files(self):
        """A start from these is much quicker, because the migration is done."""
        await self.world.stop()
        return shutil.copytree(self.world.path.parent, self.recorded.with_name("migrated"))

    def _put_discord_back(self):
        backend = self.world.env.backend
        backend.advance_clock(1)  # New messages then get higher ids than the recorded ones.
        dm = backend.get_dm_channel(self.bob.id).id
        for channel in backend.messages.values():
            channel.clear()
        self.messages = {}
        for fields in deepcopy(self._discord["messages"]):
            message = Message(**fields)
            message.channel_id = dm if message.channel_id == self._discord["dm"] else message.channel_id
            backend.messages[message.channel_id][message.id] = self.messages[message.id] = message
        for player in self._discord["champions"]:
            backend.add_member_role(self.world.server.id, player, self.champion.id)

    def old(self, name, player=None):
        """Returns a recorded message as that player sees it, or else as the player who asked for it does."""
        message = self.messages[self.names.get(name, name)]
        asker = int(message.interaction_metadata["user"]["id"]) if message.interaction_metadata else self.alice.id
        player = player or next(one for one in (self.admin, *self.players) if one.id == asker)
        in_dm = message.channel_id != player.channel.id
        return Screen(player.in_dm() if in_dm else player, ResponseMessage(self.world.env, message))

    async def chores(self, seconds=61):
        """Lets time pass, and does the background work that players can see."""
        world = self.world
        world.now += seconds
        for rules in DAILY_GAMES:
            if not await deals.daily(world.db.read, rules.id, await world.today()):
                await world.set_daily(rules.id, 12 + int(world.now - self._discord["now"]) // DAY)
        for chore in world.bot.keep_posts_up, world.bot.keep_roles_up, world.bot.posted_boards.redraw_some:
            await world.in_the_bot(chore())
        await world.in_the_bot(matches.close_overdue(world.core))

    async def finish(self, name, player=None):
        """Wins a game on its old board."""
        await (board := self.old(name, player)).tap_line(await self.line_of(board))
        await self.world.redrawn()
        return board

    def crowned(self):
        """Lists each champion's role that somebody holds, with their name."""
        roles = self.world.env.backend.get_guild(self.world.server.id).roles.values()
        return [(role.name, one.user.name) for role in roles if "hampion" in role.name for one in self.holders(role)]

    def naming(self, name):
        """Returns the names of the recorded public messages that show this player's name."""
        return {one for one in self.names if not self.old(one).private and name in self.old(one).text}


def since_format(first):
    """Marks a test of something that earlier releases did not have."""
    return pytest.mark.parametrize("upgraded", FORMATS[first - 1 :], ids="format {}".format, indirect=True)
