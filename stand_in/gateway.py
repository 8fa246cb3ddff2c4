"""The gateway. Its sessions are sharded and compressed as Discord's are, and can be dropped and resumed."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import web

from stand_in.payloads import APPLICATION_INFO, BOT_USER, Json, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class _Socket(web.WebSocketResponse):
    def __init__(self, request: web.Request) -> None:
        super().__init__(compress=False)
        self.transport = request.transport
        self._stream = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None

    async def send(self, frame: Json) -> None:
        data = orjson.dumps(frame)
        with suppress(ConnectionError):  # The bot may have been killed.
            if self._stream:
                await self.send_bytes(self._stream.compress(data) + self._stream.flush(zlib.Z_SYNC_FLUSH))
            else:
                await self.send_str(data.decode())


@dataclass
class _Session:
    shard: int
    socket: _Socket | None
    sequence: int = 0
    missed: list[tuple[str, Json]] = field(default_factory=list)

    async def dispatch(self, event: str, data: Json) -> None:
        if self.socket is None:
            self.missed.append((event, data))
        else:
            self.sequence += 1
            await self.socket.send({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})


class Gateway:
    def __init__(self, shards: int) -> None:
        self.shards = shards
        self.identified = 0  # This many sessions have begun that no test has waited for yet.
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        self.keeps_sessions = True  # If not, each session is declared invalid as soon as it has begun.
        self.servers: set[int] = set()  # These servers have the bot.
        self.described: dict[int, Json] = {}  # A server that is not described here is in an outage.
        self._sessions: dict[str, _Session] = {}

    async def announce(self, server: int, event: str, data: Json) -> None:
        """Send an event to every session of the server's shard, so that two processes with one token both hear it."""
        for session in list(self._sessions.values()):
            if session.shard == self._shard_of(server):
                await session.dispatch(event, data)

    def describe(self, server: Json) -> None:
        """Add a server, which the next session will hear of in a GUILD_CREATE."""
        self.servers.add(int(server["id"]))
        self.described[int(server["id"])] = server

    def drop(self) -> None:
        """Cut every connection. Events wait for the bot to resume."""
        for session in self._sessions.values():
            if session.socket is not None and session.socket.transport:
                session.socket.transport.abort()
            session.socket = None

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = _Socket(request)
        await socket.prepare(request)
        await socket.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for message in socket:
                frame: Json = message.json() if message.type is web.WSMsgType.TEXT else {"op": None}
                if frame["op"] == HEARTBEAT:
                    await socket.send({"op": HEARTBEAT_ACK})
                elif frame["op"] == IDENTIFY:
                    await self._identify(socket, frame["d"].get("shard", [0, 1]), f"ws://{request.host}/gateway")
                elif frame["op"] == RESUME:
                    await self._resume(socket, self._sessions[frame["d"]["session_id"]])
        finally:
            self._sessions = {key: kept for key, kept in self._sessions.items() if kept.socket is not socket}
        return socket

    def _shard_of(self, server: int) -> int:
        return (server >> 22) % self.shards

    async def _identify(self, socket: _Socket, shard: list[int], url: str) -> None:
        key = str(snowflake())
        self.logins["remaining"] -= 1
        session = self._sessions[key] = _Session(shard[0], socket)
        servers = [{"id": str(id), "unavailable": True} for id in self.servers if self._shard_of(id) == shard[0]]
        ready = {"v": 10, "user": BOT_USER, "application": APPLICATION_INFO, "guilds": servers, "shard": shard}
        await session.dispatch("READY", ready | {"session_id": key, "resume_gateway_url": url})
        for server, description in self.described.items():
            if self._shard_of(server) == shard[0]:
                await session.dispatch("GUILD_CREATE", description | {"unavailable": False})
        self.identified += 1
        if not self.keeps_sessions:
            await socket.send({"op": INVALID_SESSION, "d": False})

    async def _resume(self, socket: _Socket, session: _Session) -> None:
        session.socket, missed, session.missed = socket, session.missed, []
        for event, data in [*missed, ("RESUMED", {})]:
            await session.dispatch(event, data)
