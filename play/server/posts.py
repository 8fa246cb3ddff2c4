"""The daily post: who may turn it on, sending each server's once, and keeping it true."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

from data import posts
from data.posts import MOST_REFUSALS as MOST_REFUSALS
from data.posts import Post as Post
from engine.errors import Refusal
from language import tr
from play import languages
from play.answers import Slow
from play.core import Core
from play.player import Player
from play.server import digest, reminders
from play.server.digest import Digest
from play.server.troubles import Delayed, Failure, Gone, Refused
from play.server.zones import read_zone
from plumbing.limiter import Busy

log = logging.getLogger(__name__)

LANES, PAUSE = 5, 0.2  # at most 25 posts a second, half of Discord's global limit
LANE_PATIENCE = 3  # seconds, after which a lane goes on and leaves a slow post to finish by itself
ROUND = 100  # posts, after which the most urgent are chosen again
EDIT_SECONDS = 60  # between two edits of a post
HOURS = range(24)


class Sent(NamedTuple):
    message: int
    pictured: bool


class Publisher(Protocol):
    """Both may raise Delayed or Refused."""

    async def show(self, post: Post, told: Digest) -> Sent:
        """Edit its message, or send one if it has none."""

    async def delete(self, channel: int, message: int) -> None: ...


async def turn_off(manager: Player) -> None:
    """Those already sent are still kept true."""
    await posts.turn_off(manager.db.write, manager.require_managed_server())


async def set_time(manager: Player, hour: int | None, zone: str | None) -> None:
    server = manager.require_managed_server()
    _check_hour(hour)
    if not await posts.set_time(manager.db.write, server, hour, read_zone(zone) if zone else None):
        raise Refusal(tr("The daily post is off. Give a `channel` too, to turn it on."))


def turn_on(manager: Player, publisher: Publisher, channel: int, hour: int | None, zone: str | None) -> Slow[None]:
    """Only trying shows for certain whether the bot may post, so today's is put there now, or else nothing changes."""
    core, server = manager.core, manager.require_managed_server()
    _check_hour(hour)
    known_zone = read_zone(zone) if zone else None

    async def work() -> None:
        await languages.begin_with_managers(manager)
        async with core.post_locks[server]:
            today = await core.calendar.today()
            earlier = await posts.latest(core.db.read, server)
            if not earlier or earlier.day != today:
                earlier = Post(server, today, channel)
            post = await _put_in(core, publisher, earlier, channel)
            async with core.db.transaction() as sql:
                await posts.turn_on(sql, server, channel, today)
                await posts.save(sql, post)
                await posts.set_time(sql, server, hour, known_zone)
            if earlier.message and earlier.channel != channel:
                with suppress(Delayed, Refused):
                    await publisher.delete(earlier.channel, earlier.message)

    return Slow(work)


async def _put_in(core: Core, publisher: Publisher, post: Post, channel: int) -> Post:
    """Keep its message if that is there. A new one reminds nobody."""
    if post.message and post.channel == channel:
        with suppress(Gone):
            return await _show(core, publisher, replace(post, pictured=True), await digest.gather(core, post))
    post = replace(post, channel=channel, message=None, pictured=True, posted_at=0)
    return await _show(core, publisher, post, await digest.gather(core, post))


def _check_hour(hour: int | None) -> None:
    if hour is not None and hour not in HOURS:
        raise Refusal(tr("The hour is a number from 0, for midnight, to 23."))


async def keep_up(core: Core, publisher: Publisher) -> None:
    """Try each post that is due to be sent or edited, once."""
    calendar, tried = core.calendar, set[tuple[int, date]]()
    while True:
        today = await calendar.today()
        await posts.plan(core.db, today, partial(calendar.has_come, today))
        one_for_each_server: dict[int, date] = {}
        for server, day in await posts.due(core.db.report, today, calendar.now()):
            if (server, day) not in tried and not core.post_locks[server].locked():
                one_for_each_server.setdefault(server, day)
        if not one_for_each_server:
            return
        chosen = list(islice(one_for_each_server.items(), ROUND))
        tried.update(chosen)
        queue = iter(chosen)
        await asyncio.gather(*(_lane(core, publisher, queue) for _ in range(LANES)))


