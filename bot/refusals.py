"""Counting every request that Discord refuses, whichever part of the bot made it."""

from contextlib import suppress

import aiohttp
import orjson

from plumbing.traffic import Traffic


def refusal_counter(traffic: Traffic) -> aiohttp.TraceConfig:
    async def count(_session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if not ended.response.ok:
            code = 0
            with suppress(ValueError, LookupError, TypeError):  # A proxy's error page is not Discord's JSON.
                code = int(orjson.loads(await ended.response.read())["code"])
            traffic.note_refusal(name_of(ended.response.status, code))

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(count)
    return trace


def name_of(status: int, code: int) -> str:
    """Name a refusal by Discord's code, or by its HTTP status if it has none."""
    return str(code) if code else f"HTTP {status}"
