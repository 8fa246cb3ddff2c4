"""The table's server on loopback, with no chat, and a client that speaks to it as the page does."""

import socket
from contextlib import asynccontextmanager
from dataclasses import dataclass
from zoneinfo import ZoneInfo

import aiohttp

from app.demo.clock import SkippingClock
from app.demo.guild import stock
from engine.rules.game import Game
from engine.rules.plans import next_decision, rest_of
from play.core import Core
from play.game import links, starting
from play.game.open_game import look_at
from play.game.table import spot_of
from play.player import Player
from stand_in.player import known_deals
from tests.cores import open_test_core
from web import encoding
from web.site import serve_table

PATIENCE = 60


def winning_turns(rules, index=0):
    """A known deal, and each turn of a win with the game before it."""
    rating = known_deals(rules.id)[index]
    return rating.deal, turns_along(Game.start(rules, rating.deal), rating.solution.line)


def turns_along(game, line):
    turns = []
    while game.position.cards_left:
        turns.append((game, next_decision(game.rules, game.position, rest_of(line, game))))
        game = game.play(turns[-1][1])
    return turns


def request_for(game, turn):
    card, place, depth = encoding.spot_id(spot_of(game.position, turn)).split("-")
    return {"action": "move", "move": f"{card}-{place}-{encoding.target_id(turn[-1])}", "depth": int(depth)}


class Client:
    def __init__(self, socket):
        self.socket, self.view, self.menu, self.heard = socket, {}, [], []

    async def receive(self):
        """The next message, or None once the socket has closed."""
        message = await self.socket.receive(PATIENCE)
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        self.heard.append(message.data)
        fields = message.json()
        if fields.keys() == {"lanes"}:  # The rest of the view stays, but this is no answer.
            fields = {name: value for name, value in self.view.items() if name != "answers"} | fields
        self.view = fields
        self.menu = self.view.get("menu", self.menu)
        return self.view

    async def until(self, condition):
        while not condition(self.view):
            assert await self.receive(), "the socket closed"
        return self.view

    async def ask(self, action, **fields):
        await self.socket.send_json({"action": action, "revision": self.view["revision"], **fields})
        await self.receive()
        return await self.until(lambda view: "answers" in view or "closed" in view)

    async def play(self, turns):
        for game, turn in turns:
            assert not (await self.ask(**request_for(game, turn)))["refused"]
        return self.view


async def connect(session, link, **hello):
    address, _, secret = link.partition("#")
    client = Client(await session.ws_connect(f"{address}socket"))
    await client.socket.send_json({"secret": secret, **hello})
    await client.receive()
    return client


@dataclass
class House:
    core: Core
    clock: SkippingClock
    session: aiohttp.ClientSession

    def player(self, number=1):
        return Player(self.core, number, f"Player {number}", server=7, channel=8, may_post=True)

    async def deal(self, rules, index=0, player=1):
        deal, turns = winning_turns(rules, index)
        return await starting.begin(self.player(player), Game.start(rules, deal), private=False), turns

    async def sit(self, opened, **hello):
        return await connect(self.session, await links.create(opened), **hello)

    async def saved(self, opened):
        return (await look_at(opened.player, opened.saved.id)).saved


@asynccontextmanager
async def open_house(path, prefix=""):
    clock = SkippingClock(ZoneInfo("UTC"))
    await stock(path, clock.local().date())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/{prefix}"
        async with (
            open_test_core(path, clock.zone, clock, url) as core,
            serve_table(core, listener),
            aiohttp.ClientSession() as session,
        ):
            yield House(core, clock, session)
