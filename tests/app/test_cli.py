import json
import os
import subprocess
import sys
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from app.settings import load_settings
from app.version import VERSION
from engine.errors import Refusal
from tests.games import reference

COMMAND = [sys.executable, "-c", "from app.cli import main; main()"]


@pytest.fixture(autouse=True)
def clean_folder(tmp_path, monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "SOLITAIRE_DATABASE", "SOLITAIRE_TIMEZONE", "SOLITAIRE_PUBLIC_URL"):
        monkeypatch.delenv(name, raising=False)


def solitaire(*arguments, **settings):
    return subprocess.run([*COMMAND, *arguments], env=os.environ | settings, capture_output=True, text=True, timeout=60)


def test_the_version_is_the_changelogs_latest(request):
    assert solitaire("--version").stdout == f"solitaire {VERSION}\n"
    assert (request.config.rootpath / "CHANGELOG.md").read_text(encoding="utf-8").split("## ")[1].startswith(VERSION)


@pytest.mark.parametrize("game", ["wildflower", "little-billie"])
def test_show_gives_the_position_after_exactly_those_moves(game, tmp_path):
    trace = reference("traces", game)[0]
    opening = json.loads(solitaire("show", game, trace["deal"], "--json").stdout)
    assert (opening["piles"], opening["reserve"], opening["cost"]) == (trace["piles"], trace["reserve"], 0)
    moves = " ".join(trace["moves"])
    end = json.loads(solitaire("show", game, trace["deal"], "--moves", moves, "--png", "board.png", "--json").stdout)
    assert (sorted(end["legal"]), end["status"]) == (trace["legal"][-1], trace["status"])
    assert end["cost"] == sum(not move.endswith(("up", "down")) for move in trace["moves"])
    assert Image.open(tmp_path / "board.png").format == "PNG"


def test_show_reads_freecells_notation():
    shown = json.loads(solitaire("show", "freecell", "1", "--moves", "6a 6b 6h 6h bh 6b 6c", "--json").stdout)
    assert (shown["piles"][5], shown["reserve"], shown["cost"]) == ([], ["3D", "QC", "7H"], 4)
    assert {"3D-r-6", "6S-1-6", "6S-1-r", "7H-r-7"} <= set(shown["legal"])


@pytest.mark.parametrize(
    ("arguments", "settings", "advice"),
    [
        ("run", {}, "DISCORD_TOKEN is not set"),
        ("run", {"DISCORD_TOKEN": "two words"}, "DISCORD_TOKEN holds a space"),
        ("run", {"SOLITAIRE_TIMEZONE": "Mars/Olympus"}, "Europe/London"),
        ("run", {"SOLITAIRE_PUBLIC_URL": "http://example.org"}, "must start with https://"),
        ("run", {"SOLITAIRE_DATABASE": "~typo/x.db"}, "~typo, which is nobody's home"),
        ("run", {"NUMBA_CACHE_DIR": f"{os.devnull}/cache"}, "Set NUMBA_CACHE_DIR"),
        ("solve wildflower 1", {"NUMBA_CACHE_DIR": f"{os.devnull}/cache"}, "Set NUMBA_CACHE_DIR"),
        ("show klondike 1", {}, "wildflower, buffalo-bill"),
        ("show wildflower 0", {}, "whole number"),
        ("show wildflower 1 --moves KS-1-2", {}, "K♠ is not in that place"),
        ("show wildflower 1 --png missing/board.png", {}, "Cannot write"),
        ("run", {"SOLITAIRE_BACKUPS": "some"}, "number of daily copies"),
        ("health", {"SOLITAIRE_DATABASE": "none.db"}, "No healthy bot"),
        ("status", {"SOLITAIRE_DATABASE": "none.db"}, "no database"),
        ("backup copy.db", {"SOLITAIRE_DATABASE": "none.db"}, "no database"),
        ("restore none.db", {"SOLITAIRE_DATABASE": "live.db"}, "Cannot restore"),
    ],
)
@pytest.mark.slow
def test_a_mistake_gets_a_short_message_and_no_traceback(arguments, settings, advice):
    result = solitaire(*arguments.split(), **settings)
    assert result.returncode == 1
    assert advice in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    "content",
    [
        "DISCORD_TOKEN=a.b\nSOLITAIRE_TIMEZONE=America/New_York\nSOLITAIRE_DATABASE=my games.db\n",
        "\ufeffdiscord_token = 'a.b' \r\n\r\nSOLITAIRE_TIMEZONE=\"america/new york\"\r\n"
        "SOLITAIRE_DATABASE=my games.db # here",
        "export DISCORD_TOKEN=“Bot a.b”\nOTHER=1\n  SOLITAIRE_TIMEZONE=AMERICA/NEW_YORK\n"
        "SOLITAIRE_DATABASE='./my games.db'",
    ],
)
def test_settings_as_people_save_them(content, tmp_path):
    (tmp_path / ".env").write_bytes(content.encode())
    settings = load_settings()
    assert settings.discord_token == "a.b"
    assert settings.solitaire_timezone == ZoneInfo("America/New_York")
    assert settings.solitaire_database == tmp_path / "my games.db"


def test_the_example_settings_are_the_defaults(tmp_path, request):
    defaults = load_settings()
    (tmp_path / ".env").write_bytes((request.config.rootpath / ".env.example").read_bytes())
    assert load_settings() == defaults
    assert tmp_path not in defaults.solitaire_database.parents


