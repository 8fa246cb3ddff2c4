"""Channels: the messages in each, what each refuses, and what the bot sends there by itself."""

import time
from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass, field

from aiohttp import web
from discord import ChannelType, Permissions

from stand_in import components
from stand_in.payloads import LOADING, Message, user
from stand_in.wire import Form, Problem, Rejection, read_form, require, respond

NONCE_SECONDS = 300


class Clock:
    """The stand-in's own clock, by which tokens and nonces age."""

    def __init__(self) -> None:
        self._skipped = 0.0

    def now(self) -> float:
        return time.monotonic() + self._skipped

    def skip(self, seconds: float) -> None:
        """Age everything at once. The bot's own clock does not move."""
        self._skipped += seconds


@dataclass
class Channel:
    """One channel, made on first use. A test sets its fields, and each refusal lasts until it is unset."""

    messages: dict[int, Message] = field(default_factory=dict)  # They are oldest first, and include private ones.
    bot_is_member: bool = True  # If not, posts get error 50001. An interaction through a user install clears it.
    bot_permissions: Permissions = field(default_factory=Permissions.all)  # Posts need these, and answers do not.
    uploads_limited: bool = False  # If so, any upload gets error 400001.
    pictures_explicit: bool = False  # If so, any upload gets error 20009.
    blocked_word: str | None = None  # Public text with this word gets AutoMod's error 200000, even in an edit.


@dataclass(frozen=True)
class Post:
    message: Message
    at: float


class Channels:
    """`channels[id]` is a Channel. Every change to a message goes through `write` or `delete`."""

    def __init__(self, clock: Clock, emoji: Container[str]) -> None:
        self.posts: list[Post] = []
        self.on_change: Callable[[Message], None] = lambda _: None
        self._clock, self._emoji = clock, emoji
        self._channels: defaultdict[int, Channel] = defaultdict(Channel)
        self._nonces: dict[str, Message] = {}

    def __getitem__(self, channel: int) -> Channel:
        return self._channels[channel]

    def write(self, message: Message, form: Form) -> None:
        """Create or edit a message, unless Discord would refuse."""
        channel, parts = self[message.channel], form.fields.get("components", message.components)
        require(not message.deleted, Problem.UNKNOWN_MESSAGE)
        require(not form.fields.get("content"), Problem.INVALID_FORM, "Invalid Form Body: content beside components")
        files = form.files if "attachments" in form.fields else message.files | form.files
        components.check(parts, files, self._emoji)
        require(not (form.files and channel.uploads_limited), Problem.UPLOADS_LIMITED)
        require(not (form.files and channel.pictures_explicit), Problem.EXPLICIT_CONTENT)
        if channel.blocked_word and not message.private:
            require(channel.blocked_word.casefold() not in components.text_of(parts).casefold(), Problem.AUTOMOD)
        message.flags &= ~LOADING
        message.files = files
        message.show(parts)
        self.store(message)

    def store(self, message: Message) -> None:
        self[message.channel].messages[message.id] = message
        self.on_change(message)

    def delete(self, message: Message) -> None:
        """Delete a message, as the bot or a moderator would, or as a player who dismisses a private one."""
        require(self[message.channel].messages.pop(message.id, None), Problem.UNKNOWN_MESSAGE)
        message.deleted = True
        self.on_change(message)

    def routes(self) -> list[web.RouteDef]:
        messages = "/api/channels/{channel}/messages"
        return [
            web.post("/api/users/@me/channels", _open_dm, name="open-dm"),
            web.post(messages, self._post, name="post"),
            web.get(messages + "/{message}", self._fetch, name="fetch-post"),
            web.patch(messages + "/{message}", self._edit, name="edit-post"),
            web.delete(messages + "/{message}", self._delete, name="delete-post"),
        ]

    async def _post(self, request: web.Request) -> web.Response:
        channel, form = self._reach(request), await read_form(request)
        require(channel.bot_permissions.send_messages, Problem.MISSING_PERMISSIONS)
        _check_uploads(channel, form)
        nonce = form.fields["nonce"] if form.fields.get("enforce_nonce") else None
        if (earlier := self._nonces.get(nonce or "")) and self._clock.now() - earlier.created_at < NONCE_SECONDS:
            return respond(earlier.payload())
        message = Message(int(request.match_info["channel"]), form.fields.get("flags", 0), {}, self._clock.now())
        self.write(message, form)
        self.posts.append(Post(message, time.monotonic()))
        if nonce:
            self._nonces[nonce] = message
        return respond(message.payload())

    async def _fetch(self, request: web.Request) -> web.Response:
        return respond(self._find(request).payload())

    async def _edit(self, request: web.Request) -> web.Response:
        message, form = self._find(request), await read_form(request)
        _check_uploads(self[message.channel], form)
        self.write(message, form)
        return respond(message.payload())

    async def _delete(self, request: web.Request) -> web.Response:
        self.delete(self._find(request))
        return web.Response(status=204)

    def _reach(self, request: web.Request) -> Channel:
        channel = self[int(request.match_info["channel"])]
        require(channel.bot_is_member and channel.bot_permissions.view_channel, Problem.MISSING_ACCESS)
        return channel

    def _find(self, request: web.Request) -> Message:
        message = self._reach(request).messages.get(int(request.match_info["message"]))
        if not message or message.private:
            raise Rejection(Problem.UNKNOWN_MESSAGE)
        return message


async def _open_dm(request: web.Request) -> web.Response:
    """A direct message's channel has its user's id, so that a test can find it."""
    recipient = int((await request.json())["recipient_id"])
    return respond({"id": str(recipient), "type": ChannelType.private.value, "recipients": [user(recipient)]})


def _check_uploads(channel: Channel, form: Form) -> None:
    require(channel.bot_permissions.attach_files or not form.files, Problem.MISSING_PERMISSIONS)
