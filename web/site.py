"""The table's server: a few fixed files, and one socket for each open page."""

import gzip
import hashlib
import html
import json
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from string import Template
from urllib.parse import unquote, urlsplit

from aiohttp import web

from language import per_language, speaking
from play.core import Core
from render.table import art
from render.table.labels import labels
from web import locales
from web.sockets import Sockets

PAGE = Path(__file__).parent / "page"
INDEX = PAGE / "index.html"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
# The types are listed here because some hosts' own lists give scripts a type that browsers refuse.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


class _File:
    """A file that is served from memory, so that no address can reach anything on the disk."""

    def __init__(self, name: str, body: bytes, varies_by: str = "Accept-Encoding") -> None:
        self._body, self._packed = body, gzip.compress(body)
        self._tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
        self._headers = HEADERS | {"Content-Type": TYPES[Path(name).suffix], "ETag": self._tag, "Vary": varies_by}

    async def serve(self, request: web.Request) -> web.Response:
        if request.headers.get("If-None-Match") == self._tag:
            return web.Response(status=304, headers=self._headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self._packed, headers=self._headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self._body, headers=self._headers)


@per_language(32)
def _index() -> _File:
    words = labels()
    fields = {
        "language": locales.spoken_tag(),
        "words": json.dumps(words, ensure_ascii=False),
        "title": words["title"],
        "no_script": words["no-script"],
    }
    page = Template(INDEX.read_text("utf-8")).substitute({name: html.escape(text) for name, text in fields.items()})
    return _File(INDEX.name, page.encode(), "Accept-Encoding, Accept-Language")


async def _serve_index(request: web.Request) -> web.Response:
    """Serves the page in the browser's language. Only the socket learns whose link it is."""
    with speaking(locales.asked_for(request.headers.get("Accept-Language", ""))):
        return await _index().serve(request)


def application(core: Core) -> web.Application:
    fixed = [file for file in PAGE.iterdir() if file.suffix in TYPES and file != INDEX]
    bodies = {file.name: file.read_bytes() for file in fixed} | art.files()
    handlers = {f"page/{name}": _File(name, body).serve for name, body in bodies.items()}
    routes = handlers | {"": _serve_index, "socket": Sockets(core).receive}
    app = web.Application()
    # A proxy may pass the public address's path on, or strip it.
    for prefix in {"/", unquote(urlsplit(core.table_url or "/").path)}:
        app.add_routes(web.get(prefix + path, handler) for path, handler in routes.items())
    return app


def serve_table(core: Core, listener: socket.socket) -> AbstractAsyncContextManager[None]:
    return serve(application(core), listener)


@asynccontextmanager
async def serve(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, keepalive_timeout=15)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=1024).start()
        yield
    finally:
        await runner.cleanup()
