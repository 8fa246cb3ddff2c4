"""The role that the daily post mentions, and the one that moves to each week's champion."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple, Protocol

from data import roles, standings
from engine.days import DAY
from engine.errors import Refusal
from engine.results.scoring import Span
from language import Phrase, tr
from play.core import Core
from play.player import Player
from play.server.digest import NAMED_CHAMPIONS
from play.server.troubles import Delayed, Failure, Gone, Refused, Trouble

TWO_ROLES = Phrase("The role to mention and the champion's must be two different roles.")


class Role(NamedTuple):
    height: int  # a higher role has a greater one
    grants_anything: bool  # in the server, or in one of its channels
    is_managed: bool
    is_mentionable: bool


class Hierarchy(NamedTuple):
    roles: Mapping[int, Role]  # without the one that everyone has
    own_height: int  # of the bot's highest
    may_give: bool


class RoleKeeper(Protocol):
    """Those that wait may raise Delayed or Refused, which is Gone if the member has left."""

    def hierarchy(self, server: int) -> Hierarchy | None: ...

    async def highest_role(self, server: int, member: int) -> int | None:
        """None for the server's owner, who is above them all."""

    async def set_role(self, server: int, member: int, role: int, *, held: bool) -> None: ...


async def name_mention(manager: Player, keeper: RoleKeeper, role: int | None) -> None:
    server = manager.require_managed_server()
    if role and role not in _hierarchy(keeper, server).roles:
        raise Refusal(tr("Choose a role that members opt in to. I never mention everyone."))
    if role and role == (await roles.named(manager.db.read, server)).champion:
        raise Refusal(TWO_ROLES())
    await roles.name_mention(manager.db.write, server, role, manager.core.calendar.now())


async def name_champion(manager: Player, keeper: RoleKeeper, role: int | None) -> None:
    server, ceiling = manager.require_managed_server(), None
    if role:
        if role == (await roles.named(manager.db.read, server)).mention:
            raise Refusal(TWO_ROLES())
        hierarchy = _hierarchy(keeper, server)
        try:
            ceiling = await keeper.highest_role(server, manager.id)
        except Failure as problem:
            raise Refusal(tr("I could not check your roles, so nothing has changed. {why}", why=problem)) from None
        if fault := objection(hierarchy, role, ceiling):
            raise Refusal(tr("That cannot be the champion's role. {why}", why=fault))
    await roles.name_champion(manager.db.write, server, role, ceiling)


def _hierarchy(keeper: RoleKeeper, server: int) -> Hierarchy:
    if not (hierarchy := keeper.hierarchy(server)):
        raise Refusal(Trouble.OUT_OF_SIGHT.value())
    return hierarchy


def objection(hierarchy: Hierarchy, role: int, ceiling: int | None) -> str | None:
    """Why it is not safe to hand to whoever wins at cards."""
    if not (found := hierarchy.roles.get(role)):
        return tr("It has been deleted, or everyone has it.")
    if found.is_managed:
        return tr("An integration manages it.")
    if found.grants_anything:
        return tr("It grants a permission, in the server or in a channel, and must grant none.")
    if found.height >= hierarchy.own_height:
        return tr("It must be below my highest role, in Server Settings under Roles.")
    if ceiling and not (ceiling in hierarchy.roles and found.height < hierarchy.roles[ceiling].height):
        return tr("It must be below the highest role of the manager who chooses it.")
    return None


async def keep_up(core: Core, keeper: RoleKeeper) -> None:
    """Put each champion's role right once a day, and after a hide or an erasure. No post waits for this."""
    today = await core.calendar.today()
    for server in await roles.unchecked(core.db.read, today):
        if not keeper.hierarchy(server):
            continue
        await roles.set_checked(core.db.write, server, today)  # first, so that a change meanwhile is not lost
        try:
            await _move(core, keeper, server, today)
        except Delayed:
            await roles.set_checked(core.db.write, server, None)
        except Refused as refusal:
            await roles.set_problem(core.db.write, server, refusal.code)
            await roles.drop_erased(core.db.write, server)


async def _move(core: Core, keeper: RoleKeeper, server: int, today: date) -> None:
    named = await roles.named(core.db.read, server)
    champions = await _champions(core, server, today)
    for player, role in await roles.crowned(core.db.read, server):
        if role != named.champion or player not in champions:
            with suppress(Gone):
                await keeper.set_role(server, player, role, held=False)
            await roles.uncrown(core.db.write, server, player, role)
    if not named.champion:
        return
    for player in champions:
        if not (hierarchy := keeper.hierarchy(server)):
            raise Delayed(Trouble.OUT_OF_SIGHT)
        if not hierarchy.may_give or objection(hierarchy, named.champion, named.ceiling):
            return  # the panel says why
        await roles.crown(core.db.write, server, player, named.champion)  # first, so that no crash leaves it for good
        with suppress(Gone):
            await keeper.set_role(server, player, named.champion, held=True)


async def _champions(core: Core, server: int, today: date) -> list[int]:
    last_week = Span.WEEK.key(today - 7 * DAY)
    rows, _ = await standings.best_of_span(core.db.read, server, standings.ALL_GAMES, last_week, NAMED_CHAMPIONS)
    return [row.player for row in rows if row.place == 1]
