"""A core that is cheap to open: its database is copied, and its solver is loaded once for all the tests."""

import asyncio
import pickle
import shutil
import threading
import time
import traceback
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zoneinfo import ZoneInfo

from play.core import open_core
from play.solver.process import JobFailed

MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()
ZONE = ZoneInfo("UTC")
_FOLDER = TemporaryDirectory(prefix="solitaire-tests-")
_TEMPLATE = Path(_FOLDER.name) / "template.db"


class WorkerThread:
    """Runs the real jobs in this process. Jobs and answers are pickled, as they are between processes."""

    is_running = True

    def __init__(self):
        self._interrupted = threading.Event()

    async def run(self, job):
        self._interrupted = threading.Event()
        return pickle.loads(await asyncio.to_thread(_answer, pickle.dumps(job), self._interrupted.is_set))

    def interrupt(self):
        self._interrupted.set()

    async def stop(self):
        self.interrupt()


def _answer(job, interrupted):
    try:
        return pickle.dumps(pickle.loads(job).run(interrupted))
    except Exception:
        raise JobFailed(traceback.format_exc()) from None


def solver_on_cpu_time():
    """Its limits count only its own work, so that it finds as much on a busy machine as on an idle one."""
    return patch("engine.solver.timer.monotonic", time.thread_time)


async def copy_template(path):
    """A new database, as a first start leaves it."""
    if not _TEMPLATE.exists():
        async with open_core(_TEMPLATE, ZONE, lambda: MONDAY_NOON):
            pass
    shutil.copy(_TEMPLATE, path)


@asynccontextmanager
async def open_test_core(path, zone=ZONE, clock=lambda: MONDAY_NOON, table_url=None, servers=frozenset()):
    if not path.exists():
        await copy_template(path)
    with solver_on_cpu_time():
        async with open_core(path, zone, clock, table_url, [WorkerThread()], servers) as core:
            yield core
