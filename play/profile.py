"""What is the player's own: settings, their record, and erasing it all."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from data import matches, players, standings
from data.database import Database
from data.players import Preferences as Preferences
from data.players import Record
from engine.rules import Rules
from engine.scoring import Month, Span, streaks
from play.player import Player
from play.server import names

EMPTYING_PAUSE = 5  # seconds; each try holds up other writes for a moment


class Setting(StrEnum):
    FOUR_COLOURS = "four_colours"
    AUTOPLAY = "autoplay"
    TEXT_BOARD = "text_board"
    COACH = "coach"


@dataclass(frozen=True)
class History:
    record: Record
    today: date
    dailies: dict[date, bool]
    months: dict[date, Month]
    weeks_won: int
    months_won: int
    races_won: int


async def preferences(player: Player) -> Preferences:
    return await players.preferences(player.db.read, player.id)


async def change(player: Player, setting: Setting, on: bool) -> None:
    async with player.db.transaction() as sql:
        chosen = replace(await players.preferences(sql, player.id), **{setting.value: on})
        await players.set_preferences(sql, player.id, chosen)


async def look_back(player: Player, rules: Rules | None) -> History:
    sql, today, game = player.db.report, await player.core.calendar.today(), rules.id if rules else None
    return History(
        await players.record(sql, player.id, game),
        today,
        await players.dailies(sql, player.id, today, game),
        await players.months(sql, player.id, today, game),
        weeks_won=await standings.championships(sql, player.id, "????-W??", Span.WEEK.key(today)),
        months_won=await standings.championships(sql, player.id, "????-??", Span.MONTH.key(today)),
        races_won=await matches.races_won(sql, player.id, game),
    )


async def streak(player: Player) -> int:
    today = await player.core.calendar.today()
    return streaks(await players.dailies(player.db.read, player.id, today), today)[0]


async def forget(player: Player) -> bool:
    """Delete all that is held about the player. Returns whether it has left the files too, or is yet to."""
    today = await player.core.calendar.today()
    async with player.db.transaction() as sql:
        appearances = await names.appearances(sql, player.id)
        await players.forget(sql, player.id, today)
    player.core.signals.player_erased.announce(player.id)
    names.redraw(player.core, *appearances)
    if await player.db.empty_log():
        return True
    player.core.background.start("Emptying the database's log", _keep_emptying_log(player.db))
    return False


async def _keep_emptying_log(database: Database) -> None:
    while True:
        await asyncio.sleep(EMPTYING_PAUSE)
        if await database.empty_log():
            return
