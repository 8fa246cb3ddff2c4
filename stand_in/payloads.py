"""The payloads that Discord sends. They have all their real fields, since parsing those is part of a tap's cost."""

import time
from dataclasses import dataclass, field, replace
from itertools import count

from discord import ChannelType, ComponentType, InteractionType, MessageFlags, Permissions
from discord.utils import DISCORD_EPOCH

from stand_in.components import UPLOAD, pictures, text_of, walk
from stand_in.wire import Json as Json

APPLICATION = 1_100_000_000_000_000_001
TIMESTAMP = "2027-01-01T12:00:00.000000+00:00"
EPHEMERAL, LOADING = MessageFlags(ephemeral=True).value, MessageFlags(loading=True).value
LOCALE = "en-GB"  # A user has this locale unless they choose another.
_serial = count()


def snowflake() -> int:
    return (time.time_ns() // 10**6 - DISCORD_EPOCH) << 22 | next(_serial) % 2**22


def server_id(number: int) -> int:
    """Make a server's id from a small number. Consecutive numbers fall on consecutive shards."""
    return (2**37 + number) << 22


@dataclass(frozen=True)
class Place:
    """Where a player is, and who they are there. `replace(place, name=...)` is the same channel."""

    server: int | None = server_id(0)
    kind: ChannelType = ChannelType.text
    user_install: bool = False  # The player added the bot to their own account, and it is not a member here.
    channel: int = field(default_factory=snowflake)
    permissions: Permissions = field(default_factory=Permissions.all)  # These are the player's permissions.
    name: str | None = None  # This is the player's display name.
    community: str | None = None  # This is the server's locale, which only a Community server has.


@dataclass
class Message:
    """A message as Discord stores it. Edits change it in place, and `snapshot` keeps it as it was."""

    channel: int
    flags: int
    origin: Json  # These fields say which interaction it answers. A post has none.
    created_at: float = 0  # This time is on the stand-in's clock.
    id: int = field(default_factory=snowflake)
    components: list[Json] = field(default_factory=list)
    # It maps each action to the data that Discord sends for it.
    controls: dict[str, Json] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    deleted: bool = False
    snapshot_of: "Message | None" = field(default=None, repr=False)

    @property
    def private(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        """Say whether the message is the "thinking" line of a deferred answer."""
        return bool(self.flags & LOADING)

    @property
    def text(self) -> str:
        return text_of(self.components)

    @property
    def asker(self) -> int | None:
        """Return the user whose interaction the message answers."""
        return int(self.origin["interaction"]["user"]["id"]) if self.origin else None

    def visible_to(self, player: int) -> bool:
        return not self.deleted and (not self.private or self.asker == player)

    def accepts(self, tap: Json) -> bool:
        chosen = tap["data"].get("values") or [tap["data"]["custom_id"]]
        control = self.controls.get(chosen[0]) or self.controls.get(tap["data"]["custom_id"], {})
        if control.get("component_type") == ComponentType.select.value and "values" not in control:
            return False  # The chosen option is no longer in the list.
        return control.get("custom_id") == tap["data"]["custom_id"] and self.visible_to(int(sender(tap)["id"]))

    def snapshot(self) -> "Message":
        return replace(self, snapshot_of=self.snapshot_of or self)

    def show(self, components: list[Json]) -> None:
        self.components, self.controls = components, {}
        for number, part in enumerate(walk(components), 1):
            part["id"] = number
            if "custom_id" in part:
                data = {"id": number, "custom_id": part["custom_id"], "component_type": part["type"]}
                self.controls[part["custom_id"]] = data
                for option in part.get("options", ()):
                    self.controls[option["value"]] = data | {"values": [option["value"]]}
        for picture in pictures(components):
            if (url := picture["media"]["url"]).startswith(UPLOAD):
                picture["media"] = _media(self.channel, url.removeprefix(UPLOAD))

    def payload(self) -> Json:
        return {
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
            "id": str(self.id),
            "type": 20 if self.origin else 0,
            "channel_id": str(self.channel),
            "author": BOT_USER,
            "content": "",
            "components": self.components,
            "flags": self.flags,
            "timestamp": TIMESTAMP,
            "edited_timestamp": TIMESTAMP,
            **self.origin,
        }


def user(user_id: int, name: str | None = None) -> Json:
    return {
        "id": str(user_id),
        "username": f"player{user_id % 10**6}",
        "global_name": name or f"Player {user_id % 10**6}",
        "discriminator": "0",
        "avatar": f"{user_id:032x}",
        "public_flags": 0,
        **dict.fromkeys(("avatar_decoration_data", "collectibles", "primary_guild")),
    }


BOT_USER = user(APPLICATION) | {"username": "Solitaire", "global_name": None, "bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "Solitaire",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def interaction(
    kind: InteractionType, data: Json, player: int, place: Place, tapped: Message | None, locale: str = LOCALE
) -> Json:
    interaction_id = snowflake()
    payload: Json = {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind.value,
        "data": data,
        "token": "aW50ZXJhY3Rpb246" + f"{interaction_id:x}" * 12,
        "version": 1,
        "channel_id": str(place.channel),
        "channel": channel(place),
        "locale": locale,
        "app_permissions": str(Permissions.all().value),
        "entitlements": [],
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"1": str(player)} if place.user_install else {"0": str(place.server or 0)},
        "context": 0 if place.server else 2 if place.user_install else 1,
    }
    if tapped:
        payload["message"] = (tapped.snapshot_of or tapped).payload()
    if not place.server:
        return payload | {"user": user(player, place.name)}
    member = {
        **dict.fromkeys(("nick", "avatar", "banner", "premium_since", "communication_disabled_until")),
        **dict.fromkeys(("deaf", "mute", "pending"), False),
        "user": user(player, place.name),
        "roles": [str(place.server + role) for role in (1, 2, 3)],
        "joined_at": TIMESTAMP,
        "flags": 0,
        "permissions": str(place.permissions.value),
    }
    servers_locale, features = locale_and_features(place.community)
    guild = {"id": str(place.server), "locale": servers_locale, "features": features}
    return payload | {"guild_id": guild["id"], "guild_locale": servers_locale, "guild": guild, "member": member}


def locale_and_features(community: str | None) -> tuple[str, list[str]]:
    """Return a server's locale and features. Discord reports American English unless it is a Community."""
    return (community, ["COMMUNITY", "NEWS"]) if community else ("en-US", [])


def sender(asked: Json) -> Json:
    found: Json = asked.get("member", asked)["user"]
    return found


def is_user_install(asked: Json) -> bool:
    return "0" not in asked["authorizing_integration_owners"]


def origin(asked: Json) -> Json:
    """Return the fields that mark a message as the answer to this interaction."""
    cause = {"id": asked["id"], "type": asked["type"], "user": sender(asked), "name": _command_name(asked["data"])}
    return {
        "application_id": str(APPLICATION),
        "webhook_id": str(APPLICATION),
        "interaction": cause,
        "interaction_metadata": cause | {"authorizing_integration_owners": asked["authorizing_integration_owners"]},
    }


def _command_name(data: Json) -> str:
    below = [option for option in data.get("options", ()) if "value" not in option]
    return " ".join([data.get("name", ""), *map(_command_name, below)])


def channel(place: Place) -> Json:
    common = {"id": str(place.channel), "type": place.kind.value, "flags": 0, "last_message_id": str(place.channel)}
    if not place.server:
        return common | {"recipients": [user(2)], "owner_id": "2", "name": None, "icon": None}
    common |= {"guild_id": str(place.server), "name": "games", "rate_limit_per_user": 0}
    common |= {"permissions": str(place.permissions.value)}
    if place.kind is not ChannelType.public_thread:
        return common | {"parent_id": None, "position": 1, "topic": None, "nsfw": False}
    metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": TIMESTAMP, "locked": False}
    return common | {
        "parent_id": str(place.server),
        "owner_id": "2",
        "message_count": 1,
        "member_count": 1,
        "thread_metadata": metadata,
    }


def _media(channel_id: int, name: str) -> Json:
    attachment = snowflake()
    url = f"http://127.0.0.1/attachments/{channel_id}/{attachment}/{name}?hm={attachment:064x}"
    return {
        "url": url,
        "proxy_url": url,
        "attachment_id": str(attachment),
        "width": 600,
        "height": 600,
        "content_type": "image/png",
        "placeholder": "3PcNNYSFeXh/d3eld0iHZoZgVwh2",
        "placeholder_version": 1,
        "loading_state": 2,
        "flags": 0,
    }
