"""Players' names in each place, and whom its moderators have hidden. A place is a server, or a channel outside one."""

from collections.abc import Collection
from typing import NamedTuple

import orjson

from data.database import Sql
from data.erasing import hash_key, mark

# This condition picks the rows that a board of the server `?1` may show.
VISIBLE = "server = ?1 AND player NOT IN (SELECT player FROM hidden WHERE server = ?1 UNION ALL SELECT * FROM erasing)"


class Hidden(NamedTuple):
    names: dict[int, str]  # These are by player. One who has never appeared in the server has "".
    erased: int  # This many more have erased their data, and are known only by a hash.


async def names(sql: Sql, place: int, players: Collection[int]) -> dict[int, str]:
    """Return what each player is called in the place. The hidden are left out, and one with no name there has ""."""
    if not players:
        return {}
    key = await hash_key(sql)
    rows = await sql.all(
        """WITH asked AS (SELECT CAST(key AS INTEGER) AS player, ?1 AS server, value AS mark FROM json_each(?2))
        SELECT player, coalesce(name, '') AS name FROM asked LEFT JOIN members USING (player, server)
        WHERE NOT EXISTS (SELECT 1 FROM hidden WHERE (server, player) = (asked.server, asked.player))
        AND NOT EXISTS (SELECT 1 FROM erased_hides WHERE mark = asked.mark) AND player NOT IN erasing""",
        [place, orjson.dumps({str(player): mark(key, place, player) for player in players}).decode()],
    )
    return {row["player"]: row["name"] for row in rows}


async def add(sql: Sql, place: int, player: int, name: str) -> None:
    """Store the player's name. A player who was hidden when they erased their data is hidden again."""
    await sql.all("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", [player, place, name])
    await rename(sql, place, player, name)
    if await sql.one("SELECT 1 FROM erased_hides WHERE mark = ?", [mark(await hash_key(sql), place, player)]):
        await set_hidden(sql, place, player, True)


async def has_other_name(sql: Sql, place: int, player: int, name: str) -> bool:
    found = "SELECT 1 FROM members WHERE player = ? AND server = ? AND name != ?"
    return bool(await sql.one(found, [player, place, name]))


async def rename(sql: Sql, place: int, player: int, name: str) -> None:
    await sql.all(
        "UPDATE members SET name = ?3 WHERE player = ?1 AND server = ?2 AND name != ?3", [player, place, name]
    )


async def set_hidden(sql: Sql, server: int, player: int, hidden: bool) -> None:
    await sql.all("DELETE FROM erased_hides WHERE mark = ?", [mark(await hash_key(sql), server, player)])
    if hidden:
        await sql.all("INSERT OR IGNORE INTO hidden VALUES (?, ?)", [server, player])
    else:
        await sql.all("DELETE FROM hidden WHERE server = ? AND player = ?", [server, player])


async def hidden_in(sql: Sql, server: int) -> Hidden:
    """List the server's hidden players. Only its managers may be shown these names."""
    rows = await sql.all(
        """SELECT player, coalesce(name, '') FROM hidden LEFT JOIN members USING (player, server)
        WHERE server = ? AND player NOT IN erasing ORDER BY 2""",
        [server],
    )
    ((erased,),) = await sql.all("SELECT count(*) FROM erased_hides WHERE server = ?", [server])
    return Hidden({row[0]: row[1] for row in rows}, erased)


async def erase(sql: Sql, player: int) -> None:
    key = await hash_key(sql)
    await sql.all("DELETE FROM members WHERE player = ?", [player])
    for server in await sql.column("DELETE FROM hidden WHERE player = ? RETURNING server", [player]):
        await sql.all("INSERT OR IGNORE INTO erased_hides VALUES (?, ?)", [mark(key, server, player), server])
