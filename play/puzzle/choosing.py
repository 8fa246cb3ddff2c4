"""Giving a player their next puzzle: one near their rating, or a mistake of their own that is due."""

from datetime import date

from data import games, puzzles
from data.database import Sql
from data.games import Kind, Outcome
from data.puzzles import Stocked
from engine.days import DAY
from engine.puzzles.puzzle import Puzzle
from engine.results.findings import Slip
from engine.rules.base import Rules
from engine.rules.catalogue import WILDFLOWER
from play.answers import Slow
from play.game import starting
from play.game.open_game import OpenGame, sit_down
from play.player import Player
from play.puzzle import scoring
from play.puzzle.selecting import suited
from play.signals import GameChange


async def next_puzzle(player: Player, rules: Rules | None, leaving: int | None = None) -> OpenGame | Slow[OpenGame]:
    """A player has one at a time. An undecided one comes back, unless it is the one that they are `leaving`."""
    today = await player.core.calendar.today()
    async with player.db.transaction() as sql:
        last = await puzzles.latest_attempt(sql, player.id)
        game = rules or (last.stocked.puzzle.rules if last else WILDFLOWER)
        if last and last.solved is None and last.game_id != leaving and last.stocked.puzzle.rules == game:
            game_id: int | None = last.game_id
        else:
            await starting.check_pace(player, sql)
            if last:
                await _leave(sql, last.game_id)
            is_mistakes_turn = not (last and last.stocked.is_mistake)
            stocked = await _mistake(sql, player, game if leaving else rules, today) if is_mistakes_turn else None
            stocked = stocked or await suited(sql, player, game)
            game_id = await _begin(sql, player, stocked) if stocked else None
    if last and last.game_id not in (game_id, leaving):
        player.core.signals.game_changed.announce(GameChange(last.game_id))
    return await sit_down(player, game_id) if game_id else Slow(lambda: _make_one(player, game))


async def keep_mistake(opened: OpenGame, slip: Slip) -> None:
    """The position before that turn comes back from tomorrow, to be won as the solver would."""
    player, before = opened.player, opened.game.rewind(slip.turns)
    mistake = Puzzle(before.rules, before.deal, before.steps, slip.better.line, rating=0, themes=())
    await puzzles.add(player.db.write, mistake, player.id, await player.core.calendar.today() + DAY)


async def _leave(sql: Sql, game_id: int) -> None:
    if (saved := await games.load(sql, game_id)) and not saved.outcome:
        await scoring.decide(sql, game_id, solved=False)
        await games.save(sql, saved._replace(outcome=Outcome.GIVEN_UP))


async def _mistake(sql: Sql, player: Player, rules: Rules | None, today: date) -> Stocked | None:
    mistake = await puzzles.mistake_due(sql, player.id, rules.id if rules else None, today)
    if mistake:
        await puzzles.set_due(sql, mistake.id, today + DAY)
    return mistake


async def _begin(sql: Sql, player: Player, stocked: Stocked) -> int:
    now = player.core.calendar.now()
    saved = await games.create(sql, player.id, stocked.puzzle.game, now, private=True, kind=Kind.PUZZLE)
    await puzzles.begin_attempt(sql, saved.id, player.id, stocked.id)
    return saved.id


async def _make_one(player: Player, rules: Rules) -> OpenGame:
    await player.core.puzzle_stock.make(player.id, rules)
    begun = await next_puzzle(player, rules)
    return await begun.wait() if isinstance(begun, Slow) else begun
