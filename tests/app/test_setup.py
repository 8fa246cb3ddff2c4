"""`solitaire setup` against the stand-in."""

# ruff: noqa: ASYNC240 - the files are tiny

import asyncio
import logging
import os
import socket
import sys
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from discord import Permissions
from discord.gateway import DiscordWebSocket
from discord.http import Route
from PIL import Image
from typer.testing import CliRunner

from app import cli, portal, running
from app.settings import load_settings
from bot.client import PERMISSIONS
from engine.errors import Refusal
from stand_in.faults import refuse
from stand_in.payloads import APPLICATION
from stand_in.server import TOKEN, open_discord, point_discord_py_at

ENV = Path(".env")
SAVED = f"DISCORD_TOKEN={TOKEN}\nSOLITAIRE_TIMEZONE=Asia/Tokyo\n"


@pytest.fixture(autouse=True)
async def discord(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "SOLITAIRE_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with open_discord() as discord:
        point_discord_py_at(discord.port)
        yield discord


@pytest.fixture
def setup(caplog):
    caplog.set_level(logging.DEBUG)

    async def run(*options, typed="", exit_code=0):
        result = await asyncio.to_thread(CliRunner().invoke, cli.app, ["setup", *options], input=typed)
        assert TOKEN not in result.output + caplog.text + str(result.exception)
        if result.exception and not isinstance(result.exception, SystemExit):
            raise result.exception
        assert result.exit_code == exit_code
        return result.output

    return run


async def test_a_first_run_prepares_everything_and_a_second_changes_nothing(setup, discord):
    output = await setup(typed=f"wrong\n{TOKEN}\nMars\nasia/tokyo\n\n\n\n")
    assert "does not accept that token" in output and "no time zone" in output
    assert f"client_id={APPLICATION}" in output and f"permissions={PERMISSIONS.value}" in output
    assert ENV.read_text() == SAVED
    assert sys.platform == "win32" or ENV.stat().st_mode & 0o777 == 0o600
    edit = {name: value for edit in discord.application.edits for name, value in edit.items()}
    assert {kind: config["oauth2_install_params"] for kind, config in edit["integration_types_config"].items()} == {
        "0": {"scopes": ["applications.commands", "bot"], "permissions": PERMISSIONS.value},
        "1": {"scopes": ["applications.commands"], "permissions": 0},
    }
    assert edit["description"] and Image.open(BytesIO(b64decode(edit["icon"].partition(",")[2]))).size == (512, 512)

    assert "Make these changes" not in await setup(typed="\n\n")
    assert (ENV.read_text(), len(discord.application.edits)) == (SAVED, 3)


async def test_what_the_portal_has_is_kept(setup, discord):
    roles = Permissions(manage_roles=True)
    installs = {"0": {"oauth2_install_params": {"scopes": ["bot"], "permissions": str(roles.value)}}}
    discord.application.info |= {"description": "Ours", "icon": "abc", "integration_types_config": installs}
    await setup("--yes", "--token-stdin", typed=f"Bot {TOKEN}\r\n")
    (edit,) = discord.application.edits
    assert list(edit) == ["integration_types_config"]
    assert edit["integration_types_config"]["0"]["oauth2_install_params"]["permissions"] == (roles | PERMISSIONS).value


async def test_it_asks_who_the_bot_is_for(setup):
    ours = {10**18, 10**18 + 1}
    assert "17 to 19 digits" in await setup(typed=f"{TOKEN}\n\nmy own\n{10**18}, {10**18 + 1}\n\n\n")
    assert load_settings().solitaire_servers == ours
    assert "SOLITAIRE_SERVERS" not in await setup("--yes") + await setup(typed="\n\n")
    assert load_settings().solitaire_servers == ours
    assert "Set SOLITAIRE_SERVERS to anyone." in await setup("--yes", "--servers", "Anyone")
    assert not load_settings().solitaire_servers


async def test_no_means_no(setup, discord):
    with pytest.raises(Refusal, match="Nothing was changed"):
        await setup(typed=f"{TOKEN}\n\n\nn\n")
    assert not ENV.exists()
    assert "Set the icon" in await setup(typed=f"{TOKEN}\n\n\ny\nn\n")
    assert "Set the icon" not in await setup("--yes", "--no-portal")
    assert not discord.application.edits


@pytest.mark.parametrize(
    "old",
    [
        "# Mine\nOTHER='a b'\nDISCORD_TOKEN=old\nSOLITAIRE_TIMEZONE=Mars",
        "\ufeffDISCORD_TOKEN=old\r\n# Mine\r\nOTHER='a b'\r\nexport discord_token = 'older'\r\n",
        "# Mine\nOTHER='a b'",
    ],
)
async def test_the_rest_of_the_file_is_kept(old, setup):
    ENV.write_bytes(old.encode())
    ENV.chmod(0o644)
    await setup("--yes", "--token-stdin", "--timezone", "Asia/Tokyo", typed=TOKEN)
    assert "# Mine\nOTHER='a b'\n" in ENV.read_text()
    assert (load_settings().discord_token, load_settings().solitaire_timezone.key) == (TOKEN, "Asia/Tokyo")
    assert sys.platform == "win32" or ENV.stat().st_mode & 0o777 == 0o600


async def test_a_token_that_comes_through_a_variable_stays_out_of_the_file(setup, monkeypatch):
    monkeypatch.setenv("SECRET", TOKEN)
    ENV.write_text("DISCORD_TOKEN=$SECRET\n")
    await setup("--yes")
    assert ENV.read_text() == "DISCORD_TOKEN=$SECRET\nSOLITAIRE_TIMEZONE=UTC\n"


async def test_it_says_when_the_environment_will_override_the_file(setup, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "old")
    assert "environment has another DISCORD_TOKEN" in await setup("--yes", "--token-stdin", typed=TOKEN)


async def test_it_can_go_on_to_run_the_bot(setup, monkeypatch):
    monkeypatch.setattr(running, "run", (started := []).append)
    await setup("--run", typed=f"{TOKEN}\nAsia/Tokyo\n\n\n\n")
    assert [(settings.discord_token, settings.solitaire_timezone.key) for settings in started] == [
        (TOKEN, "Asia/Tokyo")
    ]


@pytest.mark.parametrize(
    ("options", "typed", "cause"),
    [
        ("--yes", "", "DISCORD_TOKEN is not set"),
        ("--yes --token-stdin", "wrong", "Discord rejected"),
        ("--yes --token-stdin", "two words", "holds a space"),
        ("--yes --token-stdin --timezone Mars", TOKEN, "--timezone is 'Mars'"),
        ("--yes --token-stdin --servers mine", TOKEN, "--servers holds 'mine'"),
        ("--token-stdin", TOKEN, "add --yes"),
        ("", f"{TOKEN}\n", "add --yes"),
    ],
)
async def test_a_mistake_is_named_and_changes_nothing(options, typed, cause, setup, discord):
    with pytest.raises(Refusal, match=cause):
        await setup(*options.split(), typed=typed)
    assert not (ENV.exists() or discord.application.edits)


async def test_no_network(setup):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        point_discord_py_at(closed.getsockname()[1])
    with pytest.raises(Refusal, match=r"Cannot connect to Discord.*Check the network"):
        await setup(typed=f"{TOKEN}\n")


async def test_a_refused_edit_costs_neither_the_token_nor_the_link_nor_the_other_edits(setup, discord):
    discord.faults["edit-application"].append(refuse(400))
    output = await setup("--yes", "--token-stdin", typed=TOKEN, exit_code=1)
    assert "not made: Let servers install" in output and f"client_id={APPLICATION}" in output
    assert [list(edit) for edit in discord.application.edits] == [["description"], ["icon"]]
    assert load_settings().discord_token == TOKEN


@pytest.mark.parametrize(
    ("setting", "warning"),
    [
        ({"interactions_endpoint_url": "https://example.org/taps"}, portal.HAS_ENDPOINT),
        ({"bot_require_code_grant": True}, portal.NEEDS_CODE_GRANT),
        ({"bot_public": False}, portal.IS_PRIVATE),
    ],
    ids=["endpoint", "code grant", "private"],
)
async def test_a_setting_that_gets_in_the_way_is_named_and_left_alone(setting, warning, setup, discord):
    discord.application.info |= setting
    output = await setup("--yes", "--token-stdin", typed=TOKEN)
    assert warning in output and output.count("\nThe application ") == 1 and f"client_id={APPLICATION}" in output
    edited = {name for edit in discord.application.edits for name in edit}
    assert edited == {"description", "icon"} | (set() if "bot_public" in setting else {"integration_types_config"})
