"""What every tap on a board goes through: whose game it is, whether the board is current, and saving."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from bot import ui
from bot.actions import Reader, action, action_id, number
from bot.features import board, ending
from bot.services import Request
from bot.solver import Unavailable
from data import games, results
from data.games import Outdated, SavedGame
from engine.errors import Refusal

BoardHandler = TypeVar("BoardHandler", bound=Callable[..., Awaitable[ui.Reply]])
Answer = TypeVar("Answer")
GONE = "That game no longer exists. `/solitaire start` deals a new one."


def on_board(name: str, *readers: Reader, finished: bool = False) -> Callable[[BoardHandler], BoardHandler]:
    """Register a handler that is given the game, only for its owner's tap on its current board."""

    def register(handler: BoardHandler) -> BoardHandler:
        @action(name, number, number, *readers)
        async def guarded(request: Request, game_id: int, revision: int, *arguments: Any) -> ui.Reply:
            saved = await load(request, game_id)
            if saved.player != request.player:
                return _not_yours(saved)
            if saved.revision == revision and bool(saved.outcome) == finished:
                try:
                    return await handler(request, saved, *arguments)
                except Outdated:
                    saved = await load(request, game_id)
            if saved.outcome:
                return await ending.finished(request, saved)
            return board.in_play(saved, request.name, "-# That tap was for an earlier board. This is the current one.")

        return handler

    return register


async def load(request: Request, game_id: int) -> SavedGame:
    if saved := await games.load(request.db.read, game_id):
        return saved
    raise Refusal(GONE)


async def save(request: Request, saved: SavedGame) -> SavedGame:
    now = request.calendar.now()
    if not saved.won:
        return await games.save(request.db.write, saved, now)
    async with request.db.transaction() as sql:
        saved = await games.save(sql, saved, now)
        if request.member and not saved.private:
            await results.enter(sql, saved, request.member)
        else:
            await results.record(sql, saved)
    return saved


async def count_here(request: Request, saved: SavedGame) -> None:
    """Put the game on the boards of the server that the player has chosen to play or share it in."""
    if request.member:
        async with request.db.transaction() as sql:
            if current := await games.load(sql, saved.id):  # it may have been won meanwhile
                await results.enter(sql, current, request.member)


def thinking(
    request: Request,
    saved: SavedGame,
    notice: str,
    ask: Callable[[], Awaitable[Answer]],
    tell: Callable[[SavedGame, Answer], Awaitable[ui.Reply]],
) -> ui.Reply:
    """The board now, still playable, and then again with the solver's answer, unless the player has moved on."""

    async def unchanged() -> SavedGame:
        current = await games.load(request.db.read, saved.id)
        if not current or current.revision != saved.revision:
            raise Outdated
        return current

    async def later() -> ui.Reply | None:
        with suppress(Outdated):
            try:
                answer = await ask()
            except Unavailable as error:
                return board.in_play(await unchanged(), request.name, str(error))
            return await tell(await unchanged(), answer)
        return None

    return replace(board.in_play(saved, request.name, f"⏳ {notice}"), later=later)


def _not_yours(saved: SavedGame) -> ui.Reply:
    rules = saved.game.rules
    if saved.day:
        offer = ui.button("Play the daily", action_id("daily", rules.id), ui.PRIMARY)
    elif saved.private:
        offer = ending.play_again(saved, f"Play {rules.name}")
    else:
        offer = ui.button("Play this deal", action_id("deal", rules.id, saved.game.deal), ui.PRIMARY)
    return ui.note("This board is someone else's, but you can have one of your own.", offer)
