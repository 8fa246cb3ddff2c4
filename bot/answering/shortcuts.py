"""Shortcuts on a tap's way through discord.py. They use its inner parts, which is why its version is bounded."""

import secrets
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import discord
from discord.http import Route
from discord.webhook.async_ import async_context
from yarl import URL

from bot.answering.view import ready_components
from bot.ui import Component, Part, Picture

_PRIVATE = discord.MessageFlags(ephemeral=True).value
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
_UPDATE = discord.InteractionResponseType.message_update.value
_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_BOUNDARY = secrets.token_hex(16)


class Tapped(NamedTuple):
    """All that is needed of the message with the button."""

    id: int
    private: bool
    rows: list[Component]


def parse_sparingly(client: discord.Client, turns_away: Callable[[discord.Client, dict[str, Any]], bool]) -> None:
    """Keep from discord.py the interactions that are turned away, and the tapped message of the others.

    It would make an object of every button on that. So `interaction.message` is None: use `tapped`.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_the_rest(event: dict[str, Any]) -> None:
        if turns_away(client, event):
            return
        event = dict(event)
        if message := event.pop("message", None):
            found = Tapped(int(message["id"]), bool(message.get("flags", 0) & _PRIVATE), message.get("components", []))
            event["data"] = event["data"] | {"tapped": found}
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_the_rest


def tapped(interaction: discord.Interaction) -> Tapped | None:
    data: Any = interaction.data
    found: Tapped | None = data.get("tapped")
    return found


def private_answer(parts: Sequence[Part]) -> dict[str, Any]:
    """A new message without pictures, for `answer_unparsed`."""
    return {"type": _NEW_MESSAGE, "data": {"components": parts, "flags": _COMPONENTS_V2 | _PRIVATE}}


async def answer_unparsed(client: discord.Client, event: dict[str, Any], answer: bytes) -> None:
    """One try, over discord.py's open connections, whatever comes of it."""
    http: Any = client.http
    url = URL(Route.BASE + _CALLBACK.format(webhook_id=event["id"], webhook_token=event["token"]), encoded=True)
    async with http._HTTPClient__session.post(url, data=answer, headers={"Content-Type": "application/json"}):
        pass


async def update_message(interaction: discord.Interaction, parts: Sequence[Part]) -> None:
    """As `InteractionResponse.edit_message`, which has the message sent back, and uploads in eight pieces.

    It still goes through discord.py's adapter, for its handling of rate limits, retries and errors.
    """
    components, files = ready_components(parts)
    message = {
        "components": components,
        "flags": _COMPONENTS_V2,
        "attachments": [{"id": index, "filename": file.filename} for index, file in enumerate(files)],
        "allowed_mentions": {"parse": []},
    }
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    pictures = [part.content for part in parts if isinstance(part, Picture)]
    uploads = [(file.filename, picture) for file, picture in zip(files, pictures, strict=True)]

    def request(method: str, url: str, *, data: str, **options: Any) -> Any:
        options["headers"] = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
        return interaction._session.request(
            method, URL(url, encoded=True), data=_form(data.encode(), uploads), **options
        )

    session: Any = SimpleNamespace(request=request) if files else interaction._session
    await async_context.get().request(route, session, payload={"type": _UPDATE, "data": message}, files=files)


def _form(fields: bytes, files: list[tuple[str, bytes]]) -> bytes:
    def head(name: str, kind: str, more: str = "") -> bytes:
        disposition = f'Content-Disposition: form-data; name="{name}"{more}'
        return f"--{_BOUNDARY}\r\nContent-Type: {kind}\r\n{disposition}\r\n\r\n".encode()

    pieces = [head("payload_json", "application/json"), fields, b"\r\n"]
    for index, (name, content) in enumerate(files):
        pieces += [head(f"files[{index}]", "application/octet-stream", f'; filename="{name}"'), content, b"\r\n"]
    return b"".join([*pieces, f"--{_BOUNDARY}--\r\n".encode()])
