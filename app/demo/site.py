"""The page's server. It answers only this machine, and acts only for its own page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import orjson
from aiohttp import web
from aiohttp.typedefs import Handler

import render
from app.demo.guild import Member, locales
from app.demo.world import HOST, World
from app.machine import listen
from engine.errors import Refusal
from web import site as table

PAGE = Path(__file__).parent / "page"
LARGEST_REQUEST, LONGEST_FIELD, MOST_PAGES = 2**15, 6500, 32
HEADERS = table.HEADERS | {
    # The page must allow data addresses, because that is how pictures arrive.
    "Content-Security-Policy": table.HEADERS["Content-Security-Policy"].replace(
        "img-src 'self'", "img-src 'self' data:"
    ),
    "Referrer-Policy": "same-origin",
}


class _Site:
    def __init__(self, world: World) -> None:
        self._world = world
        self._pages = asyncio.Semaphore(MOST_PAGES)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[_guard], client_max_size=LARGEST_REQUEST)
        app.on_response_prepare.append(_add_headers)
        app.add_routes(
            [
                web.get("/", self._index),
                web.get("/setting", self._setting),
                web.get("/members/{member}/channel", self._follow),
                web.post("/members/{member}/command", self._command),
                web.post("/members/{member}/suggest", self._suggest),
                web.post("/members/{member}/tap", self._tap),
                web.post("/members/{member}/dismiss", self._dismiss),
                web.post("/members/{member}/locale", self._set_locale),
                web.post("/tomorrow", self._tomorrow),
                web.get("/page/dom.js", self._shared_script),
                web.static("/page", PAGE),
                web.static("/fonts", Path(render.__file__).parent / "fonts"),
            ]
        )
        return app

    async def _index(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(PAGE / "index.html")

    async def _shared_script(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(table.PAGE / "dom.js")

    async def _setting(self, _: web.Request) -> web.Response:
        members = [asdict(member) | {"id": str(member.id)} for member in self._world.members]
        return web.json_response({"members": members, "locales": locales(), "zone": self._world.clock.zone.key})

    async def _follow(self, request: web.Request) -> web.StreamResponse:
        member, socket = self._member(request), web.WebSocketResponse(compress=False, max_msg_size=LARGEST_REQUEST)

        async def send_changes() -> None:
            with suppress(ConnectionError):
                async for update in self._world.transcript.follow(member):
                    await socket.send_json(update)

        if self._pages.locked():
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        async with self._pages:
            await socket.prepare(request)
            sending = asyncio.create_task(send_changes())
            try:
                await socket.receive()  # The page sends nothing, so this returns when the page closes.
            finally:
                sending.cancel()
        return socket

    async def _command(self, request: web.Request) -> web.Response:
        await self._world.command(self._member(request), *await _fields(request, "line"))
        return web.json_response({})

    async def _suggest(self, request: web.Request) -> web.Response:
        found = await self._world.suggest(self._member(request), *await _fields(request, "line"))
        return web.json_response([asdict(suggestion) for suggestion in found])

    async def _tap(self, request: web.Request) -> web.Response:
        await self._world.tap(self._member(request), *await _fields(request, "message", "control"))
        return web.json_response({})

    async def _dismiss(self, request: web.Request) -> web.Response:
        self._world.dismiss(self._member(request), *await _fields(request, "message"))
        return web.json_response({})

    async def _set_locale(self, request: web.Request) -> web.Response:
        self._world.set_locale(self._member(request), *await _fields(request, "locale"))
        return web.json_response({})

    async def _tomorrow(self, _: web.Request) -> web.Response:
        await self._world.skip_to_tomorrow()
        return web.json_response({})

    def _member(self, request: web.Request) -> Member:
        for member in self._world.members:
            if str(member.id) == request.match_info["member"]:
                return member
        raise web.HTTPNotFound(text="There is no such player.")


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Another site can point its own name at this address, or have the browser send requests here.
    if request.host.partition(":")[0] not in (HOST, "localhost"):
        raise web.HTTPForbidden(text=f"Open the demo at {HOST}.")
    own = f"http://{request.host}"
    only_reads = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
    if request.headers.get("Origin", own if only_reads else None) != own:
        raise web.HTTPForbidden(text="Only the demo's own page may do that.")
    try:
        return await handler(request)
    except Refusal as refusal:
        raise web.HTTPBadRequest(text=str(refusal)) from None


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _fields(request: web.Request, *names: str) -> list[str]:
    try:
        body = orjson.loads(await request.read())
        values = [body[name] for name in names]
    except (orjson.JSONDecodeError, KeyError, TypeError):
        raise Refusal(f"Send a JSON object with: {', '.join(names)}.") from None
    if not all(isinstance(value, str) and len(value) <= LONGEST_FIELD for value in values):
        raise Refusal(f"Send text of at most {LONGEST_FIELD:,} characters.")
    return values


@asynccontextmanager
async def open_site(world: World, port: int = 0) -> AsyncIterator[str]:
    """Serve the page for as long as the context lasts, and yield its address."""
    with listen(HOST, port, "Choose another, or leave --port out.") as listener:
        async with table.serve(_Site(world).application(), listener):
            yield f"http://{HOST}:{listener.getsockname()[1]}/"
