"""The languages of players and servers, each stored as a code such as pt_BR."""

from typing import NamedTuple

from data.database import Sql


class Codes(NamedTuple):
    players_choice: str | None
    servers_choice: str | None  # made in the panel
    servers_own: str | None  # what a Community server reports, or else the language of the manager who set the bot up


async def find(sql: Sql, player: int | None, server: int | None) -> Codes:
    (row,) = await sql.all(
        """SELECT (SELECT chosen FROM player_languages WHERE player = ?1), chosen, own
        FROM (SELECT 1) LEFT JOIN server_languages ON server = ?2""",
        [player, server],
    )
    return Codes(*row)


async def choose_for_player(sql: Sql, player: int, code: str | None) -> None:
    await sql.all("INSERT OR REPLACE INTO player_languages VALUES (?, ?)", [player, code])


async def choose_for_server(sql: Sql, server: int, code: str | None) -> None:
    await sql.all(
        "INSERT INTO server_languages VALUES (?1, ?2, NULL) ON CONFLICT DO UPDATE SET chosen = ?2", [server, code]
    )


async def set_servers_own(sql: Sql, server: int, code: str) -> None:
    await sql.all(
        "INSERT INTO server_languages VALUES (?1, NULL, ?2) ON CONFLICT DO UPDATE SET own = ?2", [server, code]
    )
