"""The operator's settings, from the environment or `.env`."""

import os
import re
import sys
from collections.abc import Mapping
from configparser import ConfigParser
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from string import Template
from zoneinfo import ZoneInfo, available_timezones

from dotenv import set_key
from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path

from engine.errors import Refusal

ENV_FILE = Path(".env")
_WITH_DEFAULT = re.compile(r"(?<!\$)\$\{(\w+):-([^}]*)\}")
_MEANT_AS_A_SETTING = re.compile(r"SOLITAIRE_\w+\s*[=:\d]|\d{17}", re.IGNORECASE)
_ADDRESS = re.compile(r"(https?)://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~/-]*)?", re.IGNORECASE | re.ASCII)
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|\[::1\]", re.IGNORECASE)
WHERE_TO_GET_AN_ID = (
    "To get an id, turn on Developer Mode in Discord's settings, right-click the server and choose Copy Server ID."
)
LONGEST_ADDRESS = 400  # A link button holds 512 characters, which must include the link's secret.


@dataclass(frozen=True)
class Settings:
    discord_token: str = field(repr=False)
    solitaire_database: Path
    solitaire_timezone: ZoneInfo
    solitaire_public_url: str | None  # This is the table's address, and ends in a slash.
    solitaire_web_host: str
    solitaire_web_port: int
    solitaire_backups: int  # This many daily copies are kept.
    solitaire_servers: frozenset[int]  # The bot plays only in these, unless there are none.
    solitaire_alerts: bool  # The owner is told of trouble in a direct message.


def load_settings() -> Settings:
    variables = _variables()
    _refuse_misspelt_servers(variables)
    return Settings(
        discord_token=bare_token(_setting("DISCORD_TOKEN", variables)),
        solitaire_database=_database(_setting("SOLITAIRE_DATABASE", variables)),
        solitaire_timezone=find_zone(_setting("SOLITAIRE_TIMEZONE", variables) or "UTC"),
        solitaire_public_url=_public_url(_setting("SOLITAIRE_PUBLIC_URL", variables)),
        solitaire_web_host=_setting("SOLITAIRE_WEB_HOST", variables).strip("[]") or "127.0.0.1",
        solitaire_web_port=_port(_setting("SOLITAIRE_WEB_PORT", variables) or "8080"),
        solitaire_backups=_copies(_setting("SOLITAIRE_BACKUPS", variables) or "7"),
        solitaire_servers=read_servers(_setting("SOLITAIRE_SERVERS", variables)),
        solitaire_alerts=_alerts(_setting("SOLITAIRE_ALERTS", variables) or "on"),
    )


def current(name: str) -> str:
    """Return one setting as it is written, even if other settings are wrong."""
    return _setting(name, _variables())


def bare_token(written: str) -> str:
    return _unquoted(written).removeprefix("Bot ").strip()


def is_saved(name: str, value: str) -> bool:
    """Say whether .env gives the setting that value, directly or through a variable."""
    others = {key: text for key, text in os.environ.items() if key.upper() != name}
    with suppress(Refusal):
        return _setting(name, _with_values(_saved(), others)) == value
    return False


def is_exposed() -> bool:
    return sys.platform != "win32" and ENV_FILE.exists() and bool(ENV_FILE.stat().st_mode & 0o077)


def save(values: Mapping[str, str]) -> None:
    """Write the settings to .env, keep its other lines, and let only its owner read it."""
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        for name, value in values.items():
            for spelling in [key for key in _saved() if key.upper() == name] or [name]:
                set_key(ENV_FILE, spelling, value, quote_mode="never", follow_symlinks=True)
    except OSError as error:
        raise Refusal(f"Cannot write .env: {error.strerror}.") from None


def _variables() -> dict[str, str]:
    """Return the variables of .env and of the environment. Where both have one, the environment's wins."""
    return _with_values(_saved(), os.environ)


def _with_values(*sources: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value for source in sources for name, value in source.items() if value}


def _saved() -> dict[str, str | None]:
    try:
        if not ENV_FILE.exists() or ENV_FILE.is_dir():  # Some people name a virtual environment .env.
            return {}
        with ENV_FILE.open(encoding="utf-8-sig") as file:
            entries = list(parse_stream(file))
    except UnicodeError:
        raise Refusal("Cannot read .env. Save it as UTF-8 text.") from None
    except OSError as error:
        raise Refusal(f"Cannot read .env: {error.strerror}.") from None
    for entry in entries:
        _refuse_if_lost(entry)
    return {entry.key: entry.value for entry in entries if entry.key}


