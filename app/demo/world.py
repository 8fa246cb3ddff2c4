"""The demo's world joins the bot, the stand-in and the clock, and passes on what each member does."""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from discord import InteractionType

from app.demo.clock import SkippingClock
from app.demo.commands import Command, commands_in
from app.demo.guild import CHANNEL, MODERATORS, SERVER, Member, description, locales, members_named, stock
from app.demo.presenting import PICKED
from app.demo.suggestions import Suggestion, suggest
from app.demo.transcript import Transcript
from app.demo.typed import read_command
from bot.client import SolitaireBot
from data import posts
from engine.errors import Refusal
from play.core import Core, open_core
from play.solver.process import WorkerProcess
from plumbing.background import Background
from stand_in import payloads
from stand_in.payloads import Json, Message
from stand_in.server import TOKEN, Discord, Exchange, open_discord, point_discord_py_at
from web.site import serve_table

HOST = "127.0.0.1"
DEADLINE = 30  # This is longer than Discord's, because the bot shares its machine with a browser and the compiler.


class World:
    def __init__(
        self, discord: Discord, clock: SkippingClock, members: list[Member], database: Path, core: Core
    ) -> None:
        self._core = core
        discord.gateway.describe(description(joined_at=clock()))
        self.discord, self.clock, self.members, self.database = discord, clock, members, database
        self.transcript = Transcript(clock, members, discord.application.emoji, discord.roles.of_server(SERVER))
        self._day_skipped = asyncio.Event()
        discord.channels.on_change = self.transcript.record
        discord.roles.held_by[members[0].id].add(MODERATORS)

    async def command(self, member: Member, line: str) -> None:
        data = read_command(line, self._commands(member)).data()
        await self._send(InteractionType.application_command, data, member)

    async def suggest(self, member: Member, line: str) -> list[Suggestion]:
        async def autocomplete(data: Json) -> list[Json]:
            return (await self._send(InteractionType.autocomplete, data, member)).choices

        return await suggest(line, self._commands(member), autocomplete)

    async def tap(self, member: Member, message_id: str, control: str) -> None:
        message = self._message(member, message_id)
        picker, _, picked = control.partition(PICKED)
        if not (data := message.controls.get(control) or message.controls.get(picker)):
            raise Refusal("That message had just changed, so nothing was done.")
        if control not in message.controls:
            data = data | {"values": [picked]}
        await self._send(InteractionType.component, data, member, message)

    def dismiss(self, member: Member, message_id: str) -> None:
        if not (message := self._message(member, message_id)).private:
            raise Refusal("Only a private message can be dismissed.")
        self.discord.channels.delete(message)

    def set_locale(self, member: Member, locale: str) -> None:
        if locale not in locales():
            raise Refusal(f"Choose one of: {', '.join(locales())}.")
        member.locale = locale
        self.transcript.announce()

    async def skip_to_tomorrow(self) -> None:
        """Move the clock on by a day, and then on to the daily post's hour if that is later."""
        self.clock.skip_a_day()
        if post := await posts.settings(self._core.db.read, SERVER):
            self.clock.skip_to(self._core.calendar.moment_in(self.clock.local().date(), post.hour, post.zone))
        self.transcript.mark_the_day()
        self._day_skipped.set()

    async def keep_up_chores(self, bot: SolitaireBot) -> None:
        """Run the bot's chores, and restart them after each skipped day, because they sleep by the real time."""
        while True:
            self._day_skipped.clear()
            async with bot.chores():
                await self._day_skipped.wait()

    def _commands(self, member: Member) -> list[Command]:
        return commands_in(self.discord.application.commands, self.members, member.locale)

    def _message(self, member: Member, message_id: str) -> Message:
        for message in self.discord.channels[CHANNEL].messages.values():
            if str(message.id) == message_id and message.visible_to(member.id):
                return message
        raise Refusal("That message is gone.")

    async def _send(self, kind: InteractionType, data: Json, member: Member, tapped: Message | None = None) -> Exchange:
        payload = payloads.interaction(kind, data, member.id, member.place, tapped, member.locale)
        exchange = await self.discord.interact(payload, tapped)
        if not exchange.acknowledged.is_set():
            raise Refusal("The bot did not answer. The terminal may say why.")
        return exchange


@asynccontextmanager
async def open_world(
    zone: ZoneInfo, names: Sequence[str], workers: Sequence[WorkerProcess] = ()
) -> AsyncIterator[World]:
    async with AsyncExitStack() as stack:
        path = Path(stack.enter_context(TemporaryDirectory(prefix="solitaire-demo-"))) / "demo.db"
        clock = SkippingClock(zone)
        await stock(path, clock.local().date())
        discord = await stack.enter_async_context(open_discord(deadline=DEADLINE))
        point_discord_py_at(discord.port)

        listener = stack.enter_context(socket.create_server((HOST, 0)))
        table_url = f"http://{HOST}:{listener.getsockname()[1]}/"
        core = await stack.enter_async_context(open_core(path, zone, clock, table_url, workers))
        world = World(discord, clock, members_named(names), path, core)
        await stack.enter_async_context(serve_table(core, listener))
        bot = await stack.enter_async_context(SolitaireBot(core, upload_seconds=0))
        await bot.login(TOKEN)
        background = await stack.enter_async_context(Background())
        await bot.keep_posts_up()  # This puts the day's post above the welcome.
        world.transcript.written.clear()
        background.start("The bot", bot.connect())
        background.start("The bot's chores", world.keep_up_chores(bot))
        await asyncio.wait_for(world.transcript.written.wait(), DEADLINE)
        yield world
