"""Giving a player their next puzzle: a warm-up, a mistake of their own that is due, or one near their rating."""

from datetime import date

from data import games, history, puzzles
from data.database import Sql
from data.games import Kind, Outcome
from data.puzzles import Attempt, Stocked
from engine.days import DAY
from engine.rules.base import Rules
from engine.rules.catalogue import WILDFLOWER
from play.answers import Slow
from play.game import starting
from play.game.open_game import OpenGame, take_up
from play.player import Player
from play.puzzle.selecting import suited
from play.signals import GameChange

WARM_UPS = 3  # This many unrated puzzles follow a lesson.


async def next_puzzle(player: Player, rules: Rules | None) -> OpenGame | Slow[OpenGame]:
    """A player has one open puzzle in each game, and gets that one back until it is solved, missed or skipped."""
    today = await player.core.calendar.today()
    async with player.db.transaction() as sql:
        latest = await puzzles.latest_attempt(sql, player.id)
        game = rules or (latest.stocked.puzzle.rules if latest else WILDFLOWER)
        unfinished = await puzzles.unfinished_attempt(sql, player.id, game.id)
        if unfinished and unfinished.solved is None:
            game_id: int | None = unfinished.game_id
        else:
            await starting.check_pace(player, sql)
            if unfinished and (saved := await games.load(sql, unfinished.game_id)):
                await games.save(sql, saved._replace(outcome=Outcome.GIVEN_UP))
            tried = await history.puzzles_since_lesson(sql, player.id)
            warm_up = tried + 1 if tried is not None and tried < WARM_UPS else 0
            stocked = None if warm_up else await _mistake(sql, player, rules, latest, today)
            stocked = stocked or await suited(sql, player, game)
            game_id = await begin(sql, player, stocked, warm_up) if stocked else None
    if unfinished and unfinished.game_id != game_id:
        player.core.signals.game_changed.announce(GameChange(unfinished.game_id))
    return await take_up(player, game_id) if game_id else Slow(lambda: _make_one(player, game))


async def _mistake(
    sql: Sql, player: Player, rules: Rules | None, latest: Attempt | None, today: date
) -> Stocked | None:
    """Two mistakes never come in a row, and none comes in a game that has a puzzle open."""
    if latest and latest.stocked.is_mistake:
        return None
    mistake = await puzzles.mistake_due(sql, player.id, rules.id if rules else None, today)
    if not mistake or await puzzles.unfinished_attempt(sql, player.id, mistake.puzzle.rules.id):
        return None
    await puzzles.set_due(sql, mistake.id, today + DAY)
    return mistake


async def begin(sql: Sql, player: Player, stocked: Stocked, warm_up: int = 0) -> int:
    now = player.core.calendar.now()
    saved = await games.create(sql, player.id, stocked.puzzle.game, now, private=True, kind=Kind.PUZZLE)
    await puzzles.begin_attempt(sql, saved.id, player.id, stocked.id, warm_up)
    return saved.id


async def _make_one(player: Player, rules: Rules) -> OpenGame:
    await player.core.puzzle_stock.make(player.id, rules)
    begun = await next_puzzle(player, rules)
    return await begun.wait() if isinstance(begun, Slow) else begun