def _refuse_if_lost(entry: Binding) -> None:
    """To skip a line that was meant as a setting could open the bot to anyone."""
    text, first_line = entry.original
    if (entry.error or (entry.key and entry.value is None)) and (meant := _MEANT_AS_A_SETTING.search(text)):
        line = first_line + text.count("\n", 0, meant.start())
        raise Refusal(
            f"Cannot read line {line} of .env. Write each setting on one line as NAME=value, with no quotes, "
            "and put commas between servers' ids."
        )


def _refuse_misspelt_servers(variables: dict[str, str]) -> None:
    """To ignore a name such as SOLITAIRE_SERVER would open the bot to anyone."""
    names = [name.upper() for name in variables]
    if "SOLITAIRE_SERVERS" not in names and (close := get_close_matches("SOLITAIRE_SERVERS", names, cutoff=0.88)):
        raise Refusal(f"There is no setting named {close[0]}. Write SOLITAIRE_SERVERS, or remove it.")


def _unquoted(written: str) -> str:
    """Strip quotes, which Docker and systemd leave in a value, and which a word processor may have curled."""
    return written.strip().strip("\"'“”‘’").strip()


def _setting(name: str, variables: dict[str, str]) -> str:
    bare = _unquoted({key.upper(): value for key, value in variables.items()}.get(name, ""))
    bare = _WITH_DEFAULT.sub(lambda use: f"${{{use[1]}}}" if use[1] in variables else use[2] or use[0], bare)
    try:
        return Template(bare).substitute(variables)
    except KeyError as unset:
        raise Refusal(f"{name} uses ${unset.args[0]}, which is not set. Set it, or write the value in full.") from None
    except ValueError:
        raise Refusal(f"{name} holds a $ that starts neither $NAME nor ${{NAME}}. Write $$ for a plain one.") from None


def _database(written: str) -> Path:
    if not written:
        return user_data_path("solitaire", appauthor=False) / "solitaire.db"
    try:
        return Path(written).expanduser().absolute()
    except RuntimeError:
        raise Refusal(
            f"SOLITAIRE_DATABASE starts with {Path(written).parts[0]}, which is nobody's home folder. "
            "Write ~/ for your own, or give the full path."
        ) from None


def find_zone(written: str, source: str = "SOLITAIRE_TIMEZONE") -> ZoneInfo:
    zones = {name.lower(): name for name in available_timezones()}
    if zone := zones.get(written.lower().replace(" ", "_")):
        return ZoneInfo(zone)
    raise Refusal(f"{source} is {written!r}, which is no time zone. Use a name such as Europe/London.")


def read_servers(written: str, source: str = "SOLITAIRE_SERVERS") -> frozenset[int]:
    """A list with no id in it is refused, since it would open the bot to anyone."""
    if written.strip().lower() in ("", "anyone"):
        return frozenset()
    words = re.findall(r"[^\s,;\[\]\"'“”‘’]+", written)
    for word in words or [written]:
        if not (re.fullmatch("[1-9][0-9]{16,18}", word) and int(word) < 2**63):
            raise Refusal(f"{source} holds {word[:20]!r}, but a server's id has 17 to 19 digits. {WHERE_TO_GET_AN_ID}")
    return frozenset(map(int, words))


def _public_url(written: str) -> str | None:
    if not written:
        return None
    if len(written) > LONGEST_ADDRESS or not (address := _ADDRESS.fullmatch(written)):
        raise Refusal("SOLITAIRE_PUBLIC_URL is not a plain address. Write one such as https://example.org/solitaire.")
    scheme = address[1].lower()
    if scheme != "https" and not _LOOPBACK.fullmatch(address[2]):
        raise Refusal("SOLITAIRE_PUBLIC_URL must start with https://, or anyone on the way could read a player's link.")
    return f"{scheme}{written[len(scheme) :].rstrip('/')}/"


def _copies(written: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", written):
        raise Refusal(f"SOLITAIRE_BACKUPS is {written!r}. Give the number of daily copies to keep, or 0 for none.")
    return int(written)


def _alerts(written: str) -> bool:
    if (is_on := ConfigParser.BOOLEAN_STATES.get(written.lower())) is None:
        raise Refusal(f"SOLITAIRE_ALERTS is {written!r}. Write on or off.")
    return is_on


def _port(written: str) -> int:
    if not (re.fullmatch("[0-9]{1,5}", written) and 0 < int(written) < 2**16):
        raise Refusal(f"SOLITAIRE_WEB_PORT is {written!r}, which is no port. Use a number from 1 to 65535.")
    return int(written)
