"""The stand-in as a whole: its parts, the network between them and the bot, and sending an interaction."""

import asyncio
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from stand_in import payloads
from stand_in.application import Application
from stand_in.channels import Channels, Clock, Post
from stand_in.exchanges import Exchange, Exchanges
from stand_in.faults import Fault
from stand_in.gateway import Gateway
from stand_in.guilds import Roles
from stand_in.payloads import Message
from stand_in.redirect import point_discord_py_at
from stand_in.wire import Json, Problem, answer_rejections, error, require, respond

__all__ = ["DEADLINE", "TOKEN", "Discord", "Exchange", "open_discord", "point_discord_py_at"]

TOKEN = "stand-in.not-a-real-token"
DEADLINE = 3


class Discord:
    """What a test can see and set.

    channels[id]            a channel's messages, and what it refuses: see `Channel`
    channels.delete(m)      someone deletes a message
    application             the synced commands and the emoji
    clock.skip(seconds)     ages tokens (15 minutes) and nonces (5)
    gateway.servers         what READY lists, and `gateway.describe` adds one with its roles and channels
    roles.held_by[id]       a member's roles
    faults[route].append()  makes one request go wrong: see `faults`. The routes are answer, follow-up, fetch, edit
                            and delete (by token); post, fetch-post, edit-post and delete-post (by channel); sync,
                            list-emoji, add-emoji and delete-emoji; list-roles, create-role, fetch-member and set-role
    """

    def __init__(self, shards: int, deadline: float) -> None:
        self.gateway, self.application, self.clock = Gateway(shards), Application(), Clock()
        self.channels = Channels(self.clock, self.application.emoji)
        self.roles = Roles(self.gateway)
        self.deadline = deadline
        self.port = 0
        self.token = TOKEN
        self.latency = 0.0  # Each request takes this long, half on the way in and half on the way out.
        self.faults: defaultdict[str, deque[Fault]] = defaultdict(deque)
        self.requests = 0
        self._exchanges = Exchanges(self.clock, self.channels)

    @property
    def posts(self) -> list[Post]:
        return self.channels.posts

    async def interact(self, payload: Json, tapped: Message | None) -> Exchange:
        """Send an interaction, and wait for its acknowledgement or for the deadline.

        To tap from a phone that lags, pass an earlier `message.snapshot()`. If that control has since left the
        message, the exchange comes back `rejected`.
        """
        stored = tapped and (tapped.snapshot_of or tapped)
        exchange = self._exchanges.open(payload, stored, self.deadline)
        if exchange.rejected:
            return exchange
        channel = self.channels[exchange.channel]
        if exchange.user_install:
            channel.bot_is_member = False
        elif "guild_id" in payload:
            self.gateway.servers.add(int(payload["guild_id"]))
        payload = payload | {"app_permissions": str(channel.bot_permissions.value)}
        await self.gateway.announce(int(payload.get("guild_id", 0)), "INTERACTION_CREATE", payload)
        with suppress(TimeoutError):
            async with asyncio.timeout(self.deadline):
                await exchange.acknowledged.wait()
        return exchange

    def web_application(self) -> web.Application:
        app = web.Application(middlewares=[self._network, answer_rejections], client_max_size=10 * 2**20)
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve, name="gateway"),
                web.get("/api/users/@me", self._log_in, name="login"),
                web.get("/api/gateway/bot", self._find_gateway, name="shards"),
                *self.application.routes(),
                *self._exchanges.routes(),
                *self.channels.routes(),
                *self.roles.routes(),
            ]
        )
        return app

    @web.middleware
    async def _network(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if "Origin" in request.headers or request.host != f"127.0.0.1:{self.port}":
            return error(403)  # The request comes from a page in a browser, which must not reach the stand-in.
        self.requests += 1
        try:
            await request.read()
        except ConnectionError:  # The bot was killed as it sent this request.
            return error(400)
        await asyncio.sleep(self.latency / 2)
        waiting = self.faults[request.match_info.route.name or ""]
        response = await (waiting.popleft()(request, handler) if waiting else handler(request))
        await asyncio.sleep(self.latency / 2)
        return response

    async def _log_in(self, request: web.Request) -> web.Response:
        require(request.headers["Authorization"] == f"Bot {self.token}", Problem.UNAUTHORIZED)
        return respond(payloads.BOT_USER)

    async def _find_gateway(self, request: web.Request) -> web.Response:
        url = f"ws://{request.host}/gateway"
        return respond({"url": url, "shards": self.gateway.shards, "session_start_limit": self.gateway.logins})


@asynccontextmanager
async def open_discord(shards: int = 1, deadline: float = DEADLINE) -> AsyncIterator[Discord]:
    discord = Discord(shards, deadline)
    runner = web.AppRunner(discord.web_application(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        discord.port = runner.addresses[0][1]
        yield discord
    finally:
        await runner.cleanup()
