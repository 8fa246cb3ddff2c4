"""The health check. The bot touches a file for as long as it can play, so that checking needs no port."""

import time
from pathlib import Path

from app import vitals
from engine.errors import Refusal


def pulse_file(database: Path) -> Path:
    return Path(f"{database}.healthy")


def in_words(troubles: list[str]) -> str:
    return " ".join(["Unhealthy:", *troubles])


def check(database: Path) -> None:
    try:
        age = time.time() - pulse_file(database).stat().st_mtime
    except FileNotFoundError:
        if (known := vitals.load(database)).troubles:
            raise Refusal(in_words(known.troubles)) from None
        if known.uptime is not None:
            raise Refusal("The bot is still starting. Its log says how far it has got.") from None
        raise Refusal(f"No healthy bot is running on {database}. If one is running, its log says why.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {error.filename}: {error.strerror}. Run this as the bot's user.") from None
    if abs(age) > vitals.STALE_SECONDS:
        raise Refusal(f"The bot on {database} has given no sign of life for {abs(age):,.0f} seconds.")
