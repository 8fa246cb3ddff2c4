"""Planning a tournament in a private preview, and opening it."""

from datetime import datetime
from itertools import count, cycle, islice
from typing import Any, NamedTuple, Protocol
from zoneinfo import ZoneInfo

from data import bulletins, plans, posts, tournaments
from data.database import Sql
from data.plans import Pace as Pace
from data.plans import Plan as Plan
from engine.days import DAY
from engine.errors import Refusal
from engine.rules.catalogue import MAIN_GAMES
from language import Phrase, plural, tr
from play.answers import check_length
from play.core import Core
from play.match import matches
from play.match.matches import MatchKind, Round
from play.player import Player
from play.server import sharing
from play.server.panel import Permission
from play.server.roles import ServerRoles
from play.server.troubles import Trouble
from play.tournament import rounds, standings
from play.tournament.start_times import check_start, read_start

USUAL = Plan()
ROUNDS = range(1, 8)
MOST_OPEN = 3  # in one server
LONGEST_NAME = 60
DAYS_AT_ONCE = 2
_REPEATED = Phrase("The next one is open already.")


class Inspector(Protocol):
    def roles_in(self, server: int) -> ServerRoles | None: ...

    def granted(self, server: int, channel: int) -> set[Permission]:
        """Returns the bot's own permissions in a channel or a thread. It has none where it is not a member."""


class Preview(NamedTuple):
    plan: Plan
    rounds: list[Round]
    zone: ZoneInfo
    can_announce: bool
    can_picture: bool
    can_ping: bool


async def draft(organiser: Player, plan: Plan, start: str = "") -> Plan:
    server, now = await _check_may_organise(organiser), organiser.core.calendar.now()
    check_length(plan.name, LONGEST_NAME)
    await _check_room(organiser.db.read, server, now)
    if start:
        plan = plan._replace(start=read_start(start, now, await _zone_of(organiser.core, server)))
    return await _save(organiser.db.write, organiser, plan._replace(name=" ".join(plan.name.split())))


async def draft_again(organiser: Player, match_id: int) -> Plan:
    """Plans the same event at the same time of the week, in the first week for which that is still to come."""
    server, now = await _check_may_organise(organiser), organiser.core.calendar.now()
    match, plan = await standings.load_for(organiser, match_id)
    if await plans.is_repeated(organiser.db.read, match.id):
        raise Refusal(_REPEATED())
    first = datetime.fromtimestamp(match.starts_at, await _zone_of(organiser.core, server))
    start = next(start for weeks in count(1) if (start := (first + 7 * weeks * DAY).timestamp()) > now)
    again = plan._replace(start=check_start(start, now), follows=match.id, match=None, id=None)
    return await draft(organiser, again)


async def change(organiser: Player, plan_id: int, **changes: Any) -> Plan:
    await _check_may_organise(organiser)
    async with organiser.db.transaction() as sql:
        return await _save(sql, organiser, (await _own_draft(sql, organiser, plan_id))._replace(**changes))


async def choose_role(organiser: Player, inspector: Inspector, plan_id: int, role: int | None) -> Plan:
    _check_may_ping(organiser, inspector, role)
    return await change(organiser, plan_id, role=role)


async def preview(organiser: Player, inspector: Inspector, plan: Plan) -> Preview:
    server, now = organiser.require_server(), organiser.core.calendar.now()
    zone, granted = await _zone_of(organiser.core, server), inspector.granted(server, organiser.channel or 0)
    seen = inspector.roles_in(server)
    is_mentionable = not (plan.role and seen) or seen.is_mentionable.get(plan.role, True)
    return Preview(
        plan,
        schedule(plan, now, zone),
        zone,
        can_announce=Permission.SEND in granted,
        can_picture=Permission.ATTACH in granted,
        can_ping=is_mentionable or Permission.MENTION in granted,
    )


