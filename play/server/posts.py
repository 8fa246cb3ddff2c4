"""The daily post: who may turn it on, sending each server's once, and keeping it true."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

from data import posts
from data.database import Sql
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

LANES, PAUSE = 5, 0.2  # These allow 25 posts a second, which is half of Discord's global limit.
LANE_PATIENCE = 3  # After this many seconds a lane goes on, and leaves a slow post to finish by itself.
ROUND = 100  # After this many posts, the most urgent are chosen again.
MOST_AT_ONCE = 3  # Discord allows a channel only this many edits of old messages in a few seconds.
EDIT_SECONDS = 60  # A post is edited at most once in this time.
HOURS = range(24)


class Sent(NamedTuple):
    message: int
    pictured: bool


class Publisher(Protocol):
    """Discord's channels. Each request may raise Delayed or Refused, and raises Gone for what has been deleted."""

    async def show(self, post: Post, content: Digest) -> Sent:
        """Edit the post's message, or send one if it has none."""

    async def look_for(self, channel: int, message: int) -> None: ...

    async def delete(self, channel: int, message: int) -> None: ...


async def turn_off(manager: Player) -> None:
    """Send no more posts. Those already sent are still kept true."""
    await posts.turn_off(manager.db.write, manager.require_managed_server())


async def set_time(manager: Player, hour: int | None, zone: str | None) -> None:
    server, today = manager.require_managed_server(), await manager.core.calendar.today()
    _check_hour(hour)
    async with manager.db.transaction() as sql:
        await _set_time(manager.core, sql, server, today, hour, read_zone(zone) if zone else None)


async def _set_time(core: Core, sql: Sql, server: int, today: date, hour: int | None, zone: str | None) -> None:
    if not (settings := await posts.set_time(sql, server, hour, zone)):
        raise Refusal(tr("The daily post is off. Choose its channel first, to turn it on."))
    if not core.calendar.has_come(today, settings.hour, settings.zone):
        await posts.owe_pings(sql, server, today)


def turn_on(manager: Player, publisher: Publisher, channel: int, hour: int | None, zone: str | None) -> Slow[None]:
    """Put today's post in the channel now, since only trying shows whether the bot may. A failure changes nothing."""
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
                await _set_time(core, sql, server, today, hour, known_zone)
            if earlier.message and earlier.channel != channel:
                with suppress(Failure):
                    await publisher.delete(earlier.channel, earlier.message)

    return Slow(work)


async def _put_in(core: Core, publisher: Publisher, post: Post, channel: int) -> Post:
    """Keep the post's message if it is in that channel. A new one pings only if the post failed at its hour."""
    if post.message and post.channel == channel:
        with suppress(Gone):
            return await _show(core, publisher, replace(post, pictured=True), await digest.gather(core, post))
    posted_at = 0 if post.pings == "sent" else post.posted_at
    post = replace(post, channel=channel, message=None, pictured=True, posted_at=posted_at)
    return await _show(core, publisher, post, await digest.gather(core, post))


async def notice_deletion(core: Core, publisher: Publisher, server: int) -> None:
    """Ask Discord whether today's post is still there, because no event tells the bot that it was deleted."""
    post = await posts.latest(core.db.read, server)
    if post and post.message and post.day == await core.calendar.today():
        with suppress(Failure):
            try:
                await publisher.look_for(post.channel, post.message)
            except Gone as gone:
                await posts.note_deleted(core.db.write, post, gone.code)


def _check_hour(hour: int | None) -> None:
    if hour is not None and hour not in HOURS:
        raise Refusal(tr("The hour is a number from 0, for midnight, to 23."))


async def keep_up(core: Core, publisher: Publisher) -> None:
    """Try once to send or edit each post that is due. A server that has many waits for the next call."""
    calendar, tried = core.calendar, defaultdict[int, set[date]](set)
    while True:
        today = await calendar.today()
        await posts.plan(core.db, today, partial(calendar.has_come, today), core.servers)
        one_for_each_server: dict[int, date] = {}
        for server, day in await posts.due(core.db.report, today, calendar.now()):
            if day not in tried[server] and len(tried[server]) < MOST_AT_ONCE and not core.post_locks[server].locked():
                one_for_each_server.setdefault(server, day)
        if not one_for_each_server:
            return
        queue = islice(one_for_each_server.items(), ROUND)
        await asyncio.gather(*(_lane(core, publisher, queue, tried) for _ in range(LANES)))


