"""The real bot under simcord, driven as players drive it: by what is written on the buttons."""

import asyncio
import contextvars
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import cache, partial
from itertools import count, islice, pairwise
from unittest.mock import patch
from zoneinfo import ZoneInfo

import discord
import simcord
from simcord import interactions
from simcord.interactions import base_payload

from bot.announcing import Announcer
from bot.client import SolitaireBot
from data import deals, games, history
from engine.results.findings import Rating, Solution, Verdict
from engine.rules.catalogue import DAILY_GAMES, GAMES
from engine.rules.moves import format_line, parse_line
from engine.rules.plans import next_decision, rest_of
from engine.solver import solve
from engine.solver.taps import as_taps
from play.tournament.announcing import announce_due
from tests.cores import MONDAY_NOON, open_test_core
from tests.games import recorded_wins


@cache
def solved(game, index=0):
    """A reference deal with the line that wins it."""
    if not (records := recorded_wins(game)):  # under numbers that are not in the pool
        rules, deals = GAMES[game], count(100001)
        wins = (Rating(game, deal, solve(rules, rules.deal(deal), 60, par=True)) for deal in deals)
        return next(islice((win for win in wins if win.par and win.par > 3), index, None))
    record = records[index]
    rules, deal = GAMES[game], int(record["deal"])
    line = as_taps(rules, rules.deal(deal), parse_line(record["line"]))
    return Rating(game, deal, Solution(Verdict.WINNABLE, line))


def at_proven_par(rating):
    return replace(rating, solution=replace(rating.solution, optimal=True))


def over_par(over):
    """A win of the first Wildflower deal, at par 15 plus detours that its first move, 5♠ to pile 2, makes by pile 6."""
    stops = ["r", *reversed([("2", "6")[index % 2] for index in range(over + 1)])]
    detour = " ".join(f"5S-{source}-{target}" for source, target in pairwise(stops))
    return parse_line(format_line(solved("wildflower").solution.line).replace("5S-r-2", detour))


def walk(components):
    for component in components:
        yield component
        yield from walk([*component.get("components", []), *filter(None, [component.get("accessory")])])


@asynccontextmanager
async def open_world(path):
    async with AsyncExitStack() as stack:
        world = World(path)
        await world.open(stack)
        yield world


