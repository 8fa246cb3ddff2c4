"""The router takes a button's id to its handler."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVarTuple

from bot.answering.boards import Tap
from bot.buttons.ids import Action, BoardAction, read_number
from bot.reply import Ignored, Reply
from bot.screens.game import presenting, starting
from engine.errors import Refusal
from language import tr
from play.game import acts
from play.game.open_game import NotYours, OpenGame, take_up
from play.offers import Offer
from play.player import Player

Arguments = TypeVarTuple("Arguments")
Route = Callable[[Player, list[str], Tap], Awaitable[Reply]]


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, Route] = {}
        self.redrawing: set[str] = set()  # These actions can redraw a public message.

    def add(self, action: Action[*Arguments], handler: Callable[[Player, *Arguments], Awaitable[Reply]]) -> None:
        async def route(player: Player, words: list[str], _: Tap) -> Reply:
            with _reading():
                arguments = action.read(words)
            return await handler(player, *arguments)

        self._register(action, route)

    def offer(self, action: BoardAction[*Arguments], offer_of: Callable[[*Arguments], Offer]) -> None:
        """Adds a button that does something to a game."""

        async def answer(opened: OpenGame, tap: Tap, seen: int | None, arguments: tuple[*Arguments]) -> Reply:
            offer = offer_of(*arguments)._replace(revision=seen)
            if tap.is_too_soon(opened.saved.id, offer.act):
                raise Ignored
            return await presenting.answer(opened, offer, await acts.perform(opened, offer))

        self._on_game(action, answer)

    def view(self, action: BoardAction[()], show: Callable[[OpenGame], Awaitable[Reply]]) -> None:
        """Adds a button that only shows a game in another way, such as its menu."""
        self._on_game(action, lambda opened, *_: show(opened))

    async def perform(self, player: Player, custom_id: str, tap: Tap) -> Reply:
        name, *words = custom_id.split(":")
        with _reading():
            route = self.routes[name]
        return await route(player, words, tap)

    def _on_game(
        self,
        action: BoardAction[*Arguments],
        answer: Callable[[OpenGame, Tap, int | None, tuple[*Arguments]], Awaitable[Reply]],
    ) -> None:
        async def route(player: Player, words: list[str], tap: Tap) -> Reply:
            with _reading():
                game_id = read_number(words[0])
                seen = tap.seen_revision(game_id) if action.steady and not words[1:] else read_number(words[1])
                arguments = action.read(words[2:])
            try:
                opened = await take_up(player, game_id)
            except NotYours as refusal:
                return starting.invitation(refusal)
            return await answer(opened, tap, seen, arguments)

        self._register(action, route)

    def _register(self, action: Action[*Arguments] | BoardAction[*Arguments], route: Route) -> None:
        if action.name in self.routes:
            raise ValueError(f"Two actions are named {action.name!r}.")
        self.routes[action.name] = route
        if action.redraws:
            self.redrawing.add(action.name)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError, Refusal):
        raise Refusal(tr("I do not recognise that button. `/solitaire resume` brings back your game.")) from None
