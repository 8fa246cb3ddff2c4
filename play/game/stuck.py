"""Saying when a game is over although moves are left. It is free, in every mode."""

from engine.errors import Refusal
from engine.position import Position
from engine.stuck import at_a_glance
from play.answers import Slow
from play.game import turns
from play.game.sitting import Sitting, unchanged
from play.solver.jobs import LastFreeTurn, ProveStuck
from play.solver.queue import Urgency

GLANCES_BACK = 8  # turns; a longer way back is the solver's to find


def is_stuck(sitting: Sitting) -> bool | Slow[bool]:
    """Whether it is proven that no card can ever go home again."""
    core, game = sitting.player.core, sitting.game

    async def prove() -> bool:
        stuck = await core.solver.ask(sitting.player.id, ProveStuck(game.rules, game.position), Urgency.SPARE)
        core.known_stuck[game.rules.id, game.position] = stuck
        return stuck

    known = _at_once(sitting, game.position)
    return Slow(prove) if known is None else known


async def go_back(sitting: Sitting) -> Sitting | Slow[Sitting]:
    """To the last position that was not stuck."""
    game = sitting.game
    if _at_once(sitting, game.position) is False:
        raise Refusal("This game is not stuck.")
    for turn, position in list(enumerate(game.positions()))[-2 : -2 - GLANCES_BACK : -1]:
        if (stuck := _at_once(sitting, position)) is False:
            return await turns.rewind(sitting, turn)
        if stuck is None:
            break

    async def search() -> Sitting:
        turn = await sitting.player.core.solver.ask(sitting.player.id, LastFreeTurn(game))
        if turn is None:
            raise Refusal("This deal was stuck from the start. The menu has a new game.")
        return await turns.rewind(await unchanged(sitting), turn)

    return Slow(search)


def _at_once(sitting: Sitting, position: Position) -> bool | None:
    rules = sitting.game.rules
    glance = at_a_glance(rules, position)
    return sitting.player.core.known_stuck.get((rules.id, position)) if glance is None else glance
