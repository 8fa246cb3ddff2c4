"""Starting, watching and stopping the bot's process from outside."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import psutil

from stand_in.payloads import server_id
from stand_in.server import TOKEN, Discord

Found = TypeVar("Found")
ROOT = Path(__file__).parents[1]
PATIENCE = 120  # Whatever has not come after this many seconds is taken to have failed.
# It is midweek and midday, so that no run meets midnight by chance.
NOON = datetime(2027, 3, 17, 12, tzinfo=UTC).timestamp()
TODAY = datetime.fromtimestamp(NOON, UTC).date()


async def until(condition: Callable[[], Found]) -> Found:
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110 - other processes set no event
            await asyncio.sleep(0.02)
    return found


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def is_gone(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class Bot:
    def __init__(self, discord: Discord, database: Path, child: asyncio.subprocess.Process) -> None:
        self.discord, self.database, self.child, self.process = discord, database, child, psutil.Process(child.pid)
        self.log = ""
        self._reading = asyncio.create_task(self._read_log())

    async def connected(self) -> None:
        gateway = self.discord.gateway
        await until(lambda: gateway.identified >= gateway.shards or self._reading.done())
        assert not self._reading.done(), self.log
        gateway.identified -= gateway.shards

    async def solver(self) -> psutil.Process:
        return (await until(self.process.children))[0]

    async def settled(self) -> None:
        """Wait until the solver has loaded and has nothing to do."""
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(psutil.NoSuchProcess):  # The solver's process is replaced once it has compiled.
                    before = cpu_seconds(solver := await self.solver())
                    await asyncio.sleep(0.5)
                    if cpu_seconds(solver) == before and solver.status() == psutil.STATUS_SLEEPING:
                        return

    async def ended(self) -> int:
        """Wait for the log to end, and return the exit status. The solver shares the log, so it has ended too."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self.child.wait()

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.child.kill()
        await self.ended()

    async def _read_log(self) -> None:
        assert self.child.stdout
        while chunk := await self.child.stdout.read(2**16):
            self.log += chunk.decode(errors="replace")


@asynccontextmanager
async def launch(
    discord: Discord,
    database: Path,
    *,
    program: str = "app.cli:main",
    now: float = NOON,
    commit_seconds: float = 0,
    environment: Mapping[str, str] = {},
    wait: bool = True,
    servers: int = 0,
) -> AsyncIterator[Bot]:
    settings = {"DISCORD_TOKEN": TOKEN, "SOLITAIRE_DATABASE": str(database), "SOLITAIRE_TIMEZONE": "UTC"}
    discord.gateway.servers.update(map(server_id, range(servers)))
    command = [sys.executable, "-m", "stand_in.launcher", discord.port, program, now - time.time(), commit_seconds]
    child = await asyncio.create_subprocess_exec(
        *map(str, command),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        cwd=ROOT,
        env={**os.environ, **environment, **settings},
    )
    bot = Bot(discord, database, child)
    try:
        if wait:
            await bot.connected()
        yield bot
    finally:
        await bot.kill()
