"""Challenges and races, and who has entered them."""

import sqlite3
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from data import members
from data.database import Sql
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES


class MatchKind(StrEnum):
    CHALLENGE = "challenge"
    RACE = "race"


@dataclass(frozen=True)
class Match:
    id: int
    kind: MatchKind
    rules: Rules
    deal: int | None  # A race has none until it starts.
    host: int | None  # This player opened it.
    server: int | None
    channel: int
    message: int | None  # It shows the scoreboard.
    opened_at: float
    ends_at: float
    closed: bool
    rematch: int | None
    language: str

    @property
    def place(self) -> int:
        return self.server or self.channel

    def is_open(self, now: float) -> bool:
        """A match that seems to open far in the future was opened under a wrong clock, and counts as closed."""
        return not self.closed and self.opened_at - CLOCK_SLACK <= now < self.ends_at


class Entrant(NamedTuple):
    player: int
    name: str
    game_id: int | None
    finished: int  # This is 1 for the first to win, and so on, or 0.
    cost: int
    undos: int
    assisted: bool
    is_over: bool
    seconds: int  # They run from the start to the last move, breaks included.
    sent_home: int


CLOCK_SLACK = 3600
_OPEN = f"NOT closed AND opened_at - {CLOCK_SLACK} <= ?1 AND ?1 < ends_at"


def _match(row: sqlite3.Row) -> Match:
    fields: dict[str, Any] = dict(row)
    fields.update(kind=MatchKind(row["kind"]), deal=row["deal"] and int(row["deal"]), closed=bool(row["closed"]))
    return Match(rules=GAMES[fields.pop("game")], **fields)


async def create(
    sql: Sql,
    kind: MatchKind,
    rules: Rules,
    deal: int | None,
    *,
    host: int,
    server: int | None,
    channel: int,
    language: str,
    now: float,
    seconds: float,
) -> Match:
    (row,) = await sql.all(
        """INSERT INTO matches (kind, game, deal, host, server, channel, language, opened_at, ends_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""",
        [kind, rules.id, deal and str(deal), host, server, channel, language, now, now + seconds],
    )
    return _match(row)


async def find(sql: Sql, match: int) -> Match | None:
    row = await sql.one("SELECT * FROM matches WHERE id = ?", [match])
    return _match(row) if row else None


async def of_game(sql: Sql, game_id: int) -> Match | None:
    row = await sql.one("SELECT matches.* FROM entrants JOIN matches ON id = match WHERE game_id = ?", [game_id])
    return _match(row) if row else None


async def count_open(sql: Sql, now: float, kind: MatchKind, host: int, channel: int) -> tuple[int, int]:
    """Counts the player's open matches, and the channel's. A race stops counting as soon as someone has won it."""
    ((hosted, here),) = await sql.all(
        f"""SELECT count(*) FILTER (WHERE host = ?3), count(*) FILTER (WHERE channel = ?4)
        FROM matches INDEXED BY open_matches WHERE {_OPEN} AND kind = ?2
        AND NOT (kind = 'race' AND EXISTS (SELECT 1 FROM entrants WHERE match = id AND finished))""",
        [now, kind, host, channel],
    )
    return hosted, here


async def overdue(sql: Sql, now: float) -> list[int]:
    return await sql.column(f"SELECT id FROM matches INDEXED BY open_matches WHERE NOT closed AND NOT ({_OPEN})", [now])


async def close(sql: Sql, match: int) -> None:
    await sql.all("UPDATE matches SET closed = 1 WHERE id = ?", [match])


async def delete(sql: Sql, match: int) -> None:
    await sql.all("DELETE FROM games WHERE id IN (SELECT game_id FROM entrants WHERE match = ?)", [match])
    await sql.all("DELETE FROM matches WHERE id = ?", [match])


async def start(sql: Sql, match: int, deal: int, ends_at: float) -> None:
    await sql.all("UPDATE matches SET deal = ?, ends_at = ? WHERE id = ?", [str(deal), ends_at, match])


async def set_message(sql: Sql, match: int, message: int) -> None:
    await sql.all("UPDATE matches SET message = ? WHERE id = ?", [message, match])


