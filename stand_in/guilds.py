"""A server as GUILD_CREATE describes it, and the routes for its roles."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from aiohttp import web
from discord import ChannelType, Permissions

from stand_in.gateway import Gateway
from stand_in.payloads import BOT_USER, TIMESTAMP, locale_and_features, snowflake, user
from stand_in.wire import Json, read_form, respond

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
    """Describe a server. The bot's own role is its highest, and its first channel is the system channel."""
    own = role(server + 100, "Solitaire", len(roles), _INVITED_WITH) | {"managed": True}
    joined = datetime.fromtimestamp(joined_at, UTC).isoformat()
    locale, features = locale_and_features(community)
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


class Roles:
    """The roles of the servers that the gateway describes, and who holds them."""

    def __init__(self, gateway: Gateway) -> None:
        self.held_by: defaultdict[int, set[int]] = defaultdict(set)  # It maps a member to their roles.
        self._gateway = gateway

    def of_server(self, server: int) -> list[Json]:
        roles: list[Json] = self._gateway.described[server]["roles"]
        return roles

    def routes(self) -> list[web.RouteDef]:
        server = "/api/guilds/{server}"
        return [
            web.get(server + "/roles", self._list, name="list-roles"),
            web.post(server + "/roles", self._create, name="create-role"),
            web.get(server + "/members/{member}", self._fetch_member, name="fetch-member"),
            web.route("*", server + "/members/{member}/roles/{role}", self._give_or_take, name="set-role"),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        return respond(self.of_server(int(request.match_info["server"])))

    async def _create(self, request: web.Request) -> web.Response:
        """Create a role just above @everyone. It has @everyone's permissions unless it is given others."""
        server, fields = int(request.match_info["server"]), (await read_form(request)).fields
        roles = self.of_server(server)
        permissions = Permissions(int((roles[0] | fields)["permissions"]))
        roles.append(made := role(snowflake(), fields["name"], 1, permissions) | {"mentionable": False})
        await self._gateway.announce(server, "GUILD_ROLE_CREATE", {"guild_id": str(server), "role": made})
        return respond(made)

    async def _fetch_member(self, request: web.Request) -> web.Response:
        member = int(request.match_info["member"])
        return respond(_member(user(member), self.held_by[member]))

    async def _give_or_take(self, request: web.Request) -> web.Response:
        roles = self.held_by[int(request.match_info["member"])]
        (roles.add if request.method == "PUT" else roles.discard)(int(request.match_info["role"]))
        return web.Response(status=204)
