"""The application: its page in the portal, its commands and its emoji."""

import re
from base64 import b64decode
from dataclasses import dataclass
from hashlib import md5

from aiohttp import web

from stand_in import payloads
from stand_in.wire import Json, Problem, require, respond

MOST_EMOJI, LARGEST_EMOJI = 2000, 256 * 2**10
LONGEST_DESCRIPTION = 400


@dataclass(frozen=True)
class Emoji:
    id: str
    name: str
    image: bytes

    def payload(self) -> Json:
        return {"id": self.id, "name": self.name, "roles": [], "require_colons": True, "available": True}


class Application:
    def __init__(self) -> None:
        both_installs: Json = {"0": {}, "1": {}}  # "0" is an install to a server, and "1" is an install to a user.
        self.info = payloads.APPLICATION_INFO | {"integration_types_config": both_installs}
        self.edits: list[Json] = []
        self.commands: list[Json] = []  # These are the commands that the bot last synced.
        self.emoji: dict[str, Emoji] = {}

    def routes(self) -> list[web.RouteDef]:
        own = "/api/applications/{application}"
        return [
            web.get("/api/oauth2/applications/@me", self._describe, name="application"),
            web.patch("/api/applications/@me", self._edit, name="edit-application"),
            web.put(own + "/commands", self._sync, name="sync"),
            web.get(own + "/emojis", self._list_emoji, name="list-emoji"),
            web.post(own + "/emojis", self._add_emoji, name="add-emoji"),
            web.delete(own + "/emojis/{emoji}", self._delete_emoji, name="delete-emoji"),
        ]

    async def _describe(self, _: web.Request) -> web.Response:
        return respond(self.info)

    async def _edit(self, request: web.Request) -> web.Response:
        fields = await request.json()
        require(len(fields.get("description", "")) <= LONGEST_DESCRIPTION, Problem.INVALID_FORM, "Invalid Form Body")
        self.edits.append(fields)
        self.info |= fields
        if fields.get("icon"):
            self.info["icon"] = md5(fields["icon"].encode()).hexdigest()
        return respond(self.info)

    async def _sync(self, request: web.Request) -> web.Response:
        self.commands = [_registered(command) for command in await request.json()]
        return respond(self.commands)

    async def _list_emoji(self, _: web.Request) -> web.Response:
        return respond({"items": [emoji.payload() for emoji in self.emoji.values()]})

    async def _add_emoji(self, request: web.Request) -> web.Response:
        fields = await request.json()
        emoji = Emoji(str(payloads.snowflake()), fields["name"], b64decode(fields["image"].partition(",")[2]))
        require(len(self.emoji) < MOST_EMOJI, Problem.TOO_MANY_EMOJI)
        require(re.fullmatch(r"\w{2,32}", emoji.name, re.ASCII), Problem.INVALID_FORM, "Invalid Form Body: name")
        require(all(emoji.name != other.name for other in self.emoji.values()), Problem.INVALID_FORM, "Name taken")
        require(len(emoji.image) <= LARGEST_EMOJI, Problem.INVALID_FORM, "Invalid Form Body: image")
        self.emoji[emoji.id] = emoji
        return respond(emoji.payload(), 201)

    async def _delete_emoji(self, request: web.Request) -> web.Response:
        require(self.emoji.pop(request.match_info["emoji"], None), Problem.UNKNOWN_EMOJI)
        return web.Response(status=204)


def _registered(command: Json) -> Json:
    return command | {"id": str(payloads.snowflake()), "application_id": str(payloads.APPLICATION)}
