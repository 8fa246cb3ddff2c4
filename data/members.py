"""Players' names in each place, and whom its moderators have hidden. A place is a server, or a channel outside one."""

import hmac
from collections.abc import Collection
from functools import lru_cache

import orjson

from data.database import Sql

# A condition for any board of the server `?1`.
VISIBLE = "server = ?1 AND player NOT IN (SELECT player FROM hidden WHERE server = ?1 UNION ALL SELECT * FROM erasing)"


async def names(sql: Sql, place: int, players: Collection[int]) -> dict[int, str]:
    """What each is called there: the only way to read a name. The hidden are left out, and strangers have ""."""
    if not players:
        return {}
    key = await _key(sql)
    rows = await sql.all(
        """WITH asked AS (SELECT CAST(key AS INTEGER) AS player, ?1 AS server, value AS mark FROM json_each(?2))
        SELECT player, coalesce(name, '') AS name FROM asked LEFT JOIN members USING (player, server)
        WHERE NOT EXISTS (SELECT 1 FROM hidden WHERE (server, player) = (asked.server, asked.player))
        AND NOT EXISTS (SELECT 1 FROM erased_hides WHERE mark = asked.mark) AND player NOT IN erasing""",
        [place, orjson.dumps({str(player): _mark(key, place, player) for player in players}).decode()],
    )
    return {row["player"]: row["name"] for row in rows}


async def add(sql: Sql, place: int, player: int, name: str) -> None:
    """One who was hidden when they erased their data is hidden again."""
    await sql.all("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", [player, place, name])
    await rename(sql, place, player, name)
    if await sql.one("DELETE FROM erased_hides WHERE mark = ? RETURNING 1", [_mark(await _key(sql), place, player)]):
        await set_hidden(sql, place, player, True)


async def has_other_name(sql: Sql, place: int, player: int, name: str) -> bool:
    found = "SELECT 1 FROM members WHERE player = ? AND server = ? AND name != ?"
    return bool(await sql.one(found, [player, place, name]))


async def rename(sql: Sql, place: int, player: int, name: str) -> None:
    await sql.all(
        "UPDATE members SET name = ?3 WHERE player = ?1 AND server = ?2 AND name != ?3", [player, place, name]
    )


async def set_hidden(sql: Sql, server: int, player: int, hidden: bool) -> None:
    if hidden:
        await sql.all("INSERT OR IGNORE INTO hidden VALUES (?, ?)", [server, player])
    else:
        await sql.all("DELETE FROM hidden WHERE server = ? AND player = ?", [server, player])
        await sql.all("DELETE FROM erased_hides WHERE mark = ?", [_mark(await _key(sql), server, player)])


async def erase(sql: Sql, player: int) -> None:
    await sql.all("DELETE FROM members WHERE player = ?", [player])
    for server in await sql.column("DELETE FROM hidden WHERE player = ? RETURNING server", [player]):
        await sql.all("INSERT OR IGNORE INTO erased_hides VALUES (?)", [_mark(await _key(sql), server, player)])


async def _key(sql: Sql) -> bytes:
    ((key,),) = await sql.all("SELECT key FROM hash_key")
    return bytes(key)


@lru_cache(maxsize=1024)  # every tap on a public board asks for its player's
def _mark(key: bytes, server: int, player: int) -> str:
    return hmac.digest(key, f"{server} {player}".encode(), "sha256").hex()
