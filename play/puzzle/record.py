"""A player's puzzles taken together, and a server's ladder."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime

from data import ladder
from data.ladder import Rung as Rung
from engine.puzzles.puzzle import Theme
from play.player import Player
from play.server import leaderboards, names
from play.server.leaderboards import Period

CHARTED = 300  # how many of a player's latest attempts their chart shows
FEWEST_OF_A_THEME = 3  # attempts, before a theme can be called their weakest


@dataclass(frozen=True)
class PuzzleRecord:
    ratings: list[tuple[date, int]]  # after each attempt
    is_settled: bool
    attempts: int
    weakest: Theme | None


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung]  # one page of them
    own: Rung | None
    page: int
    last_page: int
    is_hidden: bool  # this and the next two are about the player who asked
    rating: int | None  # None before their first rated puzzle
    puzzles_to_settle: int
    dailies_period: Period | None  # where the way back to the dailies' boards leads


async def record_of(player: Player) -> PuzzleRecord | None:
    sql, zone = player.db.report, player.core.calendar.zone
    if not (history := await ladder.history(sql, player.id, CHARTED)):
        return None
    skill, attempts = await ladder.skill_of(sql, player.id)
    met = Counter(theme for attempt in history for theme in attempt.themes)
    missed = Counter(theme for attempt in history for theme in attempt.themes if not attempt.solved)
    often_met = [theme for theme in missed if met[theme] >= FEWEST_OF_A_THEME]
    weakest = max(often_met, key=lambda theme: missed[theme] / met[theme], default=None)
    ratings = [(datetime.fromtimestamp(attempt.at, zone).date(), round(attempt.rating)) for attempt in history]
    return PuzzleRecord(ratings, skill.is_settled, attempts, weakest)


async def ladder_of(player: Player, page: int) -> Ladder:
    server, sql = player.require_server(), player.db.report
    last_page = max(0, await ladder.count(sql, server) - 1) // ladder.PAGE
    page = min(page, last_page)
    rungs, own = await ladder.page(sql, server, page), await ladder.rung_of(sql, server, player.id)
    skill, attempts = await ladder.skill_of(sql, player.id)
    return Ladder(
        rungs,
        own,
        page,
        last_page,
        await names.is_hidden(player),
        rating=round(skill.rating) if attempts else None,
        puzzles_to_settle=skill.puzzles_to_settle,
        dailies_period=await leaderboards.latest_with_wins(player, None),
    )
