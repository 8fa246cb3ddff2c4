"""Two servers and their people, the real bot and its table, and a dealer whose luck comes from a seed."""

import asyncio
import socket
from collections import defaultdict
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

import aiohttp
from discord import Permissions

from data import deals, files
from engine.results.findings import Rating, Verdict
from engine.solver import solve
from play.solver import jobs
from render.replay import Replay
from tests.bot.world import World
from tests.language.pseudo import LOCALE, revealed
from tests.seams.sights import DM, IN_ENGLISH, PEOPLE, SERVERS, Name
from tests.web.house import connect
from web.site import serve_table

MINIS = ("mini-wildflower", "mini-buffalo-bill", "mini-freecell")
MODERATOR = "Mod"
NO_PAUSES = [
    "bot.answering.live.GAP_SECONDS",
    "bot.answering.live.BOARD_GAP_SECONDS",
    "bot.posted_boards.GAP_SECONDS",
    "play.server.posts.PAUSE",
]


def take_out_chance_and_waiting(monkeypatch):
    unplayed = deals.unplayed

    async def in_order(sql, player, game, difficulty, most):
        return sorted(await unplayed(sql, player, game, difficulty, 10**6))[:most]

    monkeypatch.setattr(deals, "unplayed", in_order)
    for pause in NO_PAUSES:
        monkeypatch.setattr(pause, 0)


class Stage(World):
    def __init__(self, path, seed):
        super().__init__(path)
        self.table_url = "https://table.example/"  # only shown: `open_table` goes to the loopback address
        self.dealt, self.lines_given = [], []  # since they were last cleared
        self.refuses_roles = None  # The bot may not manage roles in this server.
        self._not_awaited = {"The solver's queue"}
        self.names, self.players = {}, {}  # by person and place
        self._numbers = defaultdict(lambda: count(1))
        self._luck = cache(lambda game, below: Random(f"{seed} {game} {below}"))  # Each kind of deal has its own.

    async def open(self, stack):
        self._session = await stack.enter_async_context(aiohttp.ClientSession())
        await super().open(stack)
        await self._attach()
        self.servers = {place: self.add_server(place) for place in SERVERS}
        for person in (*PEOPLE, MODERATOR):
            rights = {"manage_guild": True} if person == MODERATOR else {}
            self.players[person, DM] = at_home = self.join(person).in_dm()
            for place, server in self.servers.items():
                self.players[person, place] = self.join(at_home, server, **rights)
        self.roles = {place: server.create_role("Players") for place, server in self.servers.items()}
        self.channels = {
            place: [server.general, server.create_text_channel("games")] for place, server in self.servers.items()
        }
        self.people = {player.id: person for (person, _), player in self.players.items()}
        for person in PEOPLE:
            for place in (*SERVERS, DM):
                self.rename(person, place)
        self.locales = {user: LOCALE for user, person in self.people.items() if person in set(PEOPLE) - set(IN_ENGLISH)}
        for place in set(SERVERS) - set(IN_ENGLISH):
            self.locales[(moderator := self.players[MODERATOR, place]).id, self.servers[place].id] = LOCALE
            panel = await moderator.command("setup")
            self.env.backend.delete_message(panel.stored.channel_id, panel.stored.id)

    async def restart(self):
        await super().restart()
        await self._attach()

    async def _attach(self):
        """Once the bot has started, since what the table sets off needs simcord's context."""
        self._ask, self.core.solver.ask = self.core.solver.ask, self._answer
        listener = self._life.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        await self._life.enter_async_context(serve_table(self.core, listener))

    async def restore(self, backup):
        await self.stop()
        files.restore(self.path, backup)
        await self.restart()

    def rename(self, person, place):
        self.names[person, place] = name = Name(person, place, next(self._numbers[person, place]))
        backend, user = self.env.backend, self.players[person, place].id
        if place == DM:
            backend.users[user].global_name = str(name)
        else:
            backend.get_guild(self.servers[place].id).members[user].nick = str(name)

    def messages(self):
        """Every message that is still there, oldest first, with its place."""
        places = {channel.id: place for place, channels in self.channels.items() for channel in channels}
        found = [message for channel in self.env.backend.messages.values() for message in channel.values()]
        return [(places.get(message.channel_id, DM), message) for message in sorted(found, key=lambda one: one.id)]

    def champion_roles(self, place):
        """Map each role that the bot has made in that server to the people who hold it."""
        guild = self.env.backend.get_guild(self.servers[place].id)
        made = [role.id for role in guild.roles.values() if revealed(role.name) == "Solitaire champion"]
        return {role: {self.people[id] for id, one in guild.members.items() if role in one.role_ids} for role in made}

    @asynccontextmanager
    async def refusing_roles(self, place):
        """Take Manage Roles from the bot for a while."""
        backend, server = self.env.backend, self.servers[place].id
        role = next(role for role in backend.get_guild(server).roles.values() if role.managed)
        granted, self.refuses_roles = role.permissions, place
        backend.edit_role(server, role.id, {"permissions": granted & ~Permissions(manage_roles=True).value})
        await self.env.settle()
        yield
        backend.edit_role(server, role.id, {"permissions": granted})
        await self.env.settle()
        self.refuses_roles = None

    def pings(self, since):
        """List the server of each new daily post that pinged anyone, from that request on."""
        places = {f"/channels/{one.id}/messages": place for place, both in self.channels.items() for one in both}
        sent = [one for one in self.env.http_requests[since:] if one.method == "POST" and one.path in places]
        sent = [one for one in sent if not str(one.json.get("nonce")).startswith("t")]  # That is a tournament's.
        return [places[one.path] for one in sent if {"users", "roles"} & set(one.json["allowed_mentions"])]

    async def open_table(self, secret, **hello):
        return await connect(self._session, f"{self._address}#{secret}", **hello)

    @contextmanager
    def delivering_at_once(self):
        """Keep back the interactions that are made inside, and then hand them all to the bot in the same instant."""
        backend, kept = self.env.backend, []
        with patch.object(backend, "emit", lambda *event: kept.append(event)):
            yield
        for event in kept:
            backend.emit(*event)

    @asynccontextmanager
    async def slow_to_redraw(self):
        """Make chat's boards wait for their turn to follow the table, as they do on a busy bot."""
        async with self.bot._live._board_turn:
            self._not_awaited.add("Redrawing a message")
            yield
            self._not_awaited.remove("Redrawing a message")

    @property
    def is_slow_to_redraw(self):
        return self.bot._live._board_turn.locked()

    async def come_to_rest(self):
        """Wait for all that follows from a gesture."""
        while busy := [task for task in self.core.background._tasks if task.get_name() not in self._not_awaited]:
            await asyncio.wait(busy)

    async def _answer(self, owner, job, *urgency):
        """The solver, but for what would be slow or random."""
        if isinstance(job, jobs.FindDeal):
            self.dealt.append((owner, rating := self._deal(job)))
            return rating
        if isinstance(job, Replay):
            self.lines_given.append(job.deal)
            return b"GIF89a"
        if isinstance(job, jobs.Review):
            self.lines_given.append(job.game.deal)
            if job.game.rules.id not in MINIS:
                return []
        return await self._ask(owner, job, *urgency)

    def _deal(self, job):
        while True:
            rules, number = job.rules, self._luck(job.rules.id, job.below).randrange(job.below // 10, job.below)
            solution = solve(rules, rules.deal(number), 1, par=rules.id in MINIS)
            if solution.verdict is Verdict.WINNABLE and solution.cost >= 3:
                return Rating(rules.id, number, solution)
