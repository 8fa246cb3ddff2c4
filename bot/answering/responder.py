"""Takes an interaction to its answer, and to any answer that comes later, whatever goes wrong on the way."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import pairwise
from time import monotonic
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache

from bot.answering.boards import Boards
from bot.answering.delivery import Delivery
from bot.answering.edits import EditQueues
from bot.answering.exchange import ANSWER_SECONDS, NETWORK_ERRORS, Exchange, Message, lighten
from bot.answering.view import PartsView
from bot.locales import reported_language
from bot.names import is_visible
from bot.reply import Ignored, Later, Reply, explain, note
from engine.errors import Refusal
from language import Language, Phrase, language_for, per_language, speak, speaking
from play import admission, languages
from play.core import Core
from play.player import Player
from play.server import public_channels
from play.server.names import note_name
from play.signals import Signal
from plumbing.limiter import BUSY, Busy, Limiter

log = logging.getLogger(__name__)

Handler = Callable[[Player], Awaitable[Reply]]

AT_ONCE = 32  # This many handlers run at once.
MOST_QUEUED = 400  # One core plays about this many taps within QUEUE_PATIENCE, so a longer queue would wait in vain.
MOST_IN_HAND = 1500  # Each interaction that is being answered may need a socket.
QUEUE_PATIENCE = 0.8 * ANSWER_SECONDS  # After this wait there is still time to say "busy" in one request.
EDIT_PATIENCE = 0.4 * ANSWER_SECONDS  # An answer waits this long for an earlier edit, and still has time to upload.
WARNING_SECONDS = 60
OVERLOADED = "the machine was too busy"
RESTARTING = Phrase("I am restarting. Your game is safe: try again in a moment.")
KEPT_PRIVATE = Phrase("Only you can see that: Discord would not let me post it in this channel.")


class ChatPlayer(Player):
    """This player is acting in chat, where the answer to each tap shows what it changed."""


class Shown(NamedTuple):
    """Records that a reply has reached a message."""

    reply: Reply
    exchange: Exchange
    message: Message
    state: int  # A message's states are numbered, and a new message's is 0.


class Responder:
    def __init__(self, core: Core, channels: public_channels.Channels) -> None:
        self.boards, self.edits = Boards(), EditQueues()
        self.shown: Signal[Shown] = Signal()
        self._core, self._channels, self._delivery = core, channels, Delivery()
        self._limiter = Limiter(AT_ONCE, patience=QUEUE_PATIENCE, queue=MOST_QUEUED)
        self._answering: set[asyncio.Task[Any]] = set()
        self._completing: set[asyncio.Task[Any]] = set()
        self._stopped: asyncio.Future[Any] = asyncio.Future()
        self._next_warning = monotonic()
        self._chosen_languages: LRUCache[int, Language] = LRUCache(5000)  # These are by player.

    async def greet(self, interaction: discord.Interaction) -> Player:
        """Returns the player who is asking. The current task speaks their language from now on."""
        user, may, server = interaction.user, interaction.permissions, interaction.guild_id
        parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
        may_write = may.send_messages_in_threads if parent else may.send_messages
        may_manage = may.administrator or may.manage_guild
        player: Player = ChatPlayer(
            self._core,
            user.id,
            user.display_name if is_visible(user.display_name) else user.name,
            server,
            interaction.channel_id,
            in_private=bool(interaction.message and interaction.message.flags.ephemeral),
            is_alone=interaction.context.dm_channel,
            may_post=not server or may.administrator or may_write,
            may_moderate=may_manage or may.moderate_members,
            may_manage=may_manage,
            may_organise=may_manage or may.manage_events,
            may_ping_any=may.administrator or may.mention_everyone,
            discord_language=language_for(interaction.locale.value),
            server_language=reported_language(interaction.guild, interaction.guild_locale),
        )
        with suppress(sqlite3.Error):  # The handler will meet the same error, and explain it.
            player = await public_channels.applied_to(await languages.with_choices(player), parent, self._channels)
        if player.chosen_language or user.id in self._chosen_languages:
            self._chosen_languages[user.id] = player.language
        speak(player.language)
        return player

    async def answer(
        self, interaction: discord.Interaction, handler: Handler, *, in_order: bool = True, erases: bool = False
    ) -> None:
        """If `in_order`, a tap is worked out only after the earlier taps on its message.

        A handler that `erases` the player's data is also run where the bot does not play.
        """
        if len(self._answering) >= MOST_IN_HAND:
            self._core.traffic.note_tap(None, OVERLOADED)
            return  # Even "busy" would come too late, and would make every other answer late too.
        if self._limiter.is_full:
            await self._turn_away(interaction)
            return
        player = await self.greet(interaction)
        exchange = Exchange(interaction)
        with _listed_in(self._answering):
            try:
                reply, answer = await self._answer(exchange, player, partial(_if_admitted, handler, erases), in_order)
            except Ignored:
                return
            finally:
                await exchange.close()
                self._core.traffic.note_tap(*exchange.outcome())
            shown = [answer]
            for before, another in pairwise([reply, *reply.also]):
                if before.unless_public and not shown[-1]:
                    break  # The rest belong to a message that the channel never saw.
                shown.append(await self._send(exchange, another))
        if unfinished := [self._complete(one) for one in shown if one and one.reply.later]:
            with _listed_in(self._completing):
                await asyncio.gather(*unfinished)

    async def put(self, exchange: Exchange, target: Message, reply: Reply) -> None:
        """Changes a message that the player is waiting at, or sends another if they have dismissed it."""
        with _listed_in(self._completing):
            await self._complete(await self._replace(exchange, target, reply) or await self._send(exchange, reply))

    async def finish(self, seconds: float) -> None:
        """Refuses new work, lets the answers in flight go out, and tells whoever is waiting for the solver."""
        self._stopped.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while unfinished := self._answering | self._completing:
                    await asyncio.wait(unfinished)

    async def _turn_away(self, interaction: discord.Interaction) -> None:
        """Says "busy" at once. It reads and builds nothing, because its time is taken from the taps that are played."""
        self._warn_of_overload()
        lighten(interaction)
        speak(self._chosen_languages.get(interaction.user.id) or language_for(interaction.locale.value))
        began_at, seconds = monotonic(), None
        with _listed_in(self._answering), suppress(*NETWORK_ERRORS):
            await interaction.response.send_message(view=_busy_view(), ephemeral=True)
            seconds = monotonic() - began_at
        self._core.traffic.note_tap(seconds, OVERLOADED)

    def _warn_of_overload(self) -> None:
        if monotonic() >= self._next_warning:
            self._next_warning = monotonic() + WARNING_SECONDS
            log.warning("More taps arrive than this machine can play. Some players are told that I am busy.")

    async def _answer(
        self, exchange: Exchange, player: Player, handler: Handler, in_order: bool
    ) -> tuple[Reply, Shown | None]:
        source = exchange.tapped()
        async with self.edits.of(source.id).taps if source and in_order else nullcontext():
            reply = await self._handle(exchange, player, handler)
        # Nothing private ever takes the place of a message that others can see.
        if reply.replace and source and (source.private or not reply.private):
            return reply, await self._replace(exchange, source, reply)
        return reply, await self._send(exchange, reply)

    async def _handle(self, exchange: Exchange, player: Player, handler: Handler) -> Reply:
        if self._stopped.done():
            return note(RESTARTING())
        try:
            async with self._limiter:
                self._core.eraser.check_is_done_with(player.id)
                return await handler(player)
        except Ignored:
            raise
        except Exception as error:
            if isinstance(error, Busy):
                self._warn_of_overload()
                exchange.handler_failure = OVERLOADED
            elif not isinstance(error, Refusal):
                exchange.handler_failure = "of errors that the bot's log shows"
            return note(explain(error))

    async def _send(self, exchange: Exchange, reply: Reply) -> Shown | None:
        message = await self._delivery.deliver(exchange, reply)
        if message and exchange.tapped():
            self.boards.note_sent_by_button(message)
        if not reply.unless_public or (message and not message.private):
            return await self._note_new(exchange, message, reply)
        await reply.unless_public()
        if message:
            await self._delivery.deliver(exchange, note(KEPT_PRIVATE()))
        return None

    async def _replace(self, exchange: Exchange, target: Message, reply: Reply) -> Shown | None:
        """Puts the reply in the target. Returns None if it was lost, or if a newer state came first."""
        landed: Message | None = None

        async def write() -> None:
            nonlocal landed
            landed = await self._delivery.deliver(exchange, reply, target)
            if landed is not target:
                self.boards.note_lost(reply)

        self.boards.note_coming(reply, target)
        state = await self.edits.of(target.id).show(write, EDIT_PATIENCE)
        if landed is not target:
            if landed:
                self.boards.note_moved(target, landed)
            return await self._note_new(exchange, landed, reply)
        self.shown.announce(shown := Shown(reply, exchange, target, state))
        return shown

    async def _note_new(self, exchange: Exchange, message: Message | None, reply: Reply) -> Shown | None:
        if not message:
            return None
        self.shown.announce(shown := Shown(reply, exchange, message, 0))
        await self.boards.note_new(reply, message)
        return shown

    async def _complete(self, shown: Shown | None) -> None:
        """Puts the result of slow work in the reply's place, unless something newer is there first."""
        while shown and (later := shown.reply.later):
            edits = self.edits.of(shown.message.id)
            if edits.state != shown.state:
                return
            with speaking(shown.reply.language):
                result = await self._result_of(later, edits.outdated)
            if not result or edits.state != shown.state:
                return
            shown = await self._replace(shown.exchange, shown.message, result)

    async def _result_of(self, later: Later, outdated: asyncio.Future[Any]) -> Reply | None:
        work = asyncio.ensure_future(later.work())
        try:
            await asyncio.wait([work, outdated, self._stopped], return_when=asyncio.FIRST_COMPLETED)
            if work.done() and not work.cancelled():
                return work.result()
            why_not = RESTARTING()
        except Exception as error:
            why_not = explain(error)
        finally:
            work.cancel()
        return later.instead(why_not) if later.instead and not outdated.done() else None


async def _if_admitted(handler: Handler, erases: bool, player: Player) -> Reply:
    if erases:
        await admission.check_may_erase(player)
    else:
        admission.check(player)
        await note_name(player)
    return await handler(player)


@per_language()
def _busy_view() -> PartsView:
    return PartsView(note(BUSY()).parts)


@contextmanager
def _listed_in(tasks: set[asyncio.Task[Any]]) -> Iterator[None]:
    task = asyncio.current_task()
    assert task
    tasks.add(task)
    try:
        yield
    finally:
        tasks.discard(task)
