"""Finding that a game is stuck, and leading the player back. Neither counts as help."""

from data import dead_ends, deals, games
from engine.errors import Refusal
from engine.rules.stuck import at_a_glance
from language import tr
from play.answers import Slow
from play.game import turns
from play.game.open_game import OpenGame, unchanged
from play.solver.jobs import LastWinnableTurn, ProveStuck
from play.solver.queue import Urgency

WAY_BACK_SECONDS = 3


def is_stuck(opened: OpenGame) -> bool | Slow[bool]:
    """Tells whether it is proven that no card can ever go home again."""
    core, rules, position = opened.player.core, opened.game.rules, opened.game.position

    async def prove() -> bool:
        stuck = await core.solver.ask(opened.player.id, ProveStuck(rules, position), Urgency.SPARE)
        core.known_stuck[rules.id, position] = stuck
        return stuck

    known = at_a_glance(rules, position)
    if known is None:
        known = core.known_stuck.get((rules.id, position))
    return Slow(prove) if known is None else known


async def go_back(opened: OpenGame) -> Slow[OpenGame]:
    """Rewinds to the last position that is proven winnable, or else to the deal."""
    player, game, stuck = opened.player, opened.game, is_stuck(opened)
    if not (await stuck.wait() if isinstance(stuck, Slow) else stuck):
        raise Refusal(tr("This game is not stuck."))

    async def search() -> OpenGame:
        wins = await games.plans(player.db.read, opened.saved.id)
        if rating := await deals.rating(player.db.read, game.rules.id, game.deal):
            wins += (rating.solution.line,)  # It may be a secret, but none of it is shown.
        turn = await player.core.solver.ask(player.id, LastWinnableTurn(game, wins, seconds=WAY_BACK_SECONDS))
        await dead_ends.add(player.db.write, opened.saved)
        return await turns.rewind(await unchanged(opened), turn or 0)

    return Slow(search)
