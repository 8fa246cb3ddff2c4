"""A finished daily's squares: searched for once, and stored."""

import asyncio

from data import deals, squares
from engine.catalogue import MINI_WILDFLOWER
from engine.rules import Rules
from engine.squares import Square
from play.game.sitting import Sitting
from play.signals import GameChange
from play.solver import jobs


def seconds_for(rules: Rules) -> float:
    return 0.45 if rules == MINI_WILDFLOWER else 2.8


async def known(sitting: Sitting) -> tuple[Square, ...] | None:
    saved, cost = sitting.saved, sitting.game.cost
    if not cost or (saved.won and saved.par is not None and cost <= saved.par):
        return (Square.BEST,) * cost
    return await squares.of(sitting.player.db.instant, saved.id)


async def search(sitting: Sitting) -> bool:
    """Returns whether they are known now. All who wait share one search, which outlasts them."""
    core, game_id = sitting.player.core, sitting.saved.id
    if game_id not in core.markings:
        core.markings[game_id] = core.background.start("Marking a game", _mark(sitting))
        core.markings[game_id].add_done_callback(lambda _: core.markings.pop(game_id))
    await asyncio.wait([core.markings[game_id]])
    return await known(sitting) is not None


async def _mark(sitting: Sitting) -> None:
    player, game = sitting.player, sitting.game
    if await known(sitting) is not None:
        return
    rating = await deals.rating(player.db.read, game.rules.id, game.deal)
    assert rating, "a daily is rated"
    job = jobs.Mark(game, rating.solution.line, seconds=seconds_for(game.rules))
    marking = await player.core.solver.ask(player.id, job)
    async with player.db.transaction() as sql:
        await squares.add(sql, sitting.saved.id, marking)
    player.core.signals.game_changed.announce(GameChange(sitting.saved.id, player, player.in_chat))