class World:
    def __init__(self, path):
        self.table_url, self.only_servers = None, frozenset()
        self.path, self.now, self.zone, self.errors_expected = path, MONDAY_NOON, "UTC", False
        self.locales, self.community_locales = {}, {}  # by user and by server

    async def open(self, stack):
        stack.enter_context(patch.object(interactions, "base_payload", self._with_locales))
        self._life = await stack.enter_async_context(AsyncExitStack())
        self.env = await stack.enter_async_context(simcord.run(await self._boot(), shard_count=1, settle_timeout=120))
        # After many taps simcord sleeps out its whole interval of 50 ms, and it has no setting for that.
        self.env._settle_internal = partial(self.env._settle_internal, idle=0.004)
        self.server = self.add_server("Garden")
        self._context = contextvars.copy_context()  # An interaction's token reaches simcord only from here.

    async def in_the_bot(self, chore):
        """Does a chore that may edit a message with an interaction's token."""

        async def owned():
            with self.env.time_context():
                await chore

        await asyncio.create_task(owned(), context=self._context.copy())
        await self.redrawn()

    async def announce_tournaments(self):
        await self.in_the_bot(announce_due(self.core, Announcer(self.bot), self.bot.servers))

    def _with_locales(self, backend, **facts):
        """simcord calls everyone American."""
        record, payload = base_payload(backend, **facts)
        user, server = facts["user_id"], facts["guild_id"]
        payload["locale"] = self.locales.get((user, server)) or self.locales.get(user, "en-US")
        if server in self.community_locales:
            payload["guild_locale"] = self.community_locales[server]
        return record, payload

    async def _boot(self):
        core = open_test_core(self.path, ZoneInfo(self.zone), lambda: self.now, self.table_url, self.only_servers)
        self.core = await self._life.enter_async_context(core)
        self.bot, self.db = SolitaireBot(self.core), self.core.db
        return self.bot

    async def stop(self):
        await self.env.settle()
        await self._life.aclose()

    async def restart(self):
        await self.stop()
        await self.env.restart_bot(await self._boot())
        # simcord leaves discord.py no time to announce the servers that follow READY.
        for guild in self.bot.guilds:
            await self.bot.servers.arrive(guild)

    def add_server(self, name):
        server = self.env.create_guild(name)
        server.general = server.create_text_channel("general")
        return server

    def join(self, who, server=None, **permissions):
        server = server or self.server
        user = self.env.create_user(who) if isinstance(who, str) else who.user
        roles = [server.create_role("staff", permissions=discord.Permissions(**permissions))] if permissions else []
        return Player(self, user, server.add_member(user, roles=roles), server.general)

    async def today(self):
        return await self.core.calendar.today()

    async def set_daily(self, game="wildflower", index=0):
        rating = at_proven_par(solved(game, index))
        await deals.add(self.db.write, rating, day=await self.today())
        return rating

    async def set_dailies(self):
        return [await self.set_daily(rules.id, index) for index, rules in enumerate(DAILY_GAMES)]

    async def redrawn(self):
        """Wait for the messages that change without a tap."""
        while redraws := [task for task in asyncio.all_tasks() if task.get_name() == "Redrawing a message"]:
            await asyncio.wait(redraws)

    def intercept(self, monkeypatch, kind, answer):
        """Have `answer(job, ask)` stand between the bot and the solver for one kind of job."""
        ask = self.core.solver.ask

        async def intercepted(owner, job, *urgency):
            return await (
                answer(job, lambda: ask(owner, job, *urgency)) if isinstance(job, kind) else ask(owner, job, *urgency)
            )

        monkeypatch.setattr(self.core.solver, "ask", intercepted)

    async def set_rated(self, game="wildflower", index=0, **changes):
        rating = replace(solved(game, index), **changes)
        await deals.add(self.db.write, rating)
        return rating


class Player:
    def __init__(self, world, user, actor, channel):
        self.world, self.user, self.actor, self.channel, self.id = world, user, actor, channel, user.id

    def in_dm(self):
        return Player(self.world, self.user, self.user, None)

    def at(self, channel):
        return Player(self.world, self.user, self.actor, channel)

    @property
    def _where(self):
        return [self.channel] if self.channel else []

    async def command(self, name, /, **options):
        return Screen.of(self, await self.actor.slash(*self._where, f"solitaire {name}", **options))

    def posts(self):
        """What the bot has sent to the channel by itself."""
        return [Screen(self, message) for message in self.channel.history() if message.interaction_metadata is None]

    async def latest(self):
        return await games.load(self.world.db.read, await history.latest(self.world.db.read, self.id))

    async def suggestions(self, name, option, typed=""):
        return await self.actor.autocomplete(*self._where, f"solitaire {name}", option, typed)

    async def start(self, game="wildflower", index=0, **options):
        """A reference deal's board, and the line that wins it."""
        rating = await self.world.set_rated(game, index)
        return await self.command("start", game=game, deal=str(rating.deal), **options), rating.solution.line

    async def switch(self, setting):
        panel = await self.command("settings")
        sections = (part for part in panel.parts if "accessory" in part)
        chosen = next(part for part in sections if part["components"][0]["content"].startswith(f"**{setting}"))
        await panel.use(chosen["accessory"]["custom_id"])

    async def type_line(self, line):
        return await self.command("move", moves=format_line(line))

    async def send_id(self, custom_id):
        """Tap a button that carries any id, as an old message or a forger would."""
        carrier = await self.command("settings")
        message = self.world.env.backend.get_message(carrier.message.channel_id, carrier.message.id)
        message.components[1]["accessory"]["custom_id"] = custom_id
        return Screen.of(self, await self.actor.click(carrier.message, custom_id=custom_id))


