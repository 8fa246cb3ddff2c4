"""The gestures that actions are made of. Each one is noted in the model, and followed by every check."""

import json
from collections import Counter
from contextlib import asynccontextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from random import Random
from typing import NamedTuple

from simcord import ResponseMessage

from data import bulletins, files, posts
from engine.rules.base import Rules
from play.match.matches import close_overdue
from tests.language.pseudo import LOCALE
from tests.seams import coverage, fairness, invariants, standings
from tests.seams.ledger import Ledger, read_ledger
from tests.seams.model import Memory, Secret
from tests.seams.sights import DM, IN_ENGLISH, SERVERS, Sight
from tests.seams.stage import MINIS, MODERATOR

MINUTE, DAY = 60, 86400


class Tap(NamedTuple):
    person: str
    sight: Sight
    control: str

    @property
    def place(self):
        return self.sight.place

    def __str__(self):
        return f"{self.person} in {self.place}: taps {self.control} on {self.sight.message.id}"

    async def make(self, stage):
        sight, message, actor = self.sight, self.sight.message, stage.players[self.person, self.place].actor
        current, message.components = message.components, sight.components
        if drop_down := sight.controls[self.control]:
            await actor.select(ResponseMessage(stage.env, message), [self.control], custom_id=drop_down)
        else:
            await actor.click(ResponseMessage(stage.env, message), custom_id=self.control)
        if message.components is sight.components:
            message.components = current


class Command(NamedTuple):
    person: str
    place: str
    name: str
    options: dict

    def __str__(self):
        return f"{self.person} in {self.place}: /{self.name} {self.options}"

    async def make(self, stage):
        player = stage.players[self.person, self.place]
        await player.actor.slash(*filter(None, [player.channel]), f"solitaire {self.name}", **self.options)


@dataclass
class Step:
    """One gesture, and all that came of it."""

    before: Ledger
    by: tuple[str, str] | None = None  # person and place
    tapped: Sight | None = None
    control: str = ""
    request: dict | None = None  # It is what was asked at the table, and is empty for a first look.
    at_once: tuple[Tap | Command, ...] = ()
    may_name: str | None = None  # a moderator is told whom they have hidden
    messages_before: set[int] = field(default_factory=set)
    is_restore: bool = False
    is_after_chores: bool = False
    sights: list[Sight] = field(default_factory=list)