async def _lane(
    core: Core, publisher: Publisher, queue: Iterator[tuple[int, date]], tried: dict[int, set[date]]
) -> None:
    for server, day in queue:
        tried[server].add(day)
        task = core.background.start("A daily post", _update(core, publisher, server, day))
        try:
            await asyncio.wait([task], timeout=LANE_PATIENCE)
        except asyncio.CancelledError:
            task.cancel()
            raise
        await asyncio.sleep(PAUSE)


async def _update(core: Core, publisher: Publisher, server: int, day: date) -> None:
    async with core.post_locks[server]:
        with suppress(Busy):  # Players come first, and the post stays due.
            today = await core.calendar.today()
            post = await posts.find_if_due(core.db.read, server, day, today, core.calendar.now())
            if post and (post.message or core.serves(server)):  # A name must leave old posts in any server.
                await (_edit if post.message else _send)(core, publisher, post)
                await posts.retire_old(core.db.write, server)


async def _send(core: Core, publisher: Publisher, post: Post) -> None:
    await reminders.end_idle(core, post.server)
    now = core.calendar.now()
    post = replace(post, posted_at=now)
    content = await digest.gather(core, post)
    await posts.save(core.db.write, replace(post, tried_at=now, claimed_at=post.claimed_at or now))
    try:
        post = await _show(core, publisher, post, content)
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
    now = core.calendar.now()
    are_pings_due = post.pings == "due" and core.serves(post.server) and post.day == await core.calendar.today()
    wanted = replace(post, posted_at=now) if are_pings_due else post
    content = await digest.gather(core, wanted)
    if content.fingerprint == post.shown:
        await posts.save(core.db.write, replace(wanted, drawn=post.changes))
        return
    post = replace(post, tried_at=now, shown=None)
    await posts.save(core.db.write, post)  # This comes first, so that no crash brings two edits in a minute.
    try:
        if are_pings_due and (content.reminded or content.role):
            await _send_again(core, publisher, post)
            return
        post = await _show(core, publisher, wanted, content)
    except Delayed as delay:
        post = _failed(post, delay, now, pause=max(EDIT_SECONDS, delay.retry_after))
    except Gone as gone:
        post = _failed(replace(post, message=None), gone, now, pause=None)
    except Refused as refusal:  # The pause grows, because Discord bans an address that is refused too often.
        post = _failed(post, refusal, now, pause=2 * (post.pause or EDIT_SECONDS))
    await posts.save(core.db.write, post)


async def _send_again(core: Core, publisher: Publisher, post: Post) -> None:
    """Replace a post that went out before its hour, because an edit would ping nobody."""
    assert post.message
    with suppress(Gone):
        await publisher.delete(post.channel, post.message)
    await _send(core, publisher, replace(post, message=None, tried_at=0))


async def _show(core: Core, publisher: Publisher, post: Post, content: Digest) -> Post:
    """Send or edit the post's message, and return the post as it then is."""
    await posts.note_names(core.db.write, post, content.players)
    sent = await publisher.show(post, content)
    shown = replace(post, message=sent.message, pictured=sent.pictured, closed=content.is_closed)
    # Discord answers a repeated send with the first message, which may say something older.
    if post.message or not post.tried_at:
        shown = replace(shown, shown=content.fingerprint, drawn=post.changes)
    else:
        shown = replace(shown, shown=None, drawn=post.changes - 1)
    sends = post.sends if post.message else post.sends + 1
    return replace(shown, sends=sends, tried_at=core.calendar.now(), pause=EDIT_SECONDS, claimed_at=None, problem=None)


def _failed(post: Post, problem: Failure, now: float, *, pause: float | None) -> Post:
    log.warning("The daily post for server %s failed: %s", post.server, problem)
    return replace(post, tried_at=now, pause=pause, claimed_at=None, problem=problem.code)
