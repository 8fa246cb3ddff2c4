"""Runs `solitaire run`, or a baseline, with discord.py pointed at the stand-in. It ends when its input closes."""

import os
import pkgutil
import sqlite3
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from stand_in.redirect import point_discord_py_at


def before_each_commit(wait: Callable[[], None]) -> None:
    """Call `wait` before each commit, to imitate a disk that is slow to flush."""

    class Connection(sqlite3.Connection):
        def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
            if sql == "COMMIT" or (not self.in_transaction and sql.startswith(("INSERT", "UPDATE", "DELETE"))):
                wait()
            return super().execute(sql, parameters)

    vars(sqlite3)["connect"] = partial(sqlite3.connect, factory=Connection)


def shift_clock(seconds: float) -> None:
    real = time.time
    time.time = lambda: real() + seconds


def end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    port, program, clock_shift, commit_seconds = sys.argv[1:]
    point_discord_py_at(int(port))
    shift_clock(float(clock_shift))
    if flush_seconds := float(commit_seconds):
        before_each_commit(partial(time.sleep, flush_seconds))
    threading.Thread(target=end_with_parent, daemon=True).start()
    sys.argv = ["solitaire", "run"]
    pkgutil.resolve_name(program)()


if __name__ == "__main__":
    main()
