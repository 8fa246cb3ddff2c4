"""Interactions, and all that the bot can do with the token of one."""

import asyncio
import time
from dataclasses import dataclass, field

from aiohttp import web
from discord import InteractionResponseType as Callback
from discord import Permissions

from stand_in import payloads
from stand_in.channels import Channels, Clock
from stand_in.components import MOST_OPTIONS, pictures
from stand_in.payloads import EPHEMERAL, LOADING, Message
from stand_in.wire import Form, Json, Problem, Rejection, read_form, require, respond

TOKEN_SECONDS = 15 * 60
USER_INSTALL_FOLLOW_UPS = 5
LONGEST_CHOICE = 100


@dataclass
class Exchange:
    """An interaction and what came of it.

    A direct answer sets `acknowledged` and `answered` together. After a deferral, the first edit or follow-up is
    the answer. Any edit or follow-up after the answer sets `followed_up`.
    """

    channel: int
    origin: Json
    tapped: Message | None
    expires_at: float  # The token is void from this time on the stand-in's clock, unless the bot has acknowledged it.
    created_at: float  # This time is on the stand-in's clock too.
    locale: str = payloads.LOCALE  # This is the language of the player who asked.
    user_install: bool = False
    forced_private: bool = False
    rejected: bool = False  # Discord rejected the tap, so the bot never heard of it.
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    followed_up: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float = float("inf")  # The acknowledgement took this long, if it came in time.
    deferred: bool = False
    size: int = 0  # The answer's request had this many bytes.
    original: Message | None = None  # This is the message that `@original` means.
    message: Message | None = None  # This is the message that was last written to.
    follow_ups: list[Message] = field(default_factory=list)
    edits: list[Message] = field(default_factory=list)  # It holds a snapshot after each edit, in the order of arrival.
    choices: list[Json] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.message.text if self.message else ""

    def record(self, message: Message, size: int) -> None:
        self.message = message
        if self.answered.is_set():
            self.followed_up.set()
        else:
            self.size = size
            self.answered.set()


