"""The bot's own daily backups."""

import asyncio
import logging
import re
import shutil
import threading
import time
from datetime import date, datetime
from pathlib import Path

from app.vitals import Vitals
from data import files
from engine.errors import Refusal
from play.daily.calendar import Calendar

log = logging.getLogger(__name__)

# The first backup waits this long, so that a start has the disk to itself and a bot that keeps crashing replaces no
# copy.
SETTLING_SECONDS = 60
LOOK_SECONDS = 3600
REST_SECONDS = 24 * 3600  # This is counted by the steady clock, so that a jumping date cannot use up the copies.
ROOM_FOR_MOVES = 256 * 2**20
# The number in a backup's name gives its order, since its date may have been wrong.
_OWN_NAME = re.compile(r"daily-(\d+)-(\d{4}-\d\d-\d\d)\.db")


def folder_of(database: Path) -> Path:
    return Path(f"{database}.backups")


def last_made_at(database: Path) -> float | None:
    copies = (file for file in folder_of(database).glob("*") if _OWN_NAME.fullmatch(file.name))
    return newest.stat().st_mtime if (newest := max(copies, default=None)) else None


class Backups:
    def __init__(self, database: Path, copies: int) -> None:
        self._database, self._copies = database, copies
        self.folder = folder_of(database)
        self._stopping = threading.Event()

    async def keep_up(self, calendar: Calendar, vitals: Vitals) -> None:
        await asyncio.sleep(SETTLING_SECONDS)
        while True:
            day = datetime.fromtimestamp(calendar.now(), calendar.zone).date()
            try:
                copy = await asyncio.to_thread(self.make, day)
                vitals.backup_failure = vitals.backups_failing_since = None
            except (Refusal, OSError) as error:
                copy, vitals.backup_failure = None, self._in_words(error)
                log.error("The daily backup failed, and will be tried again in an hour. %s", vitals.backup_failure)
                vitals.backups_failing_since = vitals.backups_failing_since or time.time()
            except asyncio.CancelledError:
                self._stopping.set()
                raise
            if copy:
                log.info("Backed up to %s.", copy)
            await asyncio.sleep(REST_SECONDS if copy else LOOK_SECONDS)

    def make(self, day: date) -> Path | None:
        """Make that day's copy, unless it has one. The oldest is deleted only once the new one has been checked."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        scratch = self.folder / "daily-unfinished"
        shutil.rmtree(scratch, ignore_errors=True)  # A crash may have left this folder.
        names = [name for file in self.folder.iterdir() if (name := _OWN_NAME.fullmatch(file.name))]
        names.sort(key=lambda name: int(name[1]))
        if any(name[2] == day.isoformat() for name in names):
            return None
        number = int(names[-1][1]) + 1 if names else 1
        copy = self.folder / f"daily-{number:05}-{day}.db"
        self._require_room(self._database.stat().st_size)
        scratch.mkdir()
        try:
            files.backup(self._database, scratch / copy.name, self._check_in)
            (scratch / copy.name).rename(copy)
        finally:
            shutil.rmtree(scratch)
        oldest_first = [self.folder / name[0] for name in names] + [copy]
        for surplus in oldest_first[: -self._copies]:
            surplus.unlink()
        return copy

    def _in_words(self, error: Refusal | OSError) -> str:
        if isinstance(error, Refusal):
            return str(error)
        return f"Cannot use {self.folder}: {error.strerror}. It must be a folder that the bot's user may write."

    def _check_in(self) -> None:
        if self._stopping.is_set():
            raise Refusal("The bot is stopping.")
        self._require_room(0)

    def _require_room(self, size: int) -> None:
        if (short := size + ROOM_FOR_MOVES - shutil.disk_usage(self.folder).free) > 0:
            raise Refusal(f"It would leave too little room for moves. Free {short // 10**6 + 1:,} MB at {self.folder}.")
