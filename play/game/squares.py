"""The solver marks a finished daily's moves once, and the squares are then stored."""

import asyncio

from data import deals, squares
from engine.results.findings import Par
from engine.results.squares import Square
from engine.rules.base import Rules
from engine.rules.catalogue import MINI_WILDFLOWER
from play.game.open_game import OpenGame
from play.signals import GameChange
from play.solver import jobs


def seconds_for(rules: Rules) -> float:
    return 0.45 if rules == MINI_WILDFLOWER else 2.8


async def known(opened: OpenGame) -> tuple[Square, ...] | None:
    saved, cost = opened.saved, opened.game.cost
    if not cost or (saved.won and saved.par == Par(cost, is_proven=True)):
        return (Square.BEST,) * cost
    return await squares.of(opened.player.db.instant, saved.id)


async def search(opened: OpenGame) -> bool:
    """Returns whether the squares are known now. Callers share one search, which goes on if they stop waiting."""
    core, game_id = opened.player.core, opened.saved.id
    if game_id not in core.markings:
        core.markings[game_id] = core.background.start("Marking a game", _mark(opened))
        core.markings[game_id].add_done_callback(lambda _: core.markings.pop(game_id))
    await asyncio.wait([core.markings[game_id]])
    return await known(opened) is not None


async def _mark(opened: OpenGame) -> None:
    player, game = opened.player, opened.game
    if await known(opened) is not None:
        return
    rating = await deals.rating(player.db.read, game.rules.id, game.deal)
    assert rating, "a daily is rated"
    job = jobs.Mark(game, rating.solution.line, seconds=seconds_for(game.rules))
    marking = await player.core.solver.ask(player.id, job)
    async with player.db.transaction() as sql:
        await squares.add(sql, opened.saved.id, marking)
    player.core.signals.game_changed.announce(GameChange(opened.saved.id, player))