class Walk:
    def __init__(self, stage, reached):
        self.stage, self.reached = stage, reached
        self.dice, self.story = Random(), []
        self.memory, self.ledger = Memory(), read_ledger(stage.path)
        self.latest_time = stage.now  # a clock that is set back reopens nothing
        self.secrets = {}  # by deal
        self.screens = {}  # by message, in the order in which they were last written
        self.links = []  # person, place and secret
        self.closing_boards = {}  # by server: the day, its leaderboard as it closed, and who was hidden then
        self.posts, self.pings = {}, Counter()  # each post's server and day by its message, and the pings by those
        self.posted_boards = set()  # their messages
        self.hinted = {}  # This is the revision at which each person was last shown a hint in each game.
        self.gone_private = set()  # The latest board of each of these games is a private one.
        self.erased_since_backup = set()
        self.backup, self.first_after_backup = None, []  # the sights whose ids a restore would give out next

    @property
    def today(self):
        return str(datetime.fromtimestamp(self.latest_time, UTC).date())

    async def command(self, person, place, name, may_name=None, **options):
        """Returns what it put on the screens."""
        command = Command(person, place, name, options)
        async with self._step(str(command), by=(person, place), may_name=may_name) as step:
            self._note_name(person, place)
            await command.make(self.stage)
        return step.sights

    async def tap(self, person, sight, control):
        """On the message as `sight` has it, since a phone may lag behind an edit."""
        if sight.message.id not in self.screens:
            return []
        tap = Tap(person, sight, control)
        async with self._step(str(tap), by=(person, sight.place), tapped=sight, control=control) as step:
            self._note_name(person, sight.place)
            await tap.make(self.stage)
            if control.startswith("forget:"):
                self._note_erasure(person)
            if control.startswith("award:"):
                (self.memory.awarding.add if control == "award:True" else self.memory.awarding.discard)(sight.place)
        self._note_posted_boards(control, step)
        return step.sights

    async def at_once(self, *gestures):
        """The bot gets all of these taps and commands before it has begun on any."""
        async with self._step(f"At once: {'; '.join(map(str, gestures))}", at_once=gestures) as step:
            with self.stage.delivering_at_once():
                for gesture in gestures:
                    self._note_name(gesture.person, gesture.place)
                    await gesture.make(self.stage)
            await self.stage.env.settle()
        self._note_posted_boards(getattr(gestures[0], "control", ""), step)
        return step.sights

    async def pick(self, sight, picker, picked):
        """The moderator, from one of Discord's own pickers."""
        async with self._step(f"{MODERATOR} in {sight.place}: picks for {picker}", by=(MODERATOR, sight.place)):
            actor = self.stage.players[MODERATOR, sight.place].actor
            await actor.select(ResponseMessage(self.stage.env, sight.message), [picked], custom_id=picker)

    @asynccontextmanager
    async def at_the_table(self, link, **hello):
        """Gives a function that makes a request, or with none only looks, and returns the view."""
        person, place, secret = link
        client = game = None

        async def ask(**request):
            nonlocal client, game
            async with self._step(f"{person} at a table from {place}: {request or hello}", request=request) as step:
                if not client:
                    client = await self.stage.open_table(
                        secret, language="en" if person in IN_ENGLISH else LOCALE, **hello
                    )
                elif request:
                    await client.ask(**request)
                await client.until(lambda view: "⏳" not in view.get("said", ""))
                ledger = read_ledger(self.stage.path)
                for frame in client.heard:
                    game = json.loads(frame).get("setting", {}).get("game", game)
                    step.sights.append(Sight(place, person, f'"game":{game} {frame}', ledger))
                client.heard.clear()
            return client.view, self.ledger.games.get(game)

        try:
            yield ask
        finally:
            if client:
                await client.socket.close()

    async def wait(self, seconds):
        """Then the bot does its chores."""
        if self.stage.now + seconds >= self._midnight:
            await self._note_closing_boards()
        async with self._step(f"{seconds:.0f} s pass", is_after_chores=seconds > MINUTE):
            self.stage.now += seconds
            await close_overdue(self.stage.core)
            await self.stage.bot.keep_posts_up()
            while await posts.due(self.stage.db.read, await self.stage.today(), self.stage.now):
                await self.stage.bot.keep_posts_up()  # Each call edits only a few of a server's posts.
            while await self.stage.db.read.one("SELECT 1 FROM posted_boards WHERE changes AND message"):
                await self.stage.bot.posted_boards.redraw_some()
            while await bulletins.due(self.stage.db.read, self.stage.now, 1):
                await self.stage.announce_tournaments()
            await self.stage.bot.keep_roles_up()
            await self.stage.bot.servers.call_the_roll(seconds)

    async def wait_for_midnight(self, days=1):
        await self.wait(days * DAY - self.stage.now % DAY)

    async def restart(self, seconds_later=0):
        async with self._step(f"A restart, {seconds_later} s later by the clock"):
            await self.stage.stop()
            self.stage.now += seconds_later
            self.hinted.clear()
            await self.stage.restart()

    def back_up(self):
        self.story.append("A backup")
        files.backup(self.stage.path, copy := self.stage.path.with_name(f"backup-{len(self.story)}.db"))
        self.backup, self.erased_since_backup = (copy, deepcopy(self.memory), self.today), set()

    async def restore(self):
        async with self._step("A restore", is_restore=True):
            (copy, memory, backup_day), self.backup = self.backup, None
            self.memory = self.memory.restored(memory)
            await self.stage.restore(copy)
            self.closing_boards.clear()
            self.hinted.clear()
            for sight in self.screens.values():
                if sight.message.id in self.posts:  # The bot no longer knows whom an old post since the backup names.
                    week_ago = str(date.fromisoformat(self.today) - timedelta(days=7))
                    sight.is_lost_by_a_restore |= backup_day <= self.posts[sight.message.id][1] < week_ago
                elif sight.message.id not in self.posted_boards:
                    sight.is_lost_by_a_restore = True

    async def leaderboard(self, place, period):
        """As one who never plays sees it. It is checked like any other message, and then dismissed."""
        screen = await self.stage.players[MODERATOR, place].command("leaderboard", game=MINIS[0], period=period)
        sight = Sight(place, MODERATOR, screen.text, self.ledger)
        self.stage.env.backend.delete_message(screen.stored.channel_id, screen.stored.id)
        return sight

    @property
    def _midnight(self):
        return (self.latest_time // DAY + 1) * DAY

    async def _note_closing_boards(self):
        for place in SERVERS:
            self.closing_boards[place] = self.today, await self.leaderboard(place, "today"), set(self.memory.hidden)

    @asynccontextmanager
    async def _step(self, told, **facts):
        self.story.append(f"{datetime.fromtimestamp(self.stage.now, UTC):%d %b %X} {told}")
        self.stage.now += 1
        requests = len(self.stage.env.http_requests)
        yield (step := Step(self.ledger, messages_before=set(self.screens), **facts))
        await self.stage.come_to_rest()
        self.latest_time = max(self.latest_time, self.stage.now)
        self.ledger = read_ledger(self.stage.path)
        step.sights += self._newly_written()
        self.pings.update((place, self.today) for place in self.stage.pings(requests))
        for sight in step.sights:
            if sight.is_post:
                self.posts.setdefault(sight.message.id, (sight.place, self.today))
        self._note_secrets(step)
        self._note_wins(step)
        await invariants.check(self, step)
        await fairness.check(self, step)
        standings.check(self, step)
        self.reached.update(coverage.reached_by(self, step))
        self.stage.lines_given.clear()

    def _newly_written(self):
        messages, written = self.stage.messages(), []
        for gone in self.screens.keys() - {message.id for _, message in messages}:
            del self.screens[gone]
        for place, message in messages:
            if message.id not in self.screens or self.screens[message.id].components is not message.components:
                is_private = message.is_ephemeral or place == DM
                viewer = self.stage.people[int(message.interaction_metadata["user"]["id"])] if is_private else None
                text = json.dumps(message.components, ensure_ascii=False)
                written.append(Sight(place, viewer, text, self.ledger, message, message.components))
        written.sort(key=lambda sight: (sight.place, sight.viewer or ""))  # Answers that go out together have no order.
        for sight in written:
            self.screens.pop(sight.message.id, None)
            self.screens[sight.message.id] = sight
        return written

    def _note_posted_boards(self, control, step):
        public = [sight for sight in step.sights if not sight.viewer]
        is_posting = control.startswith(("post-board:", "post-stats:"))
        self.posted_boards.update(sight.message.id for sight in public if is_posting or sight.control("try-puzzle"))

    def _note_wins(self, step):
        places = {server.id: place for place, server in self.stage.servers.items()}
        for result in set() if step.is_restore else self.ledger.results - step.before.results:
            if (self.stage.people[result.player], places[result.server]) not in self.memory.hidden:
                self.memory.won_days.add((places[result.server], result.day))

    def _note_name(self, person, place):
        if person != MODERATOR:
            self.memory.told[person, place] = self.stage.names[person, place]

    def _note_erasure(self, person):
        """They go on under new names, so the old ones must never be seen again."""
        self.erased_since_backup.add(person)
        for place in (*SERVERS, DM):
            name = self.stage.names[person, place]
            self.memory.erased.update(name._replace(number=number + 1) for number in range(name.number))
            self.memory.told.pop((person, place), None)
            self.stage.rename(person, place)

    def _note_secrets(self, step):
        for owner, rating in self.stage.dealt:
            if isinstance(owner, Rules):
                self.secrets[str(rating.deal)] = Secret("daily", self._midnight)
            elif str(rating.deal) in self.ledger.round_ends:
                self.secrets[str(rating.deal)] = Secret("round", self.ledger.round_ends[str(rating.deal)])
            elif step.control.startswith("go:"):
                self.secrets[str(rating.deal)] = Secret("race", self.stage.now + 5 * MINUTE)
            elif rating.deal > 10**7:  # or else it is for the pool
                self.secrets[str(rating.deal)] = Secret("challenge", self.stage.now + DAY)
        self.stage.dealt.clear()
        for deal in self.ledger.ended_early & self.secrets.keys() if step.control.startswith("end:") else ():
            del self.secrets[deal]
        hidden = {person for person, _ in self.memory.hidden}
        unfinished = [game for game in self.ledger.games.values() if not game.outcome]
        in_play = {game.deal for game in unfinished if self.stage.people.get(game.player) not in hidden}
        for deal, secret in list(self.secrets.items()):
            if secret.until <= self.latest_time or (secret.kind == "race" and deal not in in_play):
                del self.secrets[deal]
