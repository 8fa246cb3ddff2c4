"""The role that the daily post mentions, and the role that the bot makes for each week's champion."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, Protocol

from data import roles, standings
from engine.days import DAY
from engine.errors import Refusal
from engine.results.scoring import Span
from language import tr
from play.core import Core
from play.player import Player
from play.server.digest import NAMED_CHAMPIONS
from play.server.troubles import Failure, Gone, Refused, Trouble

REFUSAL_PAUSE = 300  # Seconds to wait after a refusal, because Discord bans an address that is refused too often.


class ServerRoles(NamedTuple):
    is_mentionable: Mapping[int, bool]  # It has every role but @everyone.
    may_manage: bool  # Whether the bot has Manage Roles.


class RoleKeeper(Protocol):
    """Discord's roles. Each request may raise Delayed or Refused, and raises Gone for a member who has left."""

    def roles_in(self, server: int) -> ServerRoles | None:
        """Return what the gateway last said of the server's roles, or None if the bot cannot see the server."""

    async def role_exists(self, server: int, role: int) -> bool: ...

    async def create_role(self, server: int) -> int:
        """Make a champion's role, which grants nothing, and return its id."""

    async def holds(self, server: int, member: int, role: int) -> bool: ...

    async def set_role(self, server: int, member: int, role: int, *, held: bool) -> None: ...


@dataclass
class Crowning:
    """What came of putting a server's champion's role right."""

    holders: list[int] = field(default_factory=list)
    departed: list[int] = field(default_factory=list)  # These champions have left the server.
    failure: Failure | None = None

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self.failure = self.failure or failure


async def set_mention(manager: Player, keeper: RoleKeeper, role: int | None) -> None:
    server = manager.require_managed_server()
    if role and role not in _require_roles(keeper, server).is_mentionable:
        raise Refusal(tr("Choose a role that members opt in to. I never mention everyone."))
    await roles.set_mention(manager.db.write, server, role, manager.core.calendar.now())


async def set_awards(manager: Player, keeper: RoleKeeper, awards: bool) -> None:
    server = manager.require_managed_server()
    if awards:
        _require_roles(keeper, server)
    await roles.set_awards(manager.db.write, server, awards)


def _require_roles(keeper: RoleKeeper, server: int) -> ServerRoles:
    if not (found := keeper.roles_in(server)):
        raise Refusal(Trouble.OUT_OF_SIGHT.value())
    return found


async def keep_up(core: Core, keeper: RoleKeeper) -> None:
    """Put each champion's role right once a day, and after a hide, an erasure, a failure or the role's deletion."""
    for server in await roles.due(core.db.read, await core.calendar.today(), core.calendar.now()):
        if core.serves(server) and keeper.roles_in(server):
            await put_right(core, keeper, server)


async def note_deleted(core: Core, server: int, role: int) -> None:
    await roles.note_deleted(core.db.write, server, role)


async def put_right(core: Core, keeper: RoleKeeper, server: int) -> Crowning:
    """Give the role to last week's champions, and take back every other that the bot has given."""
    async with core.role_locks[server]:
        today, now, crowning = await core.calendar.today(), core.calendar.now(), Crowning()
        # This write comes first, so that a hide meanwhile asks for another check, and a crash leaves a retry.
        await roles.set_checked(core.db.write, server, today, retry_at=now)
        chosen, role, champions = await roles.of_server(core.db.read, server), None, []
        if chosen.awards:
            role, champions = chosen.champion, await _champions(core, server, today)
            with crowning.noting_failure():
                if not (role and await keeper.role_exists(server, role)):
                    role = await keeper.create_role(server)
                    await roles.set_champion_role(core.db.write, server, role)
                for player in champions:
                    has_it = await _give(core, keeper, server, player, role)
                    (crowning.holders if has_it else crowning.departed).append(player)
        for player, given in await roles.crowned(core.db.read, server):
            if given != role or player not in champions:
                with crowning.noting_failure():
                    await _take_back(core, keeper, server, player, given)
        if failure := crowning.failure:
            pause = REFUSAL_PAUSE if isinstance(failure, Refused) else failure.retry_after
        await roles.set_retry(core.db.write, server, now + pause if failure else None)
        return crowning


async def _give(core: Core, keeper: RoleKeeper, server: int, player: int, role: int) -> bool:
    """Return False if the player has left. A role that someone gave by hand is not noted, and so is never taken."""
    try:
        if not await keeper.holds(server, player, role):
            await roles.crown(core.db.write, server, player, role)  # Note it first, in case of a crash.
            await keeper.set_role(server, player, role, held=True)
    except Gone:
        return False
    return True


async def _take_back(core: Core, keeper: RoleKeeper, server: int, player: int, role: int) -> None:
    with suppress(Gone):
        if await keeper.holds(server, player, role):
            await keeper.set_role(server, player, role, held=False)
    await roles.uncrown(core.db.write, server, player, role)


async def _champions(core: Core, server: int, today: date) -> list[int]:
    last_week = Span.WEEK.key(today - 7 * DAY)
    rows, _ = await standings.best_of_span(core.db.read, server, standings.ALL_GAMES, last_week, NAMED_CHAMPIONS)
    return [row.player for row in rows if row.place == 1]
