"""The daily post: who may turn it on, sending each server's once, and keeping it up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Protocol

from data import posts, standings
from data.posts import MOST_REFUSALS as MOST_REFUSALS
from data.posts import Post as Post
from data.posts import Sent as Sent
from engine.days import monday_of
from engine.errors import Refusal
from play.answers import Slow
from play.core import Core
from play.player import Player
from play.server import digest, reminders
from play.server.digest import Digest
from plumbing.limiter import Busy

log = logging.getLogger(__name__)

LANES, PAUSE = 5, 0.2  # at most 25 requests a second, half of Discord's global limit
ROUND = 100
HOURS = range(24)


class Delayed(Exception):
    """A request failed for a reason that should pass, given in words for the server's managers."""


class Refused(Exception):
    """A request would fail again today, or `for_good`."""

    def __init__(self, reason: str, *, for_good: bool = False) -> None:
        super().__init__(reason)
        self.for_good = for_good


class Publisher(Protocol):
    """Both may raise Delayed or Refused."""

    async def send(self, channel: int, told: Digest) -> Sent: ...

    async def edit(self, channel: int, sent: Sent, told: Digest) -> Sent: ...


@dataclass(frozen=True)
class Status:
    post: Post | None
    players_this_week: int


async def status(manager: Player) -> Status:
    server, today = _managed_server(manager), await manager.core.calendar.today()
    players = await standings.players_between(manager.db.report, server, monday_of(today), today)
    return Status(await posts.find(manager.db.read, server), players)


async def turn_off(manager: Player) -> None:
    await posts.turn_off(manager.db.write, _managed_server(manager))


async def set_hour(manager: Player, hour: int) -> None:
    if not await posts.set_hour(manager.db.write, _managed_server(manager), _checked(hour)):
        raise Refusal("The daily post is off. Give a `channel` too, to turn it on.")


def turn_on(manager: Player, publisher: Publisher, channel: int, hour: int | None) -> Slow[None]:
    """Only sending shows for certain whether the bot may send, so today's goes out now, or else nothing changes."""
    core, server, hour = manager.core, _managed_server(manager), None if hour is None else _checked(hour)

    async def work() -> None:
        today, now = await core.calendar.today(), core.calendar.now()
        told = await digest.gather(core, server, today, posted_at=0)  # which reminds nobody
        sent = await publisher.send(channel, told)
        async with core.db.transaction() as sql:
            await posts.turn_on(sql, server, channel, today, hour)
            await posts.note_sent(sql, server, channel, sent, told.fingerprint, now=now, posted_at=0)

    return Slow(work)


def _managed_server(player: Player) -> int:
    server = player.require_server()
    if not player.may_manage:
        raise Refusal("That takes the Manage Server permission.")
    return server


def _checked(hour: int) -> int:
    if hour not in HOURS:
        raise Refusal("The hour is a number from 0, for midnight, to 23.")
    return hour


async def keep_up(core: Core, publisher: Publisher) -> None:
    """Send the posts that are due, and then edit those that are behind."""
    calendar, sql = core.calendar, core.db.report
    today, edited = await calendar.today(), set[int]()
    # In short rounds, so that a new day's posts come first, and one that a crash left in doubt is tried again in time.
    while today == await calendar.today():
        if due := await posts.due(sql, today, calendar.hour_of(today), calendar.now()):
            work = partial(_send, core, publisher, today)
        elif due := [server for server in await posts.behind(sql, calendar.now()) if server not in edited]:
            work = partial(_edit, core, publisher)
            edited.update(due[:ROUND])
        if not due or not await _in_lanes(iter(due[:ROUND]), work):
            return  # if the other end is in trouble, the rest can wait


async def _in_lanes(servers: Iterator[int], work: Callable[[int], Awaitable[None]]) -> bool:
    async def lane() -> bool:
        for server in servers:
            try:
                with suppress(Busy):  # players come first, and it stays due
                    await work(server)
            except Delayed as delay:
                log.warning("The daily post for server %s failed, and will be tried again: %s", server, delay)
                return False
            await asyncio.sleep(PAUSE)
        return True

    async with asyncio.TaskGroup() as group:
        lanes = [group.create_task(lane()) for _ in range(LANES)]
    return all(lane.result() for lane in lanes)


async def _send(core: Core, publisher: Publisher, today: date, server: int) -> None:
    await reminders.end_idle(core, server)
    write, now = core.db.write, core.calendar.now()
    told = await digest.gather(core, server, today, posted_at=now)
    if not (channel := await posts.claim(write, server, today, core.calendar.hour_of(today), now)):
        return
    try:
        sent = await publisher.send(channel, told)
    except Delayed as delay:
        await posts.note_delayed(write, server, channel, str(delay))
        raise
    except Refused as refusal:
        log.warning("The daily post for server %s failed: %s", server, refusal)
        await posts.note_refused(write, server, channel, str(refusal), for_good=refusal.for_good)
    else:
        await posts.note_sent(write, server, channel, sent, told.fingerprint, now=core.calendar.now(), posted_at=now)


async def _edit(core: Core, publisher: Publisher, server: int) -> None:
    write, post = core.db.write, await posts.find(core.db.read, server)
    if not (post and (sent := post.sent)):
        return
    told = await digest.gather(core, server, post.day, post.posted_at)
    if told.fingerprint != post.shown:
        await posts.note_editing(write, server, core.calendar.now())  # first, so that no crash brings two in a minute
        try:
            sent = await publisher.edit(post.channel, sent, told)
        except Refused as refusal:
            log.info("The daily post for server %s can no longer be edited: %s", server, refusal)
            await posts.note_lost(write, server, sent)
            return
    await posts.note_shown(write, server, sent, told.fingerprint, post.changes)
