"""The links that open a game at the table in a browser. Only a digest of each link's secret is stored."""

from typing import NamedTuple

from data.database import Sql


class Link(NamedTuple):
    player: int
    server: int | None
    channel: int | None
    game_id: int
    made_at: float
    language: str


async def add(sql: Sql, digest: bytes, link: Link, most: int) -> None:
    """Store a link, and delete the player's oldest if they now have more than `most`."""
    await sql.all("INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?)", [digest, *link])
    await sql.all(
        """DELETE FROM links
        WHERE rowid IN (SELECT rowid FROM links WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
        [link.player, most],
    )


async def find(sql: Sql, digest: bytes) -> Link | None:
    row = await sql.one(f"SELECT {', '.join(Link._fields)} FROM links WHERE digest = ?", [digest])
    return Link(*row) if row else None


async def delete_older(sql: Sql, than: float) -> None:
    await sql.all("DELETE FROM links WHERE made_at < ?", [than])
