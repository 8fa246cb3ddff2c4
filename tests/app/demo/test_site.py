"""The page's server, and the command that runs it."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from urllib.request import urlopen

import aiohttp
import pytest
from yarl import URL

from app.demo.site import open_site
from engine.errors import Refusal
from tests.app.test_cli import COMMAND


@pytest.fixture
async def client(address):
    async with aiohttp.ClientSession(address, headers={"Origin": address.rstrip("/")}) as client:
        yield client


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_demo_stops_cleanly_and_leaves_no_file(tmp_path, stop):
    settings = os.environ | {"SOLITAIRE_DATABASE": str(tmp_path / "real.db"), "TMPDIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "demo"], env=settings, text=True, **pipes) as demo:
        try:
            with urlopen(re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]) as page:
                assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        finally:
            demo.send_signal(stop)
        assert (demo.communicate()[1], demo.returncode) == ("", 0)
    assert not list(tmp_path.iterdir())


async def test_a_port_in_use_is_explained(demo, address):
    with pytest.raises(Refusal, match="Choose another"):
        async with open_site(demo, URL(address).port):
            pass


async def test_other_sites_are_refused(demo, client, address):
    today, channel = demo.clock.local().date(), f"/members/{demo.members[0].id}/channel"
    assert (await client.get("/", headers={"Host": "rebound.test", "Origin": "http://rebound.test"})).status == 403
    assert (await client.post("/tomorrow", headers={"Origin": "http://other.test"})).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await client.ws_connect(channel, origin="http://other.test")
    async with aiohttp.request("POST", f"{address}tomorrow") as without_origin:
        assert without_origin.status == 403
    assert (await client.get(f"http://127.0.0.1:{demo.discord.port}/api/gateway/bot")).status == 403
    assert demo.clock.local().date() == today


async def test_bad_requests_get_a_refusal(demo, client):
    member = f"/members/{demo.members[0].id}"
    for body in (b"", b"\xff", b"[]", b"7", b'{"line": 7}', b'{"line": "\\ud800"}', b'{"line": "%b"}' % (b"a" * 7000)):
        assert (await client.post(f"{member}/command", data=body)).status == 400
    assert (await client.post(f"{member}/command", data=b"a" * 10**5)).status == 413
    assert (await client.post(f"{member}/locale", json={"locale": "xx"})).status == 400
    assert (await client.post("/members/1/command", json={"line": "/"})).status == 404
    assert (await client.post(f"{member}/tap", json={"message": "x", "control": "y"})).status == 400


async def test_a_private_message_is_kept_from_other_players(demo, client):
    rosa, basil, _ = demo.members
    await demo.command(rosa, "/solitaire daily")

    async def view(member):
        async with client.ws_connect(f"/members/{member.id}/channel") as socket:
            return (await socket.receive_json())["changed"]

    own, others = await asyncio.gather(view(rosa), view(basil))
    assert (private := own[-1])["private"]
    assert others == [message for message in own if not message.get("private")]
    assert (await client.post(f"/members/{basil.id}/dismiss", json={"message": private["id"]})).status == 400
