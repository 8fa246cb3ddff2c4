"""What the running bot knows about itself. It keeps this in a file, for `health`, `status` and its own next start."""

import time
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from plumbing.traffic import Tally

STALE_SECONDS = 90


@dataclass
class Vitals:
    version: str | None = None
    uptime: float | None = None  # It is in seconds, and None unless the bot is running.
    troubles: list[str] = field(default_factory=list)  # Each is a sentence that says why the bot is unhealthy.
    backup_failure: str | None = None
    backups_failing_since: float | None = None
    told: list[str] = field(default_factory=list)  # The owner has been warned of these, and they are not over.
    hours: dict[int, Tally] = field(default_factory=dict)

    def to_json(self) -> bytes:
        return orjson.dumps(self, option=orjson.OPT_NON_STR_KEYS)


def file_of(database: Path) -> Path:
    return Path(f"{database}.vitals")


def load(database: Path) -> Vitals:
    """A file that is missing or damaged counts as empty, since nothing in it is precious."""
    try:
        age, fields = time.time() - file_of(database).stat().st_mtime, orjson.loads(file_of(database).read_bytes())
        hours = {int(hour): Tally.from_json(tally) for hour, tally in fields["hours"].items()}
        vitals = Vitals(**fields | {"hours": hours})
    except (OSError, ValueError, LookupError, TypeError):
        return Vitals()
    if vitals.uptime is None or abs(age) > STALE_SECONDS:
        vitals.uptime, vitals.troubles = None, []
    else:
        vitals.uptime += max(0, age)
    return vitals


def save(database: Path, content: bytes) -> None:
    unfinished = Path(f"{file_of(database)}-unfinished")
    unfinished.write_bytes(content)
    unfinished.replace(file_of(database))
