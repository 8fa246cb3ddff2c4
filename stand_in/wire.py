"""Reading the bot's requests, and answering them as Discord does."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import Any

import orjson
from aiohttp import web
from aiohttp.typedefs import Handler

Json = dict[str, Any]


class Problem(Enum):
    """An HTTP status and Discord's own error code."""

    UNAUTHORIZED = 401, 0
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_EMOJI = 404, 10014
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    EXPLICIT_CONTENT = 400, 20009
    TOO_MANY_EMOJI = 400, 30008
    ALREADY_ANSWERED = 400, 40060
    TOO_MANY_FOLLOW_UPS = 400, 40094
    MISSING_ACCESS = 403, 50001
    MISSING_PERMISSIONS = 403, 50013
    TOKEN_EXPIRED = 401, 50027
    INVALID_FORM = 400, 50035
    AUTOMOD = 400, 200000
    UPLOADS_LIMITED = 403, 400001

    def __init__(self, status: int, code: int) -> None:
        self.status, self.code = status, code


class Rejection(Exception):
    def __init__(self, problem: Problem, reason: str = "") -> None:
        super().__init__(reason or problem.name.replace("_", " ").capitalize())
        self.problem = problem


def require(condition: object, problem: Problem, reason: str = "") -> None:
    if not condition:
        raise Rejection(problem, reason)


@web.middleware
async def answer_rejections(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Rejection as rejection:
        return error(rejection.problem.status, rejection.problem.code, str(rejection))


def respond(body: object, status: int = 200) -> web.Response:
    # discord.py accepts no charset here, and takes a 429 without a Via header for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=orjson.dumps(body), status=status, headers=headers)


def error(status: int, code: int = 0, reason: str = "The stand-in says no", retry_after: float = 0.2) -> web.Response:
    return respond({"message": reason, "code": code, "retry_after": retry_after, "global": False}, status)


@dataclass(frozen=True)
class Form:
    """What a request carries: its JSON, and its uploads by name."""

    fields: Json
    files: dict[str, bytes]


async def read_form(request: web.Request) -> Form:
    body = await request.read()
    if request.content_type != "multipart/form-data":
        return Form(orjson.loads(body), {})
    # aiohttp's reader is not used: it needs the stream, which is already read, and it would slow the benchmarks.
    boundary = body[: body.index(b"\r\n")]
    (_, fields), *uploads = (part[:-2].split(b"\r\n\r\n", 1) for part in body.split(boundary)[1:-1])
    files = {re.findall('filename="(.*?)"', headers.decode())[0]: content for headers, content in uploads}
    return Form(orjson.loads(fields), files)
