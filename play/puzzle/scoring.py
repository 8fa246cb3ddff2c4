"""What an attempt does to the ratings. Only the first try counts."""

from data import ladder, posted_boards, puzzles
from data.database import Sql
from engine.puzzles.skill import after_attempt


async def decide(sql: Sql, game_id: int, *, solved: bool) -> None:
    """Call this in a transaction. An attempt that is decided already stays as it is."""
    attempt = await puzzles.attempt(sql, game_id)
    if not attempt or attempt.solved is not None:
        return
    stocked = attempt.stocked
    if stocked.is_mistake or attempt.warm_up or attempt.post:
        await puzzles.decide(sql, game_id, solved, None, None)
        if solved and stocked.is_mistake:
            await puzzles.set_due(sql, stocked.id, None)
        if solved and attempt.post:
            await posted_boards.add_solver(sql, attempt.post, attempt.player)
        return
    before, attempts = await ladder.skill_of(sql, attempt.player)
    player, puzzle = after_attempt(before, stocked.skill, solved=solved)
    await puzzles.decide(sql, game_id, solved, player.rating, round(player.rating) - round(before.rating))
    await puzzles.set_skill(sql, stocked.id, puzzle)
    await ladder.set_skill(sql, attempt.player, player, attempts + 1)