class Exchanges:
    def __init__(self, clock: Clock, channels: Channels) -> None:
        self._clock, self._channels = clock, channels
        self._by_token: dict[str, Exchange] = {}

    def open(self, payload: Json, tapped: Message | None, deadline: float) -> Exchange:
        now, member = self._clock.now(), payload.get("member")
        exchange = Exchange(int(payload["channel_id"]), payloads.origin(payload), tapped, now + deadline, now)
        exchange.locale, exchange.user_install = payload["locale"], payloads.is_user_install(payload)
        if exchange.user_install and member:
            exchange.forced_private = not Permissions(int(member["permissions"])).use_external_apps
        exchange.rejected = bool(tapped and not tapped.accepts(payload))
        self._by_token[payload["token"]] = exchange
        return exchange

    def routes(self) -> list[web.RouteDef]:
        webhook = "/api/webhooks/{application}/{token}"
        return [
            web.post("/api/interactions/{id}/{token}/callback", self._call_back, name="answer"),
            web.post(webhook, self._follow_up, name="follow-up"),
            web.get(webhook + "/messages/{message}", self._fetch, name="fetch"),
            web.patch(webhook + "/messages/{message}", self._edit, name="edit"),
            web.delete(webhook + "/messages/{message}", self._delete, name="delete"),
        ]

    async def _call_back(self, request: web.Request) -> web.Response:
        exchange, form = self._by_token[request.match_info["token"]], await read_form(request)
        require(not exchange.acknowledged.is_set(), Problem.ALREADY_ANSWERED)
        require(self._clock.now() <= exchange.expires_at, Problem.UNKNOWN_INTERACTION)
        kind, form = Callback(form.fields["type"]), Form(form.fields.get("data") or {}, form.files)
        about: Json = {"id": request.match_info["id"]}
        resource: Json = {"type": kind.value}
        if kind is Callback.autocomplete_result:
            exchange.choices = _checked_choices(form.fields["choices"])
            exchange.answered.set()
        else:
            exchange.original = message = self._first_message(exchange, kind, form)
            exchange.deferred = kind in (Callback.deferred_channel_message, Callback.deferred_message_update)
            if not exchange.deferred:
                exchange.record(message, len(await request.read()))
                resource["message"] = message.payload()
            about |= {
                "response_message_id": str(message.id),
                "response_message_loading": message.loading,
                "response_message_ephemeral": message.private,
            }
        exchange.seconds = time.monotonic() - exchange.sent_at
        exchange.acknowledged.set()
        if "with_response" not in request.query:
            return web.Response(status=204)
        return respond({"interaction": about, "resource": resource})

    def _first_message(self, exchange: Exchange, kind: Callback, form: Form) -> Message:
        if kind in (Callback.channel_message, Callback.deferred_channel_message):
            message = self._new_message(exchange, form)
        elif kind in (Callback.message_update, Callback.deferred_message_update) and exchange.tapped:
            message = exchange.tapped
        else:
            raise Rejection(Problem.INVALID_FORM, f"Invalid Form Body: {kind.name} does not answer this interaction")
        if kind is Callback.deferred_channel_message:
            message.flags |= LOADING
            self._channels.store(message)
        elif kind is not Callback.deferred_message_update:
            self._channels.write(message, form)
        return message

    async def _follow_up(self, request: web.Request) -> web.Response:
        exchange, form = self._alive(request), await read_form(request)
        # The follow-up replaces the "thinking" line, and is private if that was.
        if exchange.original and exchange.original.loading:
            return await self._change(request, exchange.original)
        spent = exchange.user_install and len(exchange.follow_ups) >= USER_INSTALL_FOLLOW_UPS
        require(not spent, Problem.TOO_MANY_FOLLOW_UPS)
        self._channels.write(message := self._new_message(exchange, form), form)
        exchange.follow_ups.append(message)
        exchange.record(message, len(await request.read()))
        return respond(message.payload())

    async def _fetch(self, request: web.Request) -> web.Response:
        return respond(self._own_message(request).payload())

    async def _edit(self, request: web.Request) -> web.Response:
        return await self._change(request, self._own_message(request))

    async def _delete(self, request: web.Request) -> web.Response:
        self._channels.delete(self._own_message(request))
        return web.Response(status=204)

    async def _change(self, request: web.Request, message: Message) -> web.Response:
        exchange, form = self._alive(request), await read_form(request)
        adds_gallery = pictures(form.fields.get("components", [])) and not pictures(message.components)
        require(not adds_gallery, Problem.INVALID_FORM, "Invalid Form Body: the attachment was not found")
        self._channels.write(message, form)
        exchange.edits.append(message.snapshot())
        exchange.record(message, len(await request.read()))
        return respond(message.payload())

    def _new_message(self, exchange: Exchange, form: Form) -> Message:
        flags = form.fields.get("flags", 0) | (EPHEMERAL if exchange.forced_private else 0)
        return Message(exchange.channel, flags, exchange.origin, self._clock.now())

    def _alive(self, request: web.Request) -> Exchange:
        exchange = self._by_token[request.match_info["token"]]
        require(exchange.acknowledged.is_set(), Problem.UNKNOWN_WEBHOOK)
        require(self._clock.now() - exchange.created_at <= TOKEN_SECONDS, Problem.TOKEN_EXPIRED)
        return exchange

    def _own_message(self, request: web.Request) -> Message:
        exchange, wanted = self._alive(request), request.match_info["message"]
        own = {str(message.id): message for message in (exchange.original, *exchange.follow_ups) if message}
        message = exchange.original if wanted == "@original" else own.get(wanted)
        if not message or message.deleted:
            raise Rejection(Problem.UNKNOWN_MESSAGE)
        return message


def _checked_choices(choices: list[Json]) -> list[Json]:
    fit = all(1 <= len(one["name"]) <= LONGEST_CHOICE and len(str(one["value"])) <= LONGEST_CHOICE for one in choices)
    require(fit and len(choices) <= MOST_OPTIONS, Problem.INVALID_FORM, "Invalid Form Body: choices")
    return choices
