"""The channel as each member sees it, with an update for the page at every change."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass

from discord import InteractionType

from app.demo.clock import SkippingClock
from app.demo.guild import CHANNEL, CHANNEL_NAME, Member
from app.demo.presenting import Presenter, data_address
from stand_in.application import Emoji
from stand_in.payloads import Json, Message

SHOWN = 100  # The page shows only this many of the newest entries.


@dataclass(frozen=True)
class _Entry:
    view: Json
    message: Message | None = None  # An entry with no message marks the start of a day.


class Transcript:
    def __init__(
        self, clock: SkippingClock, members: list[Member], emoji: Mapping[str, Emoji], roles: list[Json]
    ) -> None:
        self._clock, self._emoji, self._roles = clock, emoji, roles  # The bot may add a role to the list.
        self._names = {str(CHANNEL): CHANNEL_NAME} | {str(member.id): member.name for member in members}
        self._entries: dict[str, _Entry] = {}
        self._changed, self.written = asyncio.Event(), asyncio.Event()

    def record(self, message: Message) -> None:
        self.mark_the_day()
        self.written.set()
        key = str(message.id)
        if message.deleted:
            del self._entries[key]
        else:
            at = self._entries[key].view["at"] if key in self._entries else self._clock()
            self._entries[key] = _Entry({"id": key, "at": at, **self._view(message)}, message)
        self.announce()

    def mark_the_day(self) -> None:
        if (key := self._clock.local().date().isoformat()) not in self._entries:
            self._entries[key] = _Entry({"id": key, "at": self._clock(), "kind": "day"})
            self.announce()

    async def follow(self, member: Member) -> AsyncIterator[Json]:
        """Yield the member's whole view, and then each change. Changes that come too fast to be read are merged."""
        known: dict[str, _Entry] = {}
        locale = member.locale
        while True:
            changed = self._changed
            if locale != member.locale:  # Every entry is sent again, so that its times are in the new language.
                known, locale = {}, member.locale
            visible = [(k, e) for k, e in self._entries.items() if not e.message or e.message.visible_to(member.id)]
            entries = dict(visible[-SHOWN:])
            fresh = [entry.view for key, entry in entries.items() if known.get(key) is not entry]
            yield {"now": self._clock(), "locale": locale, "order": list(entries), "changed": fresh}
            known = entries
            await changed.wait()

    def announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _view(self, message: Message) -> Json:
        cause = message.origin.get("interaction", {})
        is_command = cause.get("type") == InteractionType.application_command.value
        emoji = {key: data_address(emoji.image, "emoji.png") for key, emoji in self._emoji.items()}
        names = self._names | {role["id"]: role["name"] for role in self._roles}
        return {
            "kind": "message",
            "asker": message.asker and str(message.asker),
            "cause": f"{self._names[str(message.asker)]} used /{cause['name']}" if is_command else None,
            "private": message.private,
            "loading": message.loading,
            "components": Presenter(names, emoji, message.files).all(message.components),
        }
