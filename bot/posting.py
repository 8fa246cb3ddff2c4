"""The daily post: the one message that the bot sends unasked, and only where a server wants it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

import aiohttp
import discord

from bot import ui
from bot.actions import action_id
from bot.calendar import day_name
from bot.delivery import NETWORK_ERRORS, Layout
from bot.features.leaderboard import day_line, server_of
from bot.services import Request, Services
from data import deals, posts, standings
from data.gate import Busy
from engine.catalogue import DAILY_GAMES
from engine.errors import Refusal
from engine.scoring import DAY
from render.text import counted

log = logging.getLogger(__name__)

LANES, PAUSE = 5, 0.2  # at most 25 posts a second, half of Discord's global limit
ROUND = 100
WINNERS = 3
UNKNOWN_CHANNEL = 10003


async def choose_channel(request: Request, channel: int | None, off: bool) -> ui.Reply:
    server = server_of(request)
    if not (request.permissions.administrator or request.permissions.manage_guild):
        raise Refusal("That takes the Manage Server permission.")
    if off:
        await posts.turn_off(request.db.write, server)
        return ui.note("The daily post is off.")
    if not channel:
        current = await posts.channel(request.db.read, server)
        state = f"goes to <#{current}>. `off` stops it" if current else "is off. Give a `channel` to turn it on"
        return ui.note(f"The daily post {state}.")

    async def try_it() -> ui.Reply:
        # Only sending shows for certain whether the bot may send.
        today = await request.calendar.today()
        hello = ui.note(
            f"🌸 The daily solitaire will be posted here, next {request.calendar.countdown(today)}.", *_play_buttons()
        )
        try:
            await request.client.get_partial_messageable(channel).send(view=Layout(hello.parts))
        except (discord.Forbidden, discord.NotFound):
            raise Refusal(
                f"I cannot post in <#{channel}>, so nothing has changed. I must be a member of this server, with "
                "View Channel and Send Messages there."
            ) from None
        await posts.turn_on(request.db.write, server, channel, today)
        return ui.note(f"The daily post goes to <#{channel}> from now on.")

    return ui.waiting(f"Checking that I can post in <#{channel}>…", try_it)


async def send_due_posts(client: discord.Client, services: Services) -> None:
    today = await services.calendar.today()

    async def lane(servers: Iterator[int]) -> bool:
        for server in servers:
            with suppress(Busy):  # players come first, and the post stays due
                if not await _post(client, services, server, today):
                    return False
            await asyncio.sleep(PAUSE)
        return True

    # In short rounds, so that a post that a crash left in doubt is tried again while Discord remembers its nonce.
    while due := await posts.due(services.db.report, today, services.calendar.now()):
        servers = iter(due[:ROUND])
        async with asyncio.TaskGroup() as group:
            lanes = [group.create_task(lane(servers)) for _ in range(LANES)]
        if not all(lane.result() for lane in lanes):
            return  # Discord is in trouble, and the rest can wait


async def _post(client: discord.Client, services: Services, server: int, today: date) -> bool:
    write, message = services.db.write, await compose(services, server, today)
    if not (channel := await posts.claim(write, server, today, services.calendar.now())):
        return True
    try:
        nonce = f"{server:x}-{today.toordinal():x}"
        await client.get_partial_messageable(channel).send(view=Layout(message.parts), nonce=nonce)
    except aiohttp.ClientConnectorError as error:
        log.warning("Cannot reach Discord for the daily post: %s", error)
        await posts.release(write, server)
        return False
    except NETWORK_ERRORS as error:
        log.warning("The daily post for server %s failed: %s", server, error)
        if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
            return False
        if error.code == UNKNOWN_CHANNEL:
            await posts.turn_off(write, server, only_channel=channel)
    await posts.settle(write, server)
    return True


async def compose(services: Services, server: int, today: date) -> ui.Reply:
    sql, yesterday = services.db.report, today - DAY
    lines = [f"### 🌸 Daily solitaire · {day_name(today)}"]
    for rules in DAILY_GAMES:
        table = await standings.for_day(sql, server, rules.id, yesterday)
        if table.rows and (daily := await deals.daily(sql, rules.id, yesterday)):
            lines.append(f"**Yesterday's {rules.name}** · par {daily.rating.par} · {counted(table.players, 'win')}")
            lines += [day_line(row) for row in table.rows if row["place"] <= WINNERS]
    streak = await standings.server_streak(sql, server, yesterday)
    lines.append(f"🔥 Server streak: {counted(streak, 'day')}" if streak else "Win one today to start a server streak.")
    lines.append(f"-# One attempt at each, in private. Closes {services.calendar.countdown(today)}.")
    return ui.note("\n".join(lines), *_play_buttons())


def _play_buttons() -> list[ui.Component]:
    buttons = [ui.button(f"Play {rules.name}", action_id("daily", rules.id), ui.PRIMARY) for rules in DAILY_GAMES]
    return [*buttons, ui.button("Leaderboard", action_id("top", DAILY_GAMES[0].id))]
