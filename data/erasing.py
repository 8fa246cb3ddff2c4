"""Deleting a great deal without holding up taps: a little in each transaction, so that other writes go in between."""

from data.database import Sql

ROWS = 100  # at a time. Each may lie on a page of its own in every index


async def delete_some(sql: Sql, table: str, column: str, value: int) -> bool:
    """Of the rows that have that value, inside a transaction. Returns whether any may be left."""
    key = await sql.column("SELECT name FROM pragma_table_info(?) WHERE pk", [table]) or ["rowid"]
    some = await sql.all(f"SELECT {', '.join(key)} FROM {table} WHERE {column} = ? LIMIT {ROWS}", [value])
    # One by one: given a list of keys that mix numbers and text, SQLite searches by their first column only.
    await sql.connection.executemany(f"DELETE FROM {table} WHERE {' AND '.join(f'{part} = ?' for part in key)}", some)
    return len(some) == ROWS
