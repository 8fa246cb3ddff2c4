"""/solitaire resume."""

from bot import ui
from bot.reply import Reply
from bot.screens.game import starting
from play.game import resume as unfinished
from play.player import Player


async def resume(player: Player, choice: str) -> Reply:
    return await starting.new_message(await unfinished.resume(player, choice))


async def suggest_games(player: Player, typed: str) -> list[tuple[str, str]]:
    found = await unfinished.find(player, typed, ui.MAX_OPTIONS, whole=False)
    return [(_name(game), unfinished.key_of(game)) for game in found]


def _name(game: unfinished.Unfinished) -> str:
    which = f"daily of {game.day}" if game.day else game.kind or (f"deal {game.deal}" if game.deal else "")
    return " · ".join(filter(None, [game.rules.name, which, f"score {game.cost}"]))
