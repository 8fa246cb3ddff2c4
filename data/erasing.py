"""What erasing a player and erasing a server share: deleting in short steps, and the keyed hashes that outlast it."""

import hmac
from functools import lru_cache
from typing import Literal

from data.database import Sql

ROWS = 100  # One step deletes this many, so that taps can go in between. Each may lie on its own page of every index.


async def delete_some(sql: Sql, table: str, column: str, value: int) -> bool:
    """Delete a few of the rows that have the value, and return whether any may be left. Call it in a transaction."""
    key = await sql.column("SELECT name FROM pragma_table_info(?) WHERE pk", [table]) or ["rowid"]
    some = await sql.all(f"SELECT {', '.join(key)} FROM {table} WHERE {column} = ? LIMIT {ROWS}", [value])
    # The rows go one by one. Given a list of keys that mix numbers and text, SQLite searches by the first column only.
    await sql.for_each(f"DELETE FROM {table} WHERE {' AND '.join(f'{part} = ?' for part in key)}", some)
    return len(some) == ROWS


async def note_erasure(sql: Sql, kind: Literal["player", "server"], erased: int) -> None:
    counted = "INSERT INTO erasures VALUES (?, 1) ON CONFLICT DO UPDATE SET times = times + 1"
    await sql.all(counted, [mark(await hash_key(sql), kind, erased)])


async def hash_key(sql: Sql) -> bytes:
    ((key,),) = await sql.all("SELECT key FROM hash_key")
    return bytes(key)


@lru_cache(maxsize=1024)  # Every tap on a public board needs its player's mark.
def mark(key: bytes, scope: int | str, subject: int) -> str:
    """Return the keyed hash that stands for a player or a server whose id is no longer stored."""
    return hmac.digest(key, f"{scope} {subject}".encode(), "sha256").hex()