async def open_tournament(organiser: Player, inspector: Inspector, plan_id: int) -> int:
    """Returns the new match. The organiser's rights and the plan are checked again, since a preview can be old."""
    server, core = await _check_may_organise(organiser), organiser.core
    zone = await _zone_of(core, server)
    async with organiser.db.transaction() as sql:
        plan, now = await _own_draft(sql, organiser, plan_id), core.calendar.now()
        await _check_room(sql, server, now)
        _check_may_ping(organiser, inspector, plan.role)
        if plan.start:
            check_start(plan.start, now)
        if plan.follows and await plans.is_repeated(sql, plan.follows):
            raise Refusal(_REPEATED())
        match = await matches.create_with_rounds(sql, organiser, MatchKind.TOURNAMENT, schedule(plan, now, zone), now)
        await _save(sql, organiser, plan._replace(match=match.id, may_ping_any=organiser.may_ping_any))
        await bulletins.add(sql, match.id, server, match.starts_at)
    if match.open_rounds(now):
        rounds.start_dealing(core, match.id, 1)
    return match.id


def schedule(plan: Plan, now: float, zone: ZoneInfo) -> list[Round]:
    """Daily rounds keep their time of day when the zone's clocks change."""
    start = plan.start or now

    def after(days: int) -> float:
        return (datetime.fromtimestamp(start, zone) + days * DAY).timestamp() if days else start

    games = enumerate(islice(cycle([plan.rules] if plan.rules else MAIN_GAMES), plan.rounds), 1)
    if plan.pace is Pace.DAILY:
        return [Round(number, rules, None, after(number - 1), after(number)) for number, rules in games]
    return [Round(number, rules, None, start, after(DAYS_AT_ONCE)) for number, rules in games]


async def drop_old_previews(core: Core) -> None:
    await plans.delete_previews(core.db.write, core.calendar.now() - DAY.total_seconds())


async def _check_may_organise(player: Player) -> int:
    if not player.server:
        raise Refusal(tr("A tournament belongs to a server, so open it in one."))
    if not player.may_organise:
        raise Refusal(tr("That takes the Manage Server or Manage Events permission."))
    await sharing.check_may_post(player)
    return player.server


def _check_may_ping(organiser: Player, inspector: Inspector, role: int | None) -> None:
    if not role:
        return
    if not (seen := inspector.roles_in(organiser.require_server())):
        raise Refusal(Trouble.OUT_OF_SIGHT.value())
    if role not in seen.is_mentionable:
        raise Refusal(tr("Choose a role that members opt in to. I never mention everyone."))
    if not (seen.is_mentionable[role] or organiser.may_ping_any):
        raise Refusal(tr("You may not mention <@&{role}>, so I will not ping it for you.", role=role))


async def _check_room(sql: Sql, server: int, now: float) -> None:
    if len(await tournaments.open_in(sql, server, now)) >= MOST_OPEN:
        too_many = plural(
            "This server has {count} tournament open, which is the most.",
            "This server has {count} tournaments open, which is the most.",
            MOST_OPEN,
        )
        raise Refusal(f"{too_many} {matches.TRY_LATER}")


async def _own_draft(sql: Sql, organiser: Player, plan_id: int) -> Plan:
    if not (plan := await plans.find(sql, plan_id, organiser.id, organiser.require_server())):
        raise Refusal(tr("That preview has expired. `/solitaire tournament` makes another."))
    if plan.match:
        raise Refusal(tr("You have opened this tournament already."))
    return plan


async def _save(sql: Sql, organiser: Player, plan: Plan) -> Plan:
    if plan.rounds not in ROUNDS:
        raise Refusal(tr("A tournament has from {fewest} to {most} rounds.", fewest=ROUNDS[0], most=ROUNDS[-1]))
    return await plans.save(sql, plan, organiser.id, organiser.require_server(), organiser.core.calendar.now())


async def _zone_of(core: Core, server: int) -> ZoneInfo:
    """A server's zone is the one that it chose for its daily post, or else the bot's."""
    zone = await posts.zone_of(core.db.read, server)
    return ZoneInfo(zone) if zone else core.calendar.zone
