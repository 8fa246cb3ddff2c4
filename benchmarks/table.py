"""Measures what the table costs: `python -m benchmarks.table [PART]`. TABLES=100 makes the crowd smaller."""

import asyncio
import os
import re
import shutil
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

import aiohttp
import orjson
from playwright.async_api import WebSocketRoute, async_playwright

from benchmarks.measuring import crowd, exchanges, for_seconds, run, summary
from benchmarks.tap_cost import ROUNDS, whole_games
from bot.answering.live import BOARD_GAP_SECONDS
from data import games, players
from data.database import open_database
from engine.rules.catalogue import DAILY_GAMES, GAMES, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import parse_line
from play.game.table import spot_of
from stand_in.player import Player, after, known_deals, script, state_of
from stand_in.process import Bot, cpu_seconds, launch
from stand_in.server import open_discord
from stand_in.storage import stock
from web import encoding

TABLES = int(os.environ.get("TABLES", 1000))
MOVING, CHATTING = TABLES * 3 // 10, TABLES // 20
SECONDS = 30
DELAY = 0.25  # each way

# This drags a card every sixth frame. It returns how many were on their way by the frame after they were let go.
DRAG_ALL = """async moves => {
    const frame = () => new Promise(requestAnimationFrame);
    const group = place => document.querySelector(`[data-place="${place}"]`).parentNode;
    const send = (node, kind, { x, y }) =>
        node.dispatchEvent(new PointerEvent(kind, { clientX: x, clientY: y, isPrimary: true, bubbles: true }));
    let prompt = 0;
    for (const [code, from, to] of moves) {
        const card = group(from).querySelector(`[data-code="${code}"]`);
        const end = group(to).firstChild.getBoundingClientRect();
        card.getAnimations().forEach(flight => flight.finish());
        send(card, "pointerdown", card.getBoundingClientRect());
        send(card, "pointermove", end);
        send(card, "pointerup", end);
        await frame();
        prompt += card.parentNode === group(to);
        for (let n = 0; n < 5; n++) await frame();
    }
    return prompt;
}"""


class Seated:
    """This player opens a game in chat, taps Table, and plays its script there."""

    socket: aiohttp.ClientWebSocketResponse

    def __init__(self, player: Player, session: aiohttp.ClientSession) -> None:
        self.player, self.session = player, session
        self.requests: list[str] = []
        self.waits: list[float] = []
        self.sizes: list[int] = []
        self.refusals = 0

    async def take_up(self, game: str, index: int) -> None:
        if hasattr(self, "socket"):
            await self.socket.close()
        await self.player.start(game, index)
        address, _, secret = (await table_link(self.player)).partition("#")
        self.socket = await self.session.ws_connect(f"{address}socket")
        await self.socket.send_json({"secret": secret})
        await self.socket.receive()
        self.requests = list(_requests(game, index % len(known_deals(game))))

    async def move(self) -> None:
        started = time.monotonic()
        await self.socket.send_str(self.requests[0])
        while '"answers"' not in (answer := await self.socket.receive_str()):
            pass
        self.waits.append(time.monotonic() - started)
        self.sizes.append(len(self.requests[0]) + len(answer.encode()))
        if '"refused":""' in answer:
            del self.requests[0]
        else:
            self.refusals += 1


async def table_link(player: Player) -> str:
    exchange = await player.tap("table")
    await exchange.followed_up.wait()
    messages = player.discord.channels[player.place.channel].messages.values()
    own = [message for message in messages if message.private and message.visible_to(player.id)]
    links: list[str] = re.findall(r'"url":"(http[^"]+#[^"]+)"', orjson.dumps(own[-1].components).decode())
    return links[0]


@cache
def _requests(name: str, index: int) -> tuple[str, ...]:
    rating = known_deals(name)[index]
    game, requests = Game.start(GAMES[name], rating.deal), []
    for revision, tap in enumerate(script(rating)):
        request: dict[str, Any] = {"action": "undo", "revision": revision}
        if tap != "undo":
            line = parse_line(tap)
            card, place, depth = encoding.spot_id(spot_of(game.position, line)).split("-")
            request |= {"action": "move", "move": f"{card}-{place}-{encoding.target_id(line[-1])}", "depth": int(depth)}
        requests.append(orjson.dumps(request).decode())
        game = after(game, tap)
    return tuple(requests)


