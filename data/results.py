"""Putting a player's games on a server's boards, and hiding them."""

from dataclasses import dataclass

from data.database import Sql
from data.games import Outcome, SavedGame
from engine.scoring import Span, points


@dataclass(frozen=True)
class Member:
    player: int
    server: int
    name: str


async def enter(sql: Sql, saved: SavedGame, member: Member) -> None:
    """Let a game count in a server: now if it is won, or else once it is."""
    await sql.all("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", member.player, member.server, member.name)
    await sql.all("INSERT OR IGNORE INTO entries VALUES (?, ?)", saved.id, member.server)
    await record(sql, saved)


async def is_entered(sql: Sql, game_id: int, server: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM entries WHERE game_id = ? AND server = ?", game_id, server))


async def record(sql: Sql, saved: SavedGame) -> None:
    """Put a win on the boards of every server that it is entered in. Doing so again changes nothing."""
    if saved.outcome is not Outcome.WON:
        return
    game, cost = saved.game.rules.id, saved.game.cost
    if not saved.assisted:
        await sql.all(
            "INSERT OR IGNORE INTO scores SELECT game_id, server, ?, ?, ?, ? FROM entries WHERE game_id = ?",
            *(game, str(saved.game.deal), cost, saved.player, saved.id),
        )
    if saved.day is None or saved.par is None:
        return
    for (server,) in await sql.all(
        """INSERT OR IGNORE INTO results SELECT server, ?, ?, ?, ?, ?, ?, ?, game_id FROM entries WHERE game_id = ?
        RETURNING server""",
        *(saved.day, game, saved.assisted, cost, saved.game.undos, saved.seconds, saved.player, saved.id),
    ):
        for span in Span:
            await sql.all(
                """INSERT INTO totals VALUES (?, ?, ?, ?, ?, 1)
                ON CONFLICT DO UPDATE SET points = points + excluded.points, wins = wins + 1""",
                *(saved.player, server, span.key(saved.day), game, points(cost, saved.par, saved.assisted)),
            )


async def set_hidden(sql: Sql, server: int, player: int, hidden: bool) -> None:
    if hidden:
        await sql.all("INSERT OR IGNORE INTO hidden VALUES (?, ?)", server, player)
    else:
        await sql.all("DELETE FROM hidden WHERE server = ? AND player = ?", server, player)
