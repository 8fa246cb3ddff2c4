"""A database belongs to one process at a time, and to one user."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from engine.errors import Refusal


class InUse(Refusal):
    pass


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Lock the database against other processes. The system releases the lock however this process ends."""
    database = database.resolve()  # Every way to spell the path must lead to the same lock.
    make_folder(database.parent)
    lock = FileLock(f"{database}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(f"Another solitaire process is using {database}. Stop the bot first.") from None
    try:
        hand_over(Path(lock.lock_file), like=database)
        yield
    finally:
        lock.release()


def make_folder(folder: Path) -> None:
    for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        missing.mkdir(exist_ok=True)
        hand_over(missing, like=missing.parent)


def hand_over(path: Path, *, like: Path) -> None:
    """When run as root, give the path to the owner of `like` or of its folder, so that the bot can open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        model = (like if like.exists() else like.parent).stat()
        os.chown(path, model.st_uid, model.st_gid, follow_symlinks=False)
