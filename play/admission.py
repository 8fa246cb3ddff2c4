"""A host can keep the bot to some servers. Anyone elsewhere is turned away before anything is stored about them."""

from data import players
from engine.errors import Refusal
from language import Phrase
from play.player import Player

PRIVATE = Phrase("This bot is private. It plays only in the servers that its host has chosen.")


def check(player: Player) -> None:
    if not player.core.serves(player.server):
        raise Refusal(PRIVATE())


async def check_may_erase(player: Player) -> None:
    """A player can erase their data from anywhere, even if their server has been taken off the list."""
    if player.core.servers and not await players.is_known(player.db.read, player.id):
        check(player)
