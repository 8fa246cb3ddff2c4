"""Links, limits and bad input."""

import logging
import sqlite3
import time
from random import Random
from unittest.mock import AsyncMock

import aiohttp
import pytest
from aiohttp import WSCloseCode

from engine.rules.catalogue import WILDFLOWER
from play import profile
from play.game import links
from play.game.open_game import GONE
from plumbing.limiter import Busy
from plumbing.traffic import last_day
from tests.web.house import Client, connect, open_house, request_for
from tests.web.test_messages import mangled
from web import open_page, sockets
from web.messages import Unreadable, read_request


async def test_a_wrong_link_says_how_to_get_another_and_no_secret_is_logged(house, caplog):
    caplog.set_level(logging.DEBUG)
    link = await links.create((await house.deal(WILDFLOWER))[0])
    await (await connect(house.session, link)).ask("undo")
    assert "cut short" in (await connect(house.session, link[:-1])).view["closed"]
    client = await connect(house.session, link[:-1] + "!")
    assert client.view == {"closed": links.EXPIRED()}
    assert not await client.receive()
    assert link.partition("#")[2][:-1] not in caplog.text


async def test_a_link_opens_no_game_of_anyone_else(house):
    (own, _), (other, _) = await house.deal(WILDFLOWER), await house.deal(WILDFLOWER, player=2)
    for game in (other.saved.id, 2**53 - 1):
        assert list((await house.sit(own, game=game)).view) == ["closed"]


async def test_an_open_socket_stops_when_its_link_expires(house):
    opened, win = await house.deal(WILDFLOWER)
    client = await house.sit(opened)
    house.clock.skip_a_day()
    assert "expired, but your game is safe" in (await client.ask(**request_for(*win[0])))["closed"]
    assert (await house.saved(opened)).revision == 0


async def test_an_idle_socket_is_closed_once_newer_links_replace_its_own(house, monkeypatch):
    monkeypatch.setattr(open_page, "RECHECK_SECONDS", 0.02)
    opened, _ = await house.deal(WILDFLOWER)
    client = await house.sit(opened)
    for _ in range(links.MOST_LINKS):
        await links.create(opened)
    assert await client.receive() == {"closed": links.EXPIRED()}


async def test_a_link_dies_with_its_players_data(house):
    opened, _ = await house.deal(WILDFLOWER)
    client = await connect(house.session, link := await links.create(opened))
    await profile.forget(opened.player)
    assert await client.receive() == {"closed": GONE()}
    assert (await connect(house.session, link)).view == {"closed": links.EXPIRED()}


async def test_a_malformed_message_closes_the_socket_and_changes_nothing(house):
    opened, _ = await house.deal(WILDFLOWER)
    link, rng, messages = await links.create(opened), Random(1), [b"\0", b"x" * 100_000]
    while len(messages) < 30:
        try:
            read_request(text := mangled(rng))
        except Unreadable:
            messages.append(text.encode(errors="surrogatepass"))
    for message in messages:
        client = await connect(house.session, link)
        await client.socket.send_frame(message, aiohttp.WSMsgType.TEXT)
        assert not await client.receive()
    assert (await house.saved(opened)).revision == 0


async def test_a_move_that_cannot_be_saved_is_not_shown(house, monkeypatch, caplog):
    async def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    opened, win = await house.deal(WILDFLOWER)
    client = await house.sit(opened)
    before = client.view["places"]
    monkeypatch.setattr("data.games.save", full)
    answer = await client.ask(**request_for(*win[0]))
    assert answer["refused"] and answer["places"] == before
    assert "disk is full" in caplog.text
    caplog.clear()


async def test_a_flood_is_cut_off(house):
    client = await house.sit((await house.deal(WILDFLOWER))[0])
    for _ in range(sockets.MOST_REQUESTS + 1):
        await client.socket.send_json({"action": "look", "revision": 0})
    while await client.receive():
        pass
    assert (len(client.heard), client.socket.close_code) == (1 + sockets.MOST_REQUESTS, WSCloseCode.TRY_AGAIN_LATER)


async def test_sockets_are_limited_and_a_silent_one_gives_up_its_place(house, monkeypatch):
    monkeypatch.setattr(sockets, "MOST_SOCKETS", 1)
    monkeypatch.setattr(sockets, "HELLO_SECONDS", 1)
    address = f"{house.core.table_url}socket"
    silent = Client(await house.session.ws_connect(address))
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await house.session.ws_connect(address)
    assert not await silent.receive()
    assert "places" in (await house.sit((await house.deal(WILDFLOWER))[0])).view


async def test_a_players_oldest_page_makes_way(house):
    opened, _ = await house.deal(WILDFLOWER)
    oldest, *rest = [await house.sit(opened) for _ in range(sockets.MOST_FOR_A_PLAYER + 1)]
    assert "closed" in await oldest.receive()
    assert all(["places" in await client.ask("look") for client in rest])


async def test_only_the_page_is_served_with_or_without_its_prefix(tmp_path):
    async with open_house(tmp_path / "test.db", "games/") as house:
        address = house.core.table_url
        for base in (address, address.removesuffix("games/")):
            page = await house.session.get(base)
            assert "default-src 'none'" in page.headers["Content-Security-Policy"]
            assert page.headers["Referrer-Policy"] == "no-referrer"
            assert (await house.session.get(base, headers={"If-None-Match": page.headers["ETag"]})).status == 304
        for path in ("page/", "page/..%2fsite.py", "site.py"):
            assert (await house.session.get(address + path)).status == 404
        assert (await house.session.post(address)).status == 405
        assert "places" in (await house.sit((await house.deal(WILDFLOWER))[0])).view


async def test_the_host_sees_taps_at_the_table_and_which_of_them_failed(house, monkeypatch):
    opened, win = await house.deal(WILDFLOWER)
    client = await house.sit(opened)
    assert (await client.ask("undo"))["refused"]
    await client.ask(**request_for(*win[0]))
    monkeypatch.setattr(open_page.acts, "perform", AsyncMock(side_effect=Busy))
    await client.ask("undo")
    await client.ask("look")
    day = last_day(opened.player.core.traffic.hours, time.time())
    assert (day.table_taps, day.table_failed, day.taps) == (3, 1, 0)