def table_settings() -> dict[str, str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    return {"SOLITAIRE_PUBLIC_URL": f"http://127.0.0.1:{port}", "SOLITAIRE_WEB_PORT": str(port)}


@asynccontextmanager
async def _bot_with_table(folder: Path) -> AsyncIterator[tuple[Bot, aiohttp.ClientSession]]:
    async with (
        open_discord() as discord,
        launch(discord, await stock(folder / "bot.db"), environment=table_settings()) as bot,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
    ):
        await bot.settled()
        yield bot, session


async def move_cost(folder: Path) -> None:
    """Plays whole games a move at a time, at the table and in chat by turns. Redraws count against the table."""
    async with _bot_with_table(folder) as (bot, session):
        for rules in DAILY_GAMES:
            chat, deals = whole_games(rules.name, bot, rules.id), cycle(range(len(known_deals(rules.id))))
            chat.taps, cpu, seats = 200, 0.0, list[Seated]()
            for _ in range(100):
                await chat.tap()
            for _ in range(ROUNDS // 2):
                await chat.round()
                fresh = [Seated(player, session) for player in crowd(bot.discord, 10)]
                for seat in fresh:
                    await seat.take_up(rules.id, next(deals))
                before = cpu_seconds(bot.process)
                while playing := [seat for seat in fresh if seat.requests]:
                    for seat in playing:
                        await seat.move()
                cpu += cpu_seconds(bot.process) - before
                seats += fresh
                await asyncio.sleep(BOARD_GAP_SECONDS)  # so that no late redraw is counted against chat
            sizes = [size for seat in seats for size in seat.sizes]
            assert not any(seat.refusals for seat in seats)
            print(
                f"{rules.name:16} {1000 * cpu / len(sizes):.2f} ms of CPU a move, {1000 * chat.each:.2f} a chat tap"
                f" ({cpu / len(sizes) / chat.each:.2f}); {mean(sizes):.0f} bytes a move (largest {max(sizes)})",
                flush=True,
            )


def _delay(page_side: WebSocketRoute) -> None:
    server_side, loop = page_side.connect_to_server(), asyncio.get_running_loop()
    page_side.on_message(lambda message: loop.call_later(DELAY, server_side.send, message))
    server_side.on_message(lambda message: loop.call_later(DELAY, page_side.send, message))


async def far_away(folder: Path) -> None:
    """Chromium drags cards much faster than a distant server answers. With autoplay off, each move is the player's."""
    async with _bot_with_table(folder) as (bot, _), async_playwright() as playwright:
        player, rating = Player(bot.discord), known_deals(WILDFLOWER.id)[0]
        async with open_database(bot.database) as database:
            await players.set_preferences(database.write, player.id, players.Preferences(autoplay=False))
        await player.start(WILDFLOWER.id)
        page = await (await playwright.chromium.launch(executable_path=shutil.which("chromium"))).new_page()
        await page.route_web_socket("**/socket", _delay)
        await page.goto(await table_link(player))
        await (saved := page.locator("[data-saving=saved]")).wait_for()
        line = rating.solution.line[:20]
        prompt = await page.evaluate(DRAG_ALL, [list(move) for move in encoding.transfers(line)])
        await saved.wait_for()
        async with open_database(bot.database) as database:
            stored = await games.load(database.read, state_of(player.board)[0])
        in_order = stored and stored.game.moves == line
        print(f"{1000 * DELAY:.0f} ms each way: {prompt} of {len(line)} moved by the next frame; in order: {in_order}")


async def _keep_pace(
    step: Callable[[], Awaitable[object]], gap: float, wanted: Callable[[], bool], rng: Random
) -> None:
    due = time.monotonic() + rng.uniform(0, gap)
    while wanted():
        await asyncio.sleep(due - time.monotonic())
        await step()
        due = max(due + gap, time.monotonic())


async def thousand(folder: Path) -> None:
    """Three tables in ten move twice a second, while others play in chat once a second."""
    async with _bot_with_table(folder) as (bot, session):
        seats, rng = [Seated(player, session) for player in crowd(bot.discord, TABLES)], Random(1)
        for number, seat in enumerate(seats):
            await seat.take_up(DAILY_GAMES[1 + number % 2].id, number // 2)
        moving, chatting, memory = seats[:MOVING], crowd(bot.discord, CHATTING), [0]
        idle = [asyncio.create_task(seat.socket.receive()) for seat in seats[MOVING:]]  # this answers pings

        async def at_table(seat: Seated) -> None:
            await (seat.move() if seat.requests else seat.take_up(seat.player.rating.game, rng.randrange(30)))

        async def in_chat(player: Player) -> None:
            await (player.move() if player.in_play else player.start())

        async def weigh() -> None:
            memory.append(sum(part.memory_info().rss for part in (bot.process, *bot.process.children())))

        wanted, cpu = for_seconds(SECONDS), cpu_seconds(bot.process)
        await asyncio.gather(
            *(_keep_pace(partial(at_table, seat), 0.5, wanted, rng) for seat in moving),
            *(_keep_pace(partial(in_chat, player), 1, wanted, rng) for player in chatting),
            _keep_pace(weigh, 1, wanted, rng),
        )
        cpu, waits = cpu_seconds(bot.process) - cpu, sorted(1000 * wait for seat in moving for wait in seat.waits)
        print(
            f"{TABLES - sum(task.done() for task in idle):,} tables open, {MOVING} moving:"
            f" {len(waits) / SECONDS:.0f} moves a second, {sum(seat.refusals for seat in moving)} refused;"
            f" median {median(waits):.0f} ms, 99% {waits[len(waits) * 99 // 100]:.0f} ms\n"
            f"  chat taps: {summary(exchanges(chatting))}\n"
            f"  {cpu / SECONDS:.0%} of a core, at most {max(memory) / 1e6:.0f} MB with the solver;"
            f" {bot.log.count('ERROR')} errors logged; the machine's load was {os.getloadavg()[0]:.1f}"
        )
        for task in idle:
            task.cancel()


if __name__ == "__main__":
    run(__doc__, move_cost, far_away, thousand)
