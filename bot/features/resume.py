"""Finding a player's unfinished games."""

from dataclasses import replace

from bot import ui
from bot.features import ending, starting, table
from bot.services import Request
from data import games
from data.games import SavedGame, Unfinished
from engine.catalogue import GAMES
from engine.errors import Refusal


async def latest_game(request: Request, choice: str = "") -> SavedGame:
    open_games = await games.unfinished(request.db.read, request.player)
    if not open_games:
        raise Refusal("You have no unfinished game. `/solitaire start` deals one.")
    picked = [game for game in open_games if choice == _key(game)] or _matching(open_games, choice)
    if not picked:
        raise Refusal("None of your unfinished games matches that. Pick one from the list, or leave it out.")
    return await table.load(request, picked[0].id)


async def resume(request: Request, choice: str) -> ui.Reply:
    return await bring_here(request, await latest_game(request, choice))


async def bring_here(request: Request, saved: SavedGame, notice: str = "") -> ui.Reply:
    if saved.outcome:
        return replace(await ending.finished(request, saved), replace=False)
    await games.touch(request.db.write, saved.id, request.calendar.now())
    if saved.day:
        await table.count_here(request, saved)
    return starting.new_message(request, saved, notice)


async def suggest_games(request: Request, typed: str) -> list[tuple[str, str]]:
    found = _matching(await games.unfinished(request.db.read, request.player), typed)
    return [(_name(game), _key(game)) for game in found[: ui.MAX_OPTIONS]]


def _matching(open_games: list[Unfinished], typed: str) -> list[Unfinished]:
    words = typed.lower().replace("-", " ").split()
    return [game for game in open_games if all(word in _name(game).lower() for word in words)]


def _key(game: Unfinished) -> str:
    return f"#{game.id}"


def _name(game: Unfinished) -> str:
    which = f"daily of {game.day}" if game.day else f"deal {game.deal}"
    return f"{GAMES[game.game].name} · {which} · score {game.cost}"
