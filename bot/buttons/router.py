"""From a button's id to its handler, and what every tap on a board goes through on the way."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVarTuple

from bot.buttons.ids import Action, BoardAction, read_number
from bot.reply import Reply
from bot.screens.game import ending, starting
from engine.errors import Refusal
from play.game.sitting import NotYours, Outdated, Sitting, look_at, sit_down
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

    def on_board(
        self, action: BoardAction[*Arguments], handler: Callable[[Sitting, *Arguments], Awaitable[Reply]]
    ) -> None:
        """The handler is called only for a tap on the current board, by someone who may move there."""

        async def route(player: Player, words: list[str], seen_revision: SeenRevision) -> Reply:
            with _reading():
                game_id = read_number(words[0])
                revision = seen_revision(game_id) if action.steady and not words[1:] else read_number(words[1])
                arguments = action.read(words[2:])
            try:
                sitting = await sit_down(player, game_id)
            except NotYours as refusal:
                return starting.invitation(refusal)
            is_current = revision in (None, sitting.saved.revision) or action.finished is None
            if is_current and action.finished in (None, bool(sitting.saved.outcome)):
                with suppress(Outdated):
                    return await handler(sitting, *arguments)
                sitting = await look_at(player, game_id)
            return await ending.current(sitting, "-# That tap was for an earlier board. This is the current one.")

        self._register(action.name, route)

    async def perform(self, player: Player, custom_id: str, seen_revision: SeenRevision) -> Reply:
        name, *words = custom_id.split(":")
        with _reading():
            route = self.routes[name]
        return await route(player, words, seen_revision)

    def _register(self, name: str, route: Route) -> None:
        if name in self.routes:
            raise ValueError(f"Two actions are named {name!r}.")
        self.routes[name] = route


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError, Refusal):
        raise Refusal("I do not recognise that button. `/solitaire resume` brings back your game.") from None