@pytest.mark.parametrize(
    "written", ["$HOME/x.db", "${HOME}/x.db", "~/x.db", "$FOLDER/x.db", "${FOLDER:-/a}/x.db", "${UNSET:-~}/x.db"]
)
def test_the_database_can_be_named_through_a_variable(written, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    (tmp_path / ".env").write_text(f"FOLDER={home}\nSOLITAIRE_DATABASE={written}")
    assert load_settings().solitaire_database == home / "x.db"


@pytest.mark.parametrize("written", ["$UNSET/x.db", "${UNSET}/x.db", "${EMPTY}/x.db", "${UNSET:-}/x.db"])
def test_an_unset_variable_is_refused(written, tmp_path):
    (tmp_path / ".env").write_text(f"EMPTY=\nSOLITAIRE_DATABASE={written}")
    with pytest.raises(Refusal, match="SOLITAIRE_DATABASE"):
        load_settings()


def test_the_environment_comes_before_the_file_unless_it_is_empty(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("discord_token=saved\nSOLITAIRE_TIMEZONE=Asia/Tokyo")
    monkeypatch.setenv("DISCORD_TOKEN", "given")
    monkeypatch.setenv("SOLITAIRE_TIMEZONE", "")
    settings = load_settings()
    assert (settings.discord_token, settings.solitaire_timezone) == ("given", ZoneInfo("Asia/Tokyo"))
    assert "given" not in repr(settings)


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("", None),
        ("HTTPS://example.org", "https://example.org/"),
        ("https://example.org:8443/games/solitaire", "https://example.org:8443/games/solitaire/"),
        ("http://localhost:8080/", "http://localhost:8080/"),
        ("http://[::1]:8080", "http://[::1]:8080/"),
    ],
)
def test_the_table_has_an_address_only_if_one_is_given(written, address, monkeypatch):
    monkeypatch.setenv("SOLITAIRE_PUBLIC_URL", written)
    settings = load_settings()
    assert settings.solitaire_public_url == address
    assert (settings.solitaire_web_host, settings.solitaire_web_port) == ("127.0.0.1", 8080)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *(
            ("SOLITAIRE_PUBLIC_URL", address)
            for address in (
                "example.org",
                "http://127.0.0.1.example.org",
                "http://localhost@example.org",
                "https://example.org/?a=b",
                "https://example.org/#a",
                "https://example.org/" + "a" * 500,
            )
        ),
        *(("SOLITAIRE_WEB_PORT", port) for port in ("http", "0", "65536", "-1")),
        ("SOLITAIRE_ALERTS", "sometimes"),
        *(("SOLITAIRE_SERVERS", ids) for ids in (",", "My server", "1.2E+18", "1,000,000,000,000,000,000", "9" * 19)),
    ],
)
def test_a_setting_that_would_not_work_safely_is_refused(name, written, monkeypatch):
    monkeypatch.setenv(name, written)
    with pytest.raises(Refusal, match=name):
        load_settings()


@pytest.mark.parametrize("written", ["{},{}", "{} {}", " {}, {}, ", "{};{} # ours", '["{}", "{}"]', '"{}\n{}"'])
def test_a_list_of_servers_as_people_write_it(written, tmp_path):
    (tmp_path / ".env").write_text("SOLITAIRE_SERVERS=" + written.format(*(ids := {10**17, 10**18})))
    assert load_settings().solitaire_servers == ids


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ('SOLITAIRE_SERVERS="{}","{}"', 3),
        ("SOLITAIRE_SERVERS='{}' '{}'", 3),
        ('SOLITAIRE_SERVERS="{}', 3),
        ("SOLITAIRE_SERVERS: {}", 3),
        ("set SOLITAIRE_SERVERS={}", 3),
        ("SOLITAIRE_SERVERS={},\r\n{}", 4),
        ("solitaire_alerts: off", 3),
    ],
)
def test_a_setting_that_cannot_be_read_is_not_skipped(written, line, tmp_path):
    (tmp_path / ".env").write_bytes(f"DISCORD_TOKEN=a.b\n\n{written.format(10**17, 10**18)}\n".encode())
    with pytest.raises(Refusal, match=f"line {line} of .env"):
        load_settings()


@pytest.mark.parametrize("name", ["SOLITAIRE_SERVER", "solitare_servers", "SOLITAIRE_SERVER_ID"])
def test_a_misspelt_list_of_servers_does_not_open_the_bot_to_anyone(name, tmp_path):
    (tmp_path / ".env").write_text(f"SOLITAIRE_SERVICE_HOST=10.0.0.1\nSOLITAIRE_WEB_PORT=80\n{name}={10**17}\n")
    with pytest.raises(Refusal, match=f"no setting named {name.upper()}\\."):
        load_settings()


def test_other_lines_and_a_folder_named_env_are_skipped(tmp_path):
    defaults = load_settings()
    (tmp_path / ".env").write_text(f"My own notes\n# SOLITAIRE_SERVERS={10**17}\nSOLITAIRE_SERVERS\n")
    assert load_settings() == defaults
    (tmp_path / ".env").unlink()
    (tmp_path / ".env").mkdir()
    assert load_settings() == defaults
