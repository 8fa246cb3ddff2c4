"""The channels in which a server's boards are public. A server that names none has public boards everywhere."""

from collections.abc import Iterable

from data.database import Sql


async def of_server(sql: Sql, server: int) -> list[int]:
    return await sql.column("SELECT channel FROM public_channels WHERE server = ? ORDER BY channel", [server])


async def choose(sql: Sql, server: int, channels: Iterable[int]) -> None:
    """Call this in a transaction."""
    await sql.all("DELETE FROM public_channels WHERE server = ?", [server])
    for channel in channels:
        await sql.all("INSERT OR IGNORE INTO public_channels VALUES (?, ?)", [server, channel])
