"""The database's connections. This is the one place that keeps coroutines out of each other's transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, closing, nullcontext, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, cast

import aiosqlite

from data.files import prepare
from plumbing.limiter import Busy, Limiter

# A request waits this many seconds before it is told "busy". Each wait is under half the time in which chat must
# answer, so that an ordinary wait needs no second request to Discord.
LOCK_PATIENCE = 0.5  # This is the wait for another process's lock.
WRITE_PATIENCE = 0.8  # This is the wait for earlier writes.
REPORT_PATIENCE = 0.9  # This is the wait for earlier leaderboards and stats.
CHECKPOINT_PATIENCE, CHECKPOINT_TRIES = 0.02, 10  # A checkpoint waits for readers, and holds up every write meanwhile.

sqlite3.register_adapter(date, date.isoformat)


class Sql:
    """A connection that runs one statement at a time, each in a single trip to the connection's thread."""

    def __init__(self, connection: aiosqlite.Connection, limiter: Limiter | None = None) -> None:
        self.connection = connection
        self.limiter: AbstractAsyncContextManager[None] = limiter or nullcontext()

    async def all(self, statement: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        async with self.limiter:
            return cast(list[sqlite3.Row], await self.connection.execute_fetchall(statement, values))

    async def one(self, statement: str, values: Sequence[object] = ()) -> sqlite3.Row | None:
        rows = await self.all(statement, values)
        return rows[0] if rows else None

    async def column(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        """Run a statement whose rows have one value each, and list those values."""
        return [value for (value,) in await self.all(statement, values)]

    async def for_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values. Call this inside a transaction."""
        cursor = await self.connection.executemany(statement, rows)
        await cursor.close()  # An open cursor would keep the database and its log open after the bot has stopped.


class Instant(Sql):
    """A connection that reads in the caller's thread, which saves the trip. In WAL mode no writer makes it wait."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA query_only = ON")

    async def all(self, statement: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        return self._connection.execute(statement, values).fetchall()


@dataclass
class _Batch:
    """Writes that share a commit. If one fails, SQLite may have undone the rest, so they all fail."""

    sql: Sql
    statements: list[asyncio.Task[list[sqlite3.Row]]] = field(default_factory=list)
    error: BaseException | None = None
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, statement: str, values: Sequence[object] = ()) -> asyncio.Task[list[sqlite3.Row]]:
        """Queue a statement. The connection runs them in order, so the next need not wait for this one's result."""
        task = asyncio.create_task(self.sql.all(statement, values))
        self.statements.append(task)
        return task

    async def catch_up(self) -> None:
        if self.statements:
            await asyncio.wait(self.statements)
        for task in self.statements:
            error = task.exception()
            self.error = self.error or error
        self.statements = []

    def check(self) -> None:
        if self.error:
            raise self.error

    async def close(self) -> None:
        await self.catch_up()
        if not self.error:
            self.send("COMMIT")
            await self.catch_up()
        try:
            if self.error:
                await self.sql.connection.rollback()
        finally:
            self.closed.set()


class Writer(Sql):
    """The connection that writes. A write is on the disk when it returns, and those that queue share a commit."""

    limiter: Limiter

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection, Limiter(1, patience=WRITE_PATIENCE, queue=100))
        self._sql = Sql(connection)
        self._batch: _Batch | None = None
        self._committer: asyncio.Task[None] | None = None

    async def all(self, statement: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        if statement.startswith("PRAGMA"):  # A pragma cannot run inside a transaction.
            async with self.limiter:
                await self._commit()
                return await self._sql.all(statement)
        if not (self._batch or self.limiter.slots.locked()):
            return await super().all(statement, values)
        async with self._join() as batch:
            rows = batch.send(statement, values)
        return rows.result()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with self._join() as batch:
            batch.send("SAVEPOINT member")
            await batch.catch_up()
            batch.check()
            try:
                yield self._sql
            except BaseException:
                batch.send("ROLLBACK TO member")
                raise

    async def checkpoint(self) -> bool:
        """Move the log into the database and empty it. Return False if a reader was in the way."""
        async with self.limiter:
            await self._commit()
            await self._sql.all(f"PRAGMA busy_timeout = {1000 * CHECKPOINT_PATIENCE:.0f}")
            try:
                ((blocked, *_),) = await self._sql.all("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._sql.all(f"PRAGMA busy_timeout = {1000 * LOCK_PATIENCE:.0f}")
        return not blocked

    async def finish(self) -> None:
        if self._committer:
            await self._committer

    @asynccontextmanager
    async def _join(self) -> AsyncIterator[_Batch]:
        async with self.limiter:
            if not (batch := self._batch):
                batch = self._batch = _Batch(self._sql)
                batch.send("BEGIN IMMEDIATE")
                self._committer = asyncio.create_task(self._commit_in_turn())
                await batch.catch_up()
            batch.check()
            yield batch
        await batch.closed.wait()
        batch.check()

    async def _commit_in_turn(self) -> None:
        """Commit once every write that is waiting now has joined the batch."""
        async with self.limiter.slots:
            await self._commit()

    async def _commit(self) -> None:
        if batch := self._batch:
            self._batch = None
            await batch.close()


@dataclass(frozen=True)
class Database:
    write: Writer
    instant: Sql  # Use it for a tap's own game, which was written moments ago and so is in memory.
    read: Sql  # Use it to look up a few rows.
    report: Sql  # Use it for any longer query, which then holds up no tap.

    def transaction(self) -> AbstractAsyncContextManager[Sql]:
        return self.write.transaction()

    async def empty_log(self) -> bool:
        """Try to empty the log, which keeps deleted rows until then. Return False if a reader prevented it."""
        with suppress(Busy, sqlite3.OperationalError):
            for _ in range(CHECKPOINT_TRIES):
                if await self.write.checkpoint():
                    return True
                await asyncio.sleep(2 * CHECKPOINT_PATIENCE)
        return False


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    prepare(path)
    async with AsyncExitStack() as stack:

        async def connect(*pragmas: str) -> aiosqlite.Connection:
            connection = aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE)
            await stack.enter_async_context(connection)
            connection.row_factory = sqlite3.Row
            for pragma in ("temp_store = MEMORY", *pragmas):
                await connection.execute_fetchall(f"PRAGMA {pragma}")
            return connection

        writer = Writer(await connect("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"))
        stack.push_async_callback(writer.finish)
        read, report = [await connect("query_only = ON") for _ in range(2)]
        instant = stack.enter_context(closing(sqlite3.connect(path, isolation_level=None, timeout=LOCK_PATIENCE)))
        yield Database(writer, Instant(instant), Sql(read), Sql(report, Limiter(8, patience=REPORT_PATIENCE, queue=20)))
