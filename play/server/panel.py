"""How a server is set up, and what stands in the way, for its managers."""

from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import NamedTuple, Protocol

from data import posts, roles, standings
from engine.days import DAY, monday_of
from language import Language, Phrase
from play import languages
from play.player import Player
from play.server import names, troubles
from play.server.roles import RoleKeeper, objection


class Permission(Enum):
    """With what to say of its lack."""

    VIEW = Phrase("I need **View Channel** in {channel}, to reach the daily post.")
    SEND = Phrase("I need **Send Messages** in {channel}, to send the daily post.")
    ATTACH = Phrase("I need **Attach Files** in {channel}, to show this server's garden.")
    MENTION = Phrase(
        "I need **Mention Everyone** in {channel}, to ping the post's role, unless you let anyone mention that role."
    )
    MANAGE_ROLES = Phrase("I need **Manage Roles** in this server, to move the champion's role.")


class Inspector(RoleKeeper, Protocol):
    def is_member(self, server: int) -> bool: ...

    def permissions(self, server: int, channel: int) -> set[Permission] | None:
        """The bot's. None unless it is known as a channel that can take the post."""


class Lack(NamedTuple):
    permission: Permission
    channel: int | None  # or else in the server


@dataclass(frozen=True)
class Panel:
    settings: posts.Settings | None
    latest: posts.Post | None
    today: date
    next_post: int | None
    roles: roles.Roles
    champion_problem: str | None
    holders: list[str]  # of the champion's role, by name
    lacks: list[Lack]
    is_member: bool
    could_post_here: bool
    players_this_week: int
    language: Language


async def look(manager: Player, inspector: Inspector) -> Panel:
    server, sql = manager.require_managed_server(), manager.db.report
    await languages.begin_with_managers(manager)
    today = await manager.core.calendar.today()
    settings, named = await posts.settings(sql, server), await roles.named(sql, server)
    hierarchy = inspector.hierarchy(server)
    fault = objection(hierarchy, named.champion, named.ceiling) if hierarchy and named.champion else None
    lacks = lacking_in(inspector, server, settings.channel, named.mention) if settings else []
    if hierarchy and named.champion and not hierarchy.may_give:
        lacks.append(Lack(Permission.MANAGE_ROLES, None))
    holders = [player for player, role in await roles.crowned(sql, server) if role == named.champion]
    return Panel(
        settings,
        await posts.latest(sql, server),
        today,
        await _next_post(manager, server, settings, today),
        named,
        fault or (named.problem and troubles.in_words(named.problem)),
        [name for name in (await names.called(manager, holders)).values() if name],
        lacks,
        inspector.is_member(server),
        could_post_here=inspector.permissions(server, manager.channel or 0) is not None,
        players_this_week=await standings.players_between(sql, server, monday_of(today), today),
        language=await languages.of_server(sql, server),
    )


def lacking_in(inspector: Inspector, server: int, channel: int, mention: int | None = None) -> list[Lack]:
    granted, hierarchy = inspector.permissions(server, channel), inspector.hierarchy(server)
    if granted is None or not hierarchy:
        return []
    needed = [Permission.VIEW, Permission.SEND, Permission.ATTACH]
    if (role := hierarchy.roles.get(mention or 0)) and not role.is_mentionable:
        needed.append(Permission.MENTION)
    return [Lack(permission, channel) for permission in needed if permission not in granted]


async def _next_post(manager: Player, server: int, settings: posts.Settings | None, today: date) -> int | None:
    if not settings or settings.refusals >= posts.MOST_REFUSALS:
        return None
    calendar = manager.core.calendar
    day = today + DAY if await posts.is_planned(manager.db.report, server, today) else today
    return int(max(calendar.now(), calendar.moment_in(day, settings.hour, settings.zone)))
