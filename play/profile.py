"""A player's own data: their settings, their history, and erasing it all."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from data import matches, players, standings, tournaments
from data.players import Preferences as Preferences
from data.players import Record
from engine.errors import Refusal
from engine.results.scoring import Month, Span, streaks
from engine.rules.base import Rules
from play.eraser import STILL_ERASING
from play.player import Player
from play.server import names

PATIENCE = 30  # `forget` waits this many seconds. Only a failing disk or an overload makes an erasure slower.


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
    tournaments_won: int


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
        tournaments_won=await tournaments.won_by(sql, player.id, game),
    )


async def streak(player: Player) -> int:
    today = await player.core.calendar.today()
    return streaks(await players.dailies(player.db.read, player.id, today), today)[0]


async def forget(player: Player) -> bool:
    """Delete all that is held about the player. Return False if the database's log still holds some for now."""
    core, appearances = player.core, await names.appearances(player.db.read, player.id)
    erasing = await core.eraser.begin(player.id)
    core.signals.player_erased.announce(player.id)
    erasing.add_done_callback(lambda _: names.redraw(core, *appearances))
    await asyncio.wait([erasing], timeout=PATIENCE)
    if not erasing.done():
        raise Refusal(STILL_ERASING())
    return erasing.result()
