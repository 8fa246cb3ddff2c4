"""Times a player's requests in chat and at the table, and lists every request that there is to time."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from statistics import median

import aiohttp

from benchmarks.table import table_link
from bot.answering.boards import NOTICING_SECONDS
from bot.buttons import actions
from bot.buttons.ids import Action, BoardAction
from engine.rules.game import Game
from engine.rules.moves import Line, format_line
from play.game.table import spot_of
from stand_in.payloads import Json, Message, Place
from stand_in.player import BOARD_ID, Player, state_of
from stand_in.process import until
from stand_in.server import Discord, Exchange
from web import encoding
from web.messages import ACTS

WORKING = "⏳"


class Timings(defaultdict[str, list[float]]):
    """Keeps timings by name, such as `/start` or `button undo`. Words after a comma tell cases apart."""

    def __init__(self) -> None:
        super().__init__(list)

    def show(self) -> None:
        for name, times in sorted(self.items(), key=lambda timed: -median(timed[1])):
            print(f"  {name:60} {1000 * median(times):7.1f} ms, worst {1000 * max(times):.0f}")

    def add(self, seconds: float, name: str, *cases: str) -> None:
        self[", ".join(filter(None, (name, *cases)))].append(seconds)

    def check_complete(self, discord: Discord) -> None:
        missing = set(_everything(discord)) - {name.partition(",")[0] for name in self}
        assert not missing, f"Not timed: {', '.join(sorted(missing))}. Add each to benchmarks/tour.py."


def _everything(discord: Discord) -> Iterator[str]:
    for group in discord.application.commands:
        for command in group["options"]:
            yield f"/{command['name']}"
            suggested = [option["name"] for option in command.get("options", ()) if option.get("autocomplete")]
            yield from (f"suggest /{command['name']} {option}" for option in suggested)
    declared = [*vars(actions).values(), *actions.FOR_OFFER.values()]
    yield from (f"button {action.name}" for action in declared if isinstance(action, Action | BoardAction))
    yield from (f"table {act}" for act in ("open", *ACTS))


class Visitor:
    """An answer must have controls or a picture, or else hold the words in `says`, so that no refusal is timed."""

    board: Message  # the latest board that an answer showed
    game = ""  # This name is added to each timing's, so that the games are timed apart.

    def __init__(self, discord: Discord, times: Timings, place: Place | None = None, user: int | None = None) -> None:
        self.player, self.times = Player(discord, place, user), times

    async def command(self, name: str, case: str = "", says: str = "", **options: str | int) -> Message:
        return await self._take(await self.player.command(name, **options), f"/{name}", case, says)

    async def type_moves(self, line: Line, case: str = "") -> Message:
        return await self.command("move", case, moves=format_line(line))

    async def suggest(self, name: str, option: str) -> None:
        exchange = await self.player.suggestions(name, option)
        assert exchange.answered.is_set(), name
        self.times.add(exchange.seconds, f"suggest /{name} {option}", self.game)

    async def tap(self, action: str, message: Message, case: str = "", says: str = "") -> Message:
        """Taps the control whose id starts with that. If there is none, it adds a button with that id first."""
        if not any(control.startswith(action) for control in message.controls):
            message.controls[action] = {"id": 1, "custom_id": action, "component_type": 2}
        exchange = await self.player.tap(action, message)
        if not exchange.answered.is_set():  # The bot ignores some buttons just after they appear.
            await asyncio.sleep(NOTICING_SECONDS)
            exchange = await self.player.tap(action, message)
        return await self._take(exchange, f"button {action.split(':')[0]}", case, says)

    async def on_board(self, *actions: str, case: str = "", says: str = "") -> Message:
        """Taps each action in turn. An action is a name and any arguments, without the game and the revision."""
        for action in actions:
            name, *arguments = action.split(":")
            whole = ":".join([name, *map(str, state_of(self.board)), *arguments])
            answer = await self.tap(whole, self.board, case, says)
        return answer

    @asynccontextmanager
    async def at_table(self) -> AsyncIterator["Page"]:
        self.player.board = self.board
        address, _, secret = (await table_link(self.player)).partition("#")
        self.times.add(self.player.history[-1].seconds, "button table")
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}socket") as socket:
            page = Page(socket, self.times, self.game)
            await page.send({"secret": secret}, "table open")
            yield page

    async def _take(self, exchange: Exchange, name: str, case: str, says: str) -> Message:
        assert exchange.answered.is_set(), name
        self.times.add(exchange.seconds, name, case, self.game)
        if WORKING in exchange.text:
            await until(lambda: WORKING not in exchange.text)
            self.times.add(time.monotonic() - exchange.sent_at, name, case, self.game, "complete")
        first = exchange.original
        message = first if first and first.controls and not first.deleted else exchange.message
        assert message
        is_expected = says in message.text if says else message.controls or message.files
        assert is_expected and "earlier board" not in message.text, f"{name}: {message.text}"
        if message.files and any(map(BOARD_ID.match, message.controls)) and "Review of" not in message.text:
            self.board = message
        return message


class Page:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, times: Timings, game: str) -> None:
        self._socket, self._times, self._game = socket, times, game
        self.view: Json = {}

    async def do(self, *acts: str, **fields: object) -> None:
        for act in acts:
            await self.send({"action": act, "revision": self.view["revision"], **fields}, f"table {act}")

    async def drag(self, game: Game, line: Line) -> None:
        card, place, depth = encoding.spot_id(spot_of(game.position, line)).split("-")
        await self.do("move", move=f"{card}-{place}-{encoding.target_id(line[-1])}", depth=int(depth))

    async def send(self, request: Json, name: str) -> None:
        started = time.monotonic()
        await self._socket.send_json(request)
        self.view = await self._socket.receive_json()
        while "action" in request and "answers" not in self.view:
            self.view = await self._socket.receive_json()
        self._times.add(time.monotonic() - started, name, self._game)
        assert not self.view.get("refused"), f"{name}: {self.view['refused']}"
        if WORKING in self.view["said"]:
            while WORKING in self.view["said"]:
                self.view = await self._socket.receive_json()
            self._times.add(time.monotonic() - started, name, self._game, "complete")
