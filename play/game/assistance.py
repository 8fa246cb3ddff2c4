"""Once a player has been shown a deal's solution, hints or review, their play of it is assisted."""

from data import games, helped
from engine.catalogue import GAMES
from engine.rules import Rules
from play.game.sitting import Sitting
from play.player import Player


def laid_out_alike(rules: Rules, deal: int) -> list[Rules]:
    """Such games share their solutions."""
    return [other for other in GAMES.values() if other.deal(deal) == rules.deal(deal)]


async def note_help(player: Player, rules: Rules, deal: int) -> None:
    """Call this before showing it."""
    async with player.db.transaction() as sql:
        for other in laid_out_alike(rules, deal):
            await helped.add(sql, player.id, other.id, deal, hinted=False)


async def note_help_in_play(sitting: Sitting, *, hinted: bool) -> None:
    player, game = sitting.player, sitting.game
    async with player.db.transaction() as sql:
        await games.mark_assisted(sql, sitting.saved.id)
        for other in laid_out_alike(game.rules, game.deal):
            for seer in {player.id, *sitting.mode.onlookers()}:
                await helped.add(sql, seer, other.id, game.deal, hinted=hinted and seer == player.id)
