"""Ways for one request to go wrong. A fault is given the request and the handler that would have served it."""

import asyncio
from collections.abc import Awaitable, Callable

import orjson
from aiohttp import web
from aiohttp.typedefs import Handler

from stand_in.wire import Problem, error, respond

Fault = Callable[[web.Request, Handler], Awaitable[web.StreamResponse]]

UNKNOWN_MESSAGE, UNKNOWN_INTERACTION = Problem.UNKNOWN_MESSAGE.code, Problem.UNKNOWN_INTERACTION.code


def refuse(status: int, code: int = 0, *, applied: bool = False) -> Fault:
    """Answer with an error. If `applied`, the request takes effect all the same."""

    async def fault(request: web.Request, handler: Handler) -> web.StreamResponse:
        if applied:
            await handler(request)
        return error(status, code)

    return fault


def rate_limit(retry_after: float, code: int = 0) -> Fault:
    async def fault(_request: web.Request, _handler: Handler) -> web.StreamResponse:
        return error(429, code, retry_after=retry_after)

    return fault


def delay(seconds: float) -> Fault:
    """Make the request take effect late, so that one sent after it under another token can land first."""

    async def fault(request: web.Request, handler: Handler) -> web.StreamResponse:
        await asyncio.sleep(seconds)
        return await handler(request)

    return fault


def bare_receipt(*, with_resource: bool) -> Fault:
    """Leave the optional fields out of an answer's receipt."""

    async def fault(request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await handler(request)
        assert isinstance(response, web.Response) and isinstance(response.body, bytes)
        receipt = orjson.loads(response.body)
        bare = {"interaction": {"id": receipt["interaction"]["id"]}}
        return respond(receipt | bare if with_resource else bare)

    return fault


def hang_up(*, applied: bool) -> Fault:
    async def fault(request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await refuse(500, applied=applied)(request, handler)
        if request.transport:
            request.transport.abort()
        return response

    return fault


class Hold:
    """Keep the bot waiting until released. Unless `applied`, a request whose sender has died has no effect."""

    def __init__(self, *, applied: bool) -> None:
        self.reached, self.released = asyncio.Event(), asyncio.Event()
        self._applied = applied

    async def __call__(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await handler(request) if self._applied else None
        self.reached.set()
        await self.released.wait()
        if response is not None:
            return response
        return await handler(request) if request.transport else error(500)