def messages_of(result):
    return [message for message in (result.response, *result.followups) if message]


class Screen:
    """A message as it stands now."""

    def __init__(self, player, message, result=None):
        self.player, self._message, self._result, self.also = player, message, result, []

    @classmethod
    def of(cls, player, result, tapped=None):
        """An interaction's answer. The messages that followed it are its `also`."""
        answer, *others = messages_of(result)
        screen = tapped if tapped and answer.id == tapped.message.id else cls(player, answer, result)
        screen.also = [cls(player, message, result) for message in others]
        return screen

    @property
    def message(self):
        """A note that waits for a picture is deleted, and a follow-up takes its place."""
        left = messages_of(self._result) if self._result else []
        if left and self._message.id < left[-1].id and all(message.id != self._message.id for message in left):
            self._message = left[-1]
        return self._message

    @property
    def stored(self):
        channel = getattr(self.message, "channel_id", None) or self.message.channel.id
        return self.player.world.env.backend.get_message(channel, self.message.id)

    @property
    def parts(self):
        return list(walk(self.stored.components))

    @property
    def text(self):
        return "\n".join(part["content"] for part in self.parts if "content" in part).replace("\ufe0e", "")

    @property
    def buttons(self):
        return {part["label"]: part for part in self.parts if "label" in part and not part.get("disabled")}

    @property
    def options(self):
        return [(part["custom_id"], option) for part in self.parts for option in part.get("options", [])]

    @property
    def pictures(self):
        return [item for part in self.parts for item in part.get("items", [])]

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def plays(self):
        """The id of each control that makes moves, by those moves."""
        ids = [part["custom_id"] for part in self.parts if "label" in part] + [o["value"] for _, o in self.options]
        return {parse_line(id.split(":")[3]): id for id in ids if id.startswith("play:")}

    async def saved(self):
        ids = [part["custom_id"].split(":") for part in self.parts if "custom_id" in part]
        game_id = next(int(id[1]) for id in ids if id[0] != "select" and id[1:] and id[1].isdigit())
        return await games.load(self.player.world.db.read, game_id)

    async def download(self):
        return self.player.world.env.backend.cdn.get(self.pictures[0]["media"]["url"])

    def seen_by(self, player):
        return Screen(player, self.message)

    async def tap(self, label):
        ids = {option["label"]: option["value"] for _, option in self.options}
        return await self.use(ids.get(label) or self.buttons[label]["custom_id"])

    async def use(self, custom_id):
        actor = self.player.actor
        if select := next((select for select, option in self.options if option["value"] == custom_id), None):
            result = await actor.select(self.message, [custom_id], custom_id=select)
        else:
            result = await actor.click(self.message, custom_id=custom_id)
        return Screen.of(self.player, result, self)

    async def pick(self, picker, channel_or_role):
        result = await self.player.actor.select(self.message, [channel_or_role], custom_id=picker)
        return Screen.of(self.player, result, self)

    async def tap_first_move(self):
        return await self.use(next(iter(self.plays.values())))

    async def tap_line(self, line, turns=None):
        while (saved := await self.saved()).outcome is None and saved.game.turns != turns:
            game = saved.game
            await self.use(self.plays[next_decision(game.rules, game.position, rest_of(line, game))])

    async def hint(self):
        await self.tap("Hint")
        if "Take the hint" in self.buttons:
            await self.tap("Take the hint")

    async def give_up(self):
        for label in ("Menu", "Give up", "Give up"):
            await self.tap(label)

    async def restart(self):
        for label in ("Menu", "Restart", "Restart"):
            await self.tap(label)

    async def follow_hints(self, most=150):
        for _ in range(most):
            if (await self.saved()).outcome:
                return
            await self.hint()
            await self.tap(next(label for label in self.buttons if label.startswith("💡")))
        raise AssertionError("the hints did not win")
