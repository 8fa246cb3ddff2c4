"""A server as GUILD_CREATE describes it, and its members' roles."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from aiohttp import web
from discord import ChannelType, Permissions

from stand_in.payloads import BOT_USER, TIMESTAMP, standing, user
from stand_in.wire import Json, respond

_INVITED_WITH = Permissions(view_channel=True, send_messages=True, attach_files=True, manage_roles=True)


def role(role_id: int, name: str, position: int, permissions: Permissions) -> Json:
    return {
        "id": str(role_id),
        "name": name,
        "position": position,
        "permissions": str(permissions.value),
        "mentionable": True,
        "colors": {"primary_color": 0},
    }


def text_channel(channel: int, name: str, overwritten_for: Iterable[Json] = ()) -> Json:
    overwrites = [{"id": role["id"], "type": 0, "allow": "1024", "deny": "2048"} for role in overwritten_for]
    kind = ChannelType.text.value
    return {"id": str(channel), "type": kind, "name": name, "position": 0, "permission_overwrites": overwrites}


def guild(server: int, joined_at: float, roles: list[Json], channels: list[Json], community: str | None = None) -> Json:
    """The bot's own role is the highest, and the first channel is the system channel."""
    own = role(server + 100, "Solitaire", len(roles), _INVITED_WITH) | {"managed": True}
    joined = datetime.fromtimestamp(joined_at, UTC).isoformat()
    locale, features = standing(community)
    return {
        "id": str(server),
        "name": "Garden",
        "owner_id": "1",
        "preferred_locale": locale,
        "features": features,
        "roles": [*roles, own],
        "channels": channels,
        "system_channel_id": channels[0]["id"],
        "members": [_member(BOT_USER, [own["id"]], joined)],
    }


def _member(who: Json, roles: Iterable[object], joined_at: str = TIMESTAMP) -> Json:
    return {"user": who, "roles": list(map(str, roles)), "joined_at": joined_at, "flags": 0}


class Members:
    def __init__(self) -> None:
        self.roles: defaultdict[int, set[int]] = defaultdict(set)  # by member

    def routes(self) -> list[web.RouteDef]:
        member = "/api/guilds/{server}/members/{member}"
        return [web.get(member, self._fetch), web.route("*", member + "/roles/{role}", self._give_or_take)]

    async def _fetch(self, request: web.Request) -> web.Response:
        member = int(request.match_info["member"])
        return respond(_member(user(member), self.roles[member]))

    async def _give_or_take(self, request: web.Request) -> web.Response:
        roles = self.roles[int(request.match_info["member"])]
        (roles.add if request.method == "PUT" else roles.discard)(int(request.match_info["role"]))
        return web.Response(status=204)
