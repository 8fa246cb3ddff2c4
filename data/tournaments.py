"""The points and standings of tournaments. The rest of a tournament is stored as any match is."""

from collections.abc import Collection
from typing import NamedTuple

import orjson

from data.database import Sql

_DECIDED = "kind = 'tournament' AND closed AND matches.id NOT IN (SELECT match FROM early_ends WHERE is_cancelled)"


class Total(NamedTuple):
    player: int
    points: int
    undos: int  # They were taken in the rounds that earned points.


class Attempt(NamedTuple):
    game_id: int
    points: int | None
    is_over: bool


def _is_shown(entrant: str) -> str:
    """Returns a condition that leaves out a hidden entrant. The query must join `matches`."""
    return f"""{entrant}.player NOT IN erasing
        AND NOT EXISTS (SELECT 1 FROM hidden WHERE (server, player) = (matches.server, {entrant}.player))"""


async def add_points(sql: Sql, game_id: int, points: int, undos: int) -> None:
    """Call this in a transaction."""
    await sql.all("UPDATE attempts SET points = ? WHERE game_id = ?", [points, game_id])
    await sql.all(
        """UPDATE entrants SET points = points + ?, total_undos = total_undos + ?
        WHERE (match, player) = (SELECT match, player FROM attempts WHERE game_id = ?)""",
        [points, undos, game_id],
    )


async def totals(sql: Sql, match: int) -> list[Total]:
    """Lists the entrants who are not hidden, the best first."""
    rows = await sql.all(
        f"""SELECT player, points, total_undos FROM matches CROSS JOIN entrants ON match = id
        WHERE id = ? AND {_is_shown("entrants")} ORDER BY points DESC, total_undos, player""",
        [match],
    )
    return [Total(*row) for row in rows]


async def attempts_of(sql: Sql, match: int, players: Collection[int]) -> dict[int, dict[int, Attempt]]:
    """Returns each player's attempts, by round."""
    found: dict[int, dict[int, Attempt]] = {player: {} for player in players}
    for player, round, game_id, points, is_over in await sql.all(
        """SELECT attempts.player, round, game_id, points, outcome IS NOT NULL FROM attempts JOIN games ON id = game_id
        WHERE match = ? AND attempts.player IN (SELECT value FROM json_each(?))""",
        [match, orjson.dumps(list(players)).decode()],
    ):
        found[player][round] = Attempt(game_id, points, bool(is_over))
    return found


async def open_in(sql: Sql, server: int, now: float) -> list[int]:
    return await sql.column(
        """SELECT match FROM plans CROSS JOIN matches ON matches.id = match
        WHERE plans.server = ? AND NOT closed AND ends_at > ? ORDER BY match""",
        [server, now],
    )


async def decided_in(sql: Sql, server: int) -> list[int]:
    """Lists the server's finished tournaments that have a winner to show, the latest first."""
    return await sql.column(
        f"""SELECT match FROM plans CROSS JOIN matches ON matches.id = plans.match WHERE plans.server = ? AND {_DECIDED}
        AND EXISTS (SELECT 1 FROM entrants WHERE match = matches.id AND points > 0 AND {_is_shown("entrants")})
        ORDER BY ends_at DESC, match DESC""",
        [server],
    )


async def won_by(sql: Sql, player: int, game: str | None) -> int:
    """Counts the tournaments in which the player came first among those who are not hidden, as the standings show."""
    ((won,),) = await sql.all(
        f"""SELECT count(*) FROM entrants AS own CROSS JOIN matches ON id = own.match
        WHERE own.player = ?1 AND own.points > 0 AND {_DECIDED} AND {_is_shown("own")}
        AND EXISTS (SELECT 1 FROM rounds WHERE match = id AND game = coalesce(?2, game))
        AND (own.points, own.total_undos) = (
            SELECT points, total_undos FROM entrants WHERE match = id AND {_is_shown("entrants")}
            ORDER BY points DESC, total_undos LIMIT 1
        )""",
        [player, game],
    )
    return int(won)


async def next_to_deal(sql: Sql) -> tuple[int, int] | None:
    """Returns the match and the number of the round that needs a deal soonest."""
    row = await sql.one(
        """SELECT match, number FROM matches INDEXED BY open_matches CROSS JOIN rounds ON match = id
        WHERE kind = 'tournament' AND NOT matches.closed AND NOT rounds.closed AND deal IS NULL
        ORDER BY opens_at, number LIMIT 1"""
    )
    return (row["match"], row["number"]) if row else None


async def give_deal(sql: Sql, match: int, round: int, deal: int) -> None:
    """A round keeps the first deal that it is given."""
    await sql.all(
        "UPDATE rounds SET deal = ? WHERE match = ? AND number = ? AND deal IS NULL", [str(deal), match, round]
    )