async def set_rematch(sql: Sql, match: int, rematch: int) -> None:
    await sql.all("UPDATE matches SET rematch = ? WHERE id = ?", [rematch, match])


async def entrants(sql: Sql, match: Match) -> list[Entrant]:
    """Returns them in order of entry. Hidden players are left out, as if they had never entered."""
    rows = await sql.all(
        """SELECT entrants.player, game_id, coalesce(finished, 0), coalesce(cost, 0), coalesce(undos, 0),
        coalesce(assisted, 0), outcome IS NOT NULL,
        coalesce(max(0, CAST(touched_at - started_at AS INTEGER)), 0), coalesce(steps, '')
        FROM entrants LEFT JOIN games ON games.id = game_id WHERE match = ? ORDER BY entrants.rowid""",
        [match.id],
    )
    names = await members.names(sql, match.place, [row["player"] for row in rows])
    # Cards at home are counted in the stored text, because replaying twenty games after every move would be slow.
    return [
        Entrant._make([player, names[player], *facts, steps.count("-up") + steps.count("-down")])
        for player, *facts, steps in rows
        if player in names
    ]


async def attempts(sql: Sql, match: int) -> dict[int, int]:
    """Returns the game of each player who has begun one, hidden or not."""
    rows = await sql.all("SELECT player, game_id FROM entrants WHERE match = ? AND game_id", [match])
    return {row["player"]: row["game_id"] for row in rows}


async def has_finisher(sql: Sql, match: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM entrants WHERE match = ? AND finished", [match]))


async def enter(sql: Sql, match: int, player: int, game_id: int | None = None) -> None:
    await sql.all(
        "INSERT INTO entrants (match, player, game_id) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET game_id = ?3",
        [match, player, game_id],
    )


async def note_win(sql: Sql, match: int, game_id: int, now: float) -> None:
    """Give the game the next place in the order of finishing, unless the match is over."""
    await sql.all(
        f"""UPDATE entrants SET finished = (SELECT 1 + coalesce(max(finished), 0) FROM entrants WHERE match = ?2)
        FROM matches WHERE {_OPEN} AND id = ?2 AND match = ?2 AND game_id = ?3""",
        [now, match, game_id],
    )


async def close_if_all_are_done(sql: Sql, match: int) -> None:
    await sql.all(
        """UPDATE matches SET closed = 1 WHERE id = ?1 AND kind = 'race' AND NOT EXISTS (
            SELECT 1 FROM entrants LEFT JOIN games ON games.id = game_id
            WHERE match = ?1 AND outcome IS NULL AND (game_id OR matches.deal IS NULL)
        )""",
        [match],
    )


async def leave(sql: Sql, match: int, player: int) -> None:
    await sql.all("DELETE FROM entrants WHERE match = ? AND player = ?", [match, player])
    await sql.all("UPDATE matches SET host = NULL WHERE id = ? AND host = ?", [match, player])
    await close_if_all_are_done(sql, match)


async def entered_by(sql: Sql, player: int, most: int) -> list[int]:
    """Returns the latest matches that the player has entered."""
    return await sql.column("SELECT match FROM entrants WHERE player = ? ORDER BY match DESC LIMIT ?", [player, most])


async def recent_races(sql: Sql, ending_after: float) -> list[int]:
    return await sql.column(
        "SELECT id FROM (SELECT * FROM matches ORDER BY id DESC LIMIT 1000) WHERE kind = 'race' AND ends_at > ?",
        [ending_after],
    )


async def races_won(sql: Sql, player: int, game: str | None) -> int:
    """Counts the races in which the player came first among those who are not hidden, as scoreboards show it."""
    ((won,),) = await sql.all(
        """SELECT count(*) FROM entrants AS own JOIN matches ON id = own.match
        WHERE player = ? AND kind = 'race' AND game = coalesce(?, game) AND finished = (
            SELECT min(finished) FROM entrants WHERE match = own.match AND player NOT IN erasing
            AND NOT EXISTS (SELECT 1 FROM hidden WHERE (server, player) = (matches.server, entrants.player))
        )""",
        [player, game],
    )
    return int(won)
