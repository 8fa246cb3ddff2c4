"""What the managers' panel shows: how a server is set up, and what stands in the way."""

import asyncio
from dataclasses import dataclass
from datetime import date, datetime, time
from enum import Enum
from typing import Protocol
from zoneinfo import ZoneInfo

from data import members, posts, public_channels, roles, standings
from data.languages import find as find_languages
from engine.days import DAY, monday_of
from language import Language, Phrase
from play import languages
from play.player import Player
from play.server import names
from play.server.posts import HOURS, Publisher, notice_deletion
from play.server.public_channels import Channels
from play.server.roles import RoleKeeper, put_right
from play.server.troubles import Failure

WEEKS_CHARTED = 6


class Permission(Enum):
    """A permission in the post's channel. Its value is what to say when the bot lacks it."""

    VIEW = Phrase("I need **View Channel** in {channel}, to reach the daily post.")
    SEND = Phrase("I need **Send Messages** in {channel}, to send the daily post.")
    ATTACH = Phrase("I need **Attach Files** in {channel}, to show this server's garden.")
    MENTION = Phrase(
        "I need **Mention Everyone** in {channel}, to ping the post's role, unless you let anyone mention that role."
    )


class Inspector(RoleKeeper, Channels, Protocol):
    def is_member(self, server: int) -> bool: ...

    def permissions(self, server: int, channel: int) -> set[Permission] | None:
        """Return the bot's permissions in the channel, or None unless it is a channel that can take the post."""


@dataclass(frozen=True)
class PostStatus:
    """The state of a daily post that is turned on."""

    settings: posts.Settings
    latest: posts.Post | None
    is_todays: bool  # Whether `latest` is today's post.
    next_at: int
    pings_at: int | None  # Today's post went out before its hour, and pings at this time.
    zone: str
    day_turns: datetime  # It is in the post's zone.
    late_hours: set[int]  # These would leave too little time to play, so the post would wait for the day to turn.
    lacks: list[Permission]


@dataclass(frozen=True)
class Mention:
    role: int
    is_deleted: bool
    is_paused: bool  # Nobody has played here for a week.


@dataclass(frozen=True)
class ChampionRole:
    is_on: bool
    role: int | None
    holders: list[str]
    departed: list[str]  # These champions have left the server.
    failure: Failure | None
    lacks_permission: bool


@dataclass(frozen=True)
class Panel:
    post: PostStatus | None
    mention: Mention | None
    champion: ChampionRole
    public_channels: dict[int, bool]  # Each has whether it is still there, as far as the bot can see.
    day_turns_at: int
    is_member: bool
    could_post_here: bool
    hidden: members.Hidden
    players_by_week: dict[date, int]
    language: Language
    is_language_automatic: bool


async def look(manager: Player, inspector: Inspector, publisher: Publisher) -> Panel:
    """Check today's post and the champion's role with Discord, and describe the server as it then is."""
    core, server, sql = manager.core, manager.require_managed_server(), manager.db.report
    await languages.begin_with_managers(manager)
    today, seen = await core.calendar.today(), inspector.roles_in(server)
    crowning, _ = await asyncio.gather(put_right(core, inspector, server), notice_deletion(core, publisher, server))
    chosen, called = (
        await roles.of_server(sql, server),
        await names.called(manager, crowning.holders + crowning.departed),
    )
    mention = None
    if chosen.mention:
        is_deleted = seen is not None and chosen.mention not in seen.is_mentionable
        mention = Mention(chosen.mention, is_deleted, not await roles.mention_at(sql, server, core.calendar.now()))
    return Panel(
        await _post_status(manager, inspector, today, chosen.mention),
        mention,
        ChampionRole(
            chosen.awards,
            chosen.champion,
            [called[player] for player in crowning.holders if player in called],
            [called[player] for player in crowning.departed if player in called],
            crowning.failure,
            lacks_permission=chosen.awards and seen is not None and not seen.may_manage,
        ),
        {channel: inspector.has_channel(server, channel) for channel in await public_channels.of_server(sql, server)},
        core.calendar.close_of(today),
        inspector.is_member(server),
        could_post_here=inspector.permissions(server, manager.channel or 0) is not None,
        hidden=await members.hidden_in(sql, server),
        players_by_week=await players_by_week(manager),
        language=await languages.of_server(sql, server),
        is_language_automatic=not (await find_languages(sql, None, server)).servers_choice,
    )


async def players_by_week(manager: Player) -> dict[date, int]:
    """Map each of the latest weeks' Mondays to how many played a daily in the server. This week comes last."""
    server, sql, today = manager.require_managed_server(), manager.db.report, await manager.core.calendar.today()
    mondays = [monday_of(today) - 7 * ago * DAY for ago in reversed(range(WEEKS_CHARTED))]
    return {day: await standings.players_between(sql, server, day, min(today, day + 6 * DAY)) for day in mondays}


def lacking_in(inspector: Inspector, server: int, channel: int, mention: int | None = None) -> list[Permission]:
    granted, seen = inspector.permissions(server, channel), inspector.roles_in(server)
    if granted is None or not seen:
        return []
    needed = [Permission.VIEW, Permission.SEND, Permission.ATTACH]
    if mention and not seen.is_mentionable.get(mention, True):
        needed.append(Permission.MENTION)
    return [permission for permission in needed if permission not in granted]


async def _post_status(manager: Player, inspector: Inspector, today: date, mention: int | None) -> PostStatus | None:
    calendar, server, sql = manager.core.calendar, manager.require_server(), manager.db.report
    if not (settings := await posts.settings(sql, server)):
        return None
    zone, latest = ZoneInfo(settings.zone) if settings.zone else calendar.zone, await posts.latest(sql, server)
    is_todays = latest is not None and latest.day == today
    next_day = today + DAY if await posts.is_planned(sql, server, today) else today
    owes_pings = is_todays and latest is not None and latest.pings == "owed"
    moments = {hour: calendar.moment_in(next_day, hour, settings.zone) for hour in HOURS}
    return PostStatus(
        settings,
        latest,
        is_todays,
        next_at=int(max(calendar.now(), moments[settings.hour])),
        pings_at=calendar.moment_in(today, settings.hour, settings.zone) if owes_pings else None,
        zone=zone.key,
        day_turns=datetime.fromtimestamp(calendar.close_of(next_day - DAY), zone),
        late_hours={hour for hour in HOURS if datetime.fromtimestamp(moments[hour], zone).time() != time(hour)},
        lacks=lacking_in(inspector, server, settings.channel, mention),
    )
