"""The table in the real process."""

import socket

import aiohttp
import psutil
import pytest

from benchmarks.table import table_link, table_settings
from engine.rules.catalogue import MINI_WILDFLOWER, WILDFLOWER
from stand_in.player import Player
from stand_in.process import PATIENCE, launch, until
from stand_in.server import open_discord
from stand_in.storage import stock
from tests.web.house import connect, request_for, winning_turns
from web import encoding

pytestmark = pytest.mark.slow


def ports_of(bot):
    return [found.laddr for found in bot.process.net_connections() if found.status == psutil.CONN_LISTEN]


async def test_no_port_is_open_unless_an_address_is_set(tmp_path):
    async with open_discord(deadline=PATIENCE) as discord, launch(discord, tmp_path / "bot.db") as bot:
        await (player := Player(discord)).start()
        assert not any(control.startswith("table") for control in player.board.controls)
        assert not ports_of(bot)


async def test_a_port_in_use_is_explained(tmp_path):
    settings = table_settings()
    with socket.create_server(("127.0.0.1", int(settings["SOLITAIRE_WEB_PORT"]))):
        async with (
            open_discord(deadline=PATIENCE) as discord,
            launch(discord, tmp_path / "bot.db", environment=settings, wait=False) as bot,
        ):
            assert await bot.ended() == 1
    assert "SOLITAIRE_WEB_PORT" in bot.log
    assert "Traceback" not in bot.log


async def test_a_link_survives_a_kill_and_nothing_is_lost_or_played_twice(tmp_path):
    path, settings, (_, win) = await stock(tmp_path / "bot.db"), table_settings(), winning_turns(WILDFLOWER)
    async with open_discord(deadline=PATIENCE) as discord, aiohttp.ClientSession() as session:
        async with launch(discord, path, environment=settings) as first:
            assert ports_of(first) == [("127.0.0.1", int(settings["SOLITAIRE_WEB_PORT"]))]
            await (player := Player(discord)).start(WILDFLOWER.id)
            client = await connect(session, link := await table_link(player))
            await client.play(win[:3])
            await client.socket.send_json(unanswered := request_for(*win[3]) | {"revision": 3})
        async with launch(discord, path, environment=settings) as second:
            client = await connect(session, link)
            assert client.view["revision"] in (3, 4)
            answer = await client.ask(**unanswered)
            assert (answer["revision"], answer["places"]) == (4, encoding.places(WILDFLOWER, win[4][0].position))
            second.child.terminate()
            assert not await client.receive()
            assert await second.ended() == 0
    assert link.partition("#")[2] not in first.log + second.log
    assert "ERROR" not in first.log + second.log


async def test_a_win_at_the_table_is_shown_in_chat(tmp_path):
    async with (
        open_discord(deadline=PATIENCE) as discord,
        launch(discord, await stock(tmp_path / "bot.db"), environment=table_settings()),
        aiohttp.ClientSession() as session,
    ):
        await (player := Player(discord)).start(MINI_WILDFLOWER.id)
        await (await connect(session, await table_link(player))).play(winning_turns(MINI_WILDFLOWER)[1])
        assert await until(lambda: "A perfect game!" in player.board.text)
