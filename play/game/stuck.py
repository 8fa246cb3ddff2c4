"""Saying when a game is over although moves are left, and the way back. Both are free, in every mode."""

from data import deals, games
from engine.errors import Refusal
from engine.stuck import at_a_glance
from language import tr
from play.answers import Slow
from play.game import turns
from play.game.sitting import Sitting, unchanged
from play.solver.jobs import LastWinnableTurn, ProveStuck
from play.solver.queue import Urgency

WAY_BACK_SECONDS = 3


def is_stuck(sitting: Sitting) -> bool | Slow[bool]:
    """Whether it is proven that no card can ever go home again."""
    core, rules, position = sitting.player.core, sitting.game.rules, sitting.game.position

    async def prove() -> bool:
        stuck = await core.solver.ask(sitting.player.id, ProveStuck(rules, position), Urgency.SPARE)
        core.known_stuck[rules.id, position] = stuck
        return stuck

    known = at_a_glance(rules, position)
    if known is None:
        known = core.known_stuck.get((rules.id, position))
    return Slow(prove) if known is None else known


async def go_back(sitting: Sitting) -> Slow[Sitting]:
    """To the last position that is proven winnable, or else to the deal."""
    player, game, stuck = sitting.player, sitting.game, is_stuck(sitting)
    if not (await stuck.wait() if isinstance(stuck, Slow) else stuck):
        raise Refusal(tr("This game is not stuck."))

    async def search() -> Sitting:
        wins = await games.plans(player.db.read, sitting.saved.id)
        if rating := await deals.rating(player.db.read, game.rules.id, game.deal):
            wins += (rating.solution.line,)  # even a secret one, since no move of it is shown
        turn = await player.core.solver.ask(player.id, LastWinnableTurn(game, wins, seconds=WAY_BACK_SECONDS))
        return await turns.rewind(await unchanged(sitting), turn or 0)

    return Slow(search)
