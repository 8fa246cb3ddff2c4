"""Selecting the puzzle from the stock that a player is given next."""

from data import ladder, puzzle_stock
from data.database import Sql
from data.puzzles import Stocked
from engine.rules.base import Rules
from play.player import Player
from play.server import names


async def suited(sql: Sql, player: Player, rules: Rules) -> Stocked | None:
    skill, _ = await ladder.skill_of(sql, player.id)
    if player.server:
        await names.keep(sql, player)
        await ladder.enter(sql, player.server, player.id, skill)
    stocked = await puzzle_stock.nearest(sql, player.id, rules.id, skill.suited_by)
    if stocked:
        player.core.puzzle_stock.note_served(rules, skill.suited_by, stocked.skill.rating)
    return stocked
