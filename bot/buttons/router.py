"""From a button's id to its handler, and what every tap on a board goes through on the way."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVarTuple

from bot.buttons.ids import Action, BoardAction, read_number
from bot.reply import Reply
from bot.screens.game import board, starting
from engine.errors import Refusal
from language import tr
from play.game import acts
from play.game.open_game import NotYours, OpenGame, own_copy, sit_down
from play.offers import Offer
from play.player import Player

Arguments = TypeVarTuple("Arguments")
SeenRevision = Callable[[int], int | None]  # of a game, on the tapped message
Route = Callable[[Player, list[str], SeenRevision], Awaitable[Reply]]


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, Route] = {}

    def add(self, action: Action[*Arguments], handler: Callable[[Player, *Arguments], Awaitable[Reply]]) -> None:
        async def route(player: Player, words: list[str], _: SeenRevision) -> Reply:
            with _reading():
                arguments = action.read(words)
            return await handler(player, *arguments)

        self._register(action.name, route)

    def offer(self, action: BoardAction[*Arguments], offer_of: Callable[[*Arguments], Offer]) -> None:
        """A button that `play` performs, and that the board answers."""

        async def answer(opened: OpenGame, seen: int | None, arguments: tuple[*Arguments]) -> Reply:
            offer = offer_of(*arguments)
            if opened.is_everyones and offer.is_personal:
                return await board.beside(opened, board.draw(await acts.perform(await own_copy(opened), offer)))
            return await board.present(await acts.perform(opened, offer, seen))

        self._on_game(action, answer)

    def on_board(
        self,
        action: BoardAction[*Arguments],
        screen: Callable[[OpenGame, *Arguments], Awaitable[Reply]],
        *,
        in_private: bool = True,
    ) -> None:
        """A button that needs no particular position. From a shared board, its screen opens `in_private`."""

        async def answer(opened: OpenGame, _: int | None, arguments: tuple[*Arguments]) -> Reply:
            if opened.is_everyones and in_private:
                return await board.beside(opened, await screen(await own_copy(opened), *arguments))
            return await screen(opened, *arguments)

        self._on_game(action, answer)

    async def perform(self, player: Player, custom_id: str, seen_revision: SeenRevision) -> Reply:
        name, *words = custom_id.split(":")
        with _reading():
            route = self.routes[name]
        return await route(player, words, seen_revision)

    def _on_game(
        self,
        action: BoardAction[*Arguments],
        answer: Callable[[OpenGame, int | None, tuple[*Arguments]], Awaitable[Reply]],
    ) -> None:
        async def route(player: Player, words: list[str], seen_revision: SeenRevision) -> Reply:
            with _reading():
                game_id = read_number(words[0])
                seen = seen_revision(game_id) if action.steady and not words[1:] else read_number(words[1])
                arguments = action.read(words[2:])
            try:
                opened = await sit_down(player, game_id)
            except NotYours as refusal:
                return starting.invitation(refusal)
            return await answer(opened, seen, arguments)

        self._register(action.name, route)

    def _register(self, name: str, route: Route) -> None:
        if name in self.routes:
            raise ValueError(f"Two actions are named {name!r}.")
        self.routes[name] = route


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError, Refusal):
        raise Refusal(tr("I do not recognise that button. `/solitaire resume` brings back your game.")) from None