async def _lane(core: Core, publisher: Publisher, queue: Iterator[tuple[int, date]]) -> None:
    for server, day in queue:
        task = core.background.start("A daily post", _update(core, publisher, server, day))
        try:
            await asyncio.wait([task], timeout=LANE_PATIENCE)
        except asyncio.CancelledError:
            task.cancel()
            raise
        await asyncio.sleep(PAUSE)


async def _update(core: Core, publisher: Publisher, server: int, day: date) -> None:
    async with core.post_locks[server]:
        with suppress(Busy):  # players come first, and it stays due
            today = await core.calendar.today()
            if post := await posts.find_if_due(core.db.read, server, day, today, core.calendar.now()):
                await (_edit if post.message else _send)(core, publisher, post)


async def _send(core: Core, publisher: Publisher, post: Post) -> None:
    await reminders.end_idle(core, post.server)
    now = core.calendar.now()
    post = replace(post, posted_at=now)
    told = await digest.gather(core, post)
    await posts.save(core.db.write, replace(post, tried_at=now, claimed_at=post.claimed_at or now))
    try:
        post = await _show(core, publisher, post, told)
    except Delayed as delay:
        await posts.save(core.db.write, _failed(post, delay, now, pause=max(posts.RETRY_AFTER, delay.retry_after)))
    except Refused as refusal:
        async with core.db.transaction() as sql:
            await posts.save(sql, _failed(post, refusal, now, pause=None))
            await posts.add_refusals(sql, post.server, MOST_REFUSALS if isinstance(refusal, Gone) else 1)
    else:
        async with core.db.transaction() as sql:
            await posts.save(sql, post)
            await posts.clear_refusals(sql, post.server)


async def _edit(core: Core, publisher: Publisher, post: Post) -> None:
    told = await digest.gather(core, post)
    if told.fingerprint == post.shown:
        await posts.save(core.db.write, replace(post, drawn=post.changes))
        return
    now = core.calendar.now()
    post = replace(post, tried_at=now, shown=None)
    await posts.save(core.db.write, post)  # first, so that no crash brings two edits in a minute
    try:
        post = await _show(core, publisher, post, told)
    except Delayed as delay:
        post = _failed(post, delay, now, pause=max(EDIT_SECONDS, delay.retry_after))
    except Gone as gone:
        post = _failed(replace(post, message=None), gone, now, pause=None)
    except Refused as refusal:  # ever more rarely, since Discord bans an address that is refused too often
        post = _failed(post, refusal, now, pause=2 * (post.pause or EDIT_SECONDS))
    await posts.save(core.db.write, post)


async def _show(core: Core, publisher: Publisher, post: Post, told: Digest) -> Post:
    """Returns the post as it then is."""
    sent = await publisher.show(post, told)
    shown = replace(post, message=sent.message, pictured=sent.pictured, closed=told.is_closed)
    # Discord answers a repeated send with the first message, which may say something older.
    if post.message or not post.tried_at:
        shown = replace(shown, shown=told.fingerprint, drawn=post.changes)
    else:
        shown = replace(shown, shown=None, drawn=post.changes - 1)
    sends = post.sends if post.message else post.sends + 1
    return replace(shown, sends=sends, tried_at=core.calendar.now(), pause=EDIT_SECONDS, claimed_at=None, problem=None)


def _failed(post: Post, problem: Failure, now: float, *, pause: float | None) -> Post:
    log.warning("The daily post for server %s failed: %s", post.server, problem)
    return replace(post, tried_at=now, pause=pause, claimed_at=None, problem=problem.code)
