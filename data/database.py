"""Connections, and the one place that keeps coroutines out of each other's transactions."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import cast

import aiosqlite

from data.files import prepare
from data.gate import Gate

LOCK_PATIENCE = 0.5  # seconds to wait for another process's lock

sqlite3.register_adapter(date, date.isoformat)


@dataclass(frozen=True)
class Sql:
    """Runs one statement at a time, each in a single hop to the connection's thread."""

    connection: aiosqlite.Connection
    gate: AbstractAsyncContextManager[None]

    async def all(self, statement: str, *values: object) -> list[sqlite3.Row]:
        async with self.gate:
            return cast(list[sqlite3.Row], await self.connection.execute_fetchall(statement, values))

    async def one(self, statement: str, *values: object) -> sqlite3.Row | None:
        return next(iter(await self.all(statement, *values)), None)


@dataclass(frozen=True)
class Database:
    write: Sql  # a statement here is durably committed when it returns
    read: Sql  # for lookups of a few rows
    report: Sql  # for anything longer, which then holds up no tap

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with self.write.gate:
            sql = Sql(self.write.connection, nullcontext())
            try:
                await sql.all("BEGIN IMMEDIATE")
                yield sql
                await sql.all("COMMIT")
            except BaseException:
                await sql.connection.rollback()
                raise


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    prepare(path)
    async with AsyncExitStack() as stack:

        async def connect(gate: AbstractAsyncContextManager[None], *pragmas: str) -> Sql:
            connection = aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE)
            await stack.enter_async_context(connection)
            connection.row_factory = sqlite3.Row
            for pragma in pragmas:
                await connection.execute_fetchall(f"PRAGMA {pragma}")
            return Sql(connection, gate)

        yield Database(
            await connect(
                Gate(1, patience=0.8, queue=100), "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"
            ),
            await connect(nullcontext(), "query_only = ON"),
            await connect(Gate(1, patience=1, queue=20), "query_only = ON"),
        )
