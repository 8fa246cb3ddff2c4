"""How a server is set up, and what stands in the way, for its managers."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Protocol

from data import posts, roles, standings
from engine.days import DAY, monday_of
from play.player import Player
from play.server.roles import RoleKeeper, objection

NEEDED_FOR_THE_POST = {
    "View Channel": "to reach the daily post",
    "Send Messages": "to send the daily post",
    "Attach Files": "to show this server's garden",
}


class Inspector(RoleKeeper, Protocol):
    def is_member(self, server: int) -> bool: ...

    def permissions(self, server: int, channel: int) -> set[str] | None:
        """The bot's, by their names. None unless it is known as a channel that can take the post."""


class Lack(NamedTuple):
    permission: str
    channel: int | None  # or else in the server
    purpose: str


@dataclass(frozen=True)
class Panel:
    settings: posts.Settings | None
    latest: posts.Post | None
    today: date
    next_post: int | None
    roles: roles.Roles
    champion_problem: str | None
    lacks: list[Lack]
    is_member: bool
    could_post_here: bool
    players_this_week: int


async def look(manager: Player, inspector: Inspector) -> Panel:
    server, sql = manager.require_managed_server(), manager.db.report
    today = await manager.core.calendar.today()
    settings, named = await posts.settings(sql, server), await roles.named(sql, server)
    hierarchy = inspector.hierarchy(server)
    fault = objection(hierarchy, named.champion, named.ceiling) if hierarchy and named.champion else None
    lacks = lacking_in(inspector, server, settings.channel, named.mention) if settings else []
    if hierarchy and named.champion and not hierarchy.may_give:
        lacks.append(Lack("Manage Roles", None, "to move the champion's role"))
    return Panel(
        settings,
        await posts.latest(sql, server),
        today,
        await _next_post(manager, server, settings, today),
        named,
        fault or named.problem,
        lacks,
        inspector.is_member(server),
        could_post_here=inspector.permissions(server, manager.channel or 0) is not None,
        players_this_week=await standings.players_between(sql, server, monday_of(today), today),
    )


def lacking_in(inspector: Inspector, server: int, channel: int, mention: int | None = None) -> list[Lack]:
    granted, hierarchy = inspector.permissions(server, channel), inspector.hierarchy(server)
    if granted is None or not hierarchy:
        return []
    needed = dict(NEEDED_FOR_THE_POST)
    if (role := hierarchy.roles.get(mention or 0)) and not role.is_mentionable:
        needed["Mention Everyone"] = "to ping the post's role, unless you let anyone mention that role"
    return [Lack(name, channel, purpose) for name, purpose in needed.items() if name not in granted]


async def _next_post(manager: Player, server: int, settings: posts.Settings | None, today: date) -> int | None:
    if not settings or settings.refusals >= posts.MOST_REFUSALS:
        return None
    calendar = manager.core.calendar
    day = today + DAY if await posts.is_planned(manager.db.report, server, today) else today
    return int(max(calendar.now(), calendar.moment_in(day, settings.hour, settings.zone)))
