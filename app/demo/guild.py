"""The demo's one server: its channel, its members, and what its database holds before the bot starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from discord import Locale, Permissions

from data import deals, posts
from data.database import Sql, open_database
from engine.days import DAY
from engine.results.grading import daily_pars
from engine.results.starter import starter_ratings
from engine.rules.catalogue import DAILY_GAMES
from language import offered
from stand_in import guilds
from stand_in.payloads import LOCALE, Json, Place, server_id

WEEK = 7
SERVER = server_id(0)
CHANNEL, CHANNEL_NAME = SERVER + 1, "games"
MODERATORS = SERVER + 103
ROLES = {SERVER + 102: "Daily players", MODERATORS: "Moderators"}  # The lowest comes first.
_EVERYONE = Permissions(view_channel=True, send_messages=True, attach_files=True, use_application_commands=True)


@dataclass
class Member:
    id: int
    name: str
    moderator: bool
    locale: str = LOCALE  # This is the language of the member's Discord.

    @property
    def place(self) -> Place:
        permissions = Permissions.all() if self.moderator else _EVERYONE
        return Place(SERVER, channel=CHANNEL, permissions=permissions, name=self.name)


def members_named(names: Sequence[str]) -> list[Member]:
    """Make a member for each name. The first of them is the moderator."""
    return [Member(CHANNEL + 1 + number, name, moderator=number == 0) for number, name in enumerate(names)]


def locales() -> dict[str, str]:
    """Map Discord's code for each language that the bot speaks to that language's name."""

    def discord_code(code: str) -> str:
        """Return Discord's code for the language. Given es-419 and es-ES, it picks the country's, which sorts last."""
        return max((locale.value for locale in Locale if f"{locale.value}-".startswith(f"{code}-")), default=code)

    return {discord_code(language.code.replace("_", "-")): language.name for language in offered()}


def description(joined_at: float) -> Json:
    roles = [guilds.role(SERVER, "@everyone", 0, _EVERYONE)]
    for position, (role, name) in enumerate(ROLES.items(), 1):
        roles.append(guilds.role(role, name, position, Permissions.all() if role == MODERATORS else Permissions.none()))
    return guilds.guild(SERVER, joined_at, roles, [guilds.text_channel(CHANNEL, CHANNEL_NAME)])


async def stock(path: Path, today: date) -> None:
    async with open_database(path) as database, database.transaction() as sql:
        await _deal_a_week(sql, today)
        await posts.turn_on(sql, SERVER, CHANNEL, today - DAY)  # It is turned on yesterday, so today's post is due.


async def _deal_a_week(sql: Sql, today: date) -> None:
    """Take a week of dailies from the starter deals, so that none waits for the solver to compile."""
    for rules in DAILY_GAMES:
        unused = [rating for rating in starter_ratings() if rating.game == rules.id and rating.solution.optimal]
        for day in (today + ahead * DAY for ahead in range(WEEK)):
            par = daily_pars(rules, day.weekday())[-1]
            unused.sort(key=lambda rating: abs(rating.solution.cost - par))
            await deals.add(sql, unused.pop(0), day=day)
