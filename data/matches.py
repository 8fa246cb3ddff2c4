"""Matches, their rounds, and who has entered them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

from data import members
from data.database import Sql
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES


class MatchKind(StrEnum):
    CHALLENGE = "challenge"
    RACE = "race"
    TOURNAMENT = "tournament"


class Round(NamedTuple):
    number: int  # The first is 1.
    rules: Rules
    deal: int | None  # A race has none until it starts, and a tournament's round none until the dealer finds one.
    opens_at: float
    ends_at: float
    closed: bool = False


@dataclass(frozen=True)
class Match:
    id: int
    kind: MatchKind
    rounds: tuple[Round, ...]  # A race and a challenge have one.
    host: int | None  # This player opened it.
    server: int | None
    channel: int
    message: int | None  # It shows the scoreboard.
    opened_at: float
    ends_at: float
    closed: bool
    is_cancelled: bool  # It was ended early, with no result.
    rematch: int | None
    language: str

    @property
    def rules(self) -> Rules:
        """Returns the first round's game."""
        return self.rounds[0].rules

    @property
    def deal(self) -> int | None:
        """Returns the first round's deal."""
        return self.rounds[0].deal

    @property
    def starts_at(self) -> float:
        return self.rounds[0].opens_at

    @property
    def place(self) -> int:
        return self.server or self.channel

    def is_open(self, now: float) -> bool:
        """A match that seems to open far in the future was opened under a wrong clock, and counts as closed.

        A tournament is spared, because a clock that is slow for a moment would end a week's play.
        """
        is_credible = self.kind is MatchKind.TOURNAMENT or self.opened_at - CLOCK_SLACK <= now
        return not self.closed and is_credible and now < self.ends_at

    def is_counting_down(self, now: float) -> bool:
        """A race whose start seems further off than a countdown has begun, and the clock has since gone back."""
        is_dealt = self.kind is MatchKind.RACE and self.deal is not None
        return is_dealt and self.is_open(now) and now < self.starts_at <= now + COUNTDOWN_SECONDS

    def is_over(self, round: Round, now: float) -> bool:
        """Tells whether a round has ended. Its deal is secret until then."""
        return round.closed or now >= round.ends_at or not self.is_open(now)

    def open_rounds(self, now: float) -> list[Round]:
        """Lists the rounds that can be begun now. A round that opened with its match is open whenever that is."""
        begun = (round for round in self.rounds if round.opens_at <= max(now, self.opened_at))
        return [round for round in begun if not self.is_over(round, now)]


class Entrant(NamedTuple):
    player: int
    name: str
    game_id: int | None
    finished: int  # This is 1 for the first to win, and so on, or 0.
    cost: int
    undos: int
    assisted: bool
    gave_up: bool  # They did so while the match was open.
    seconds: int  # They run from the start to the last move, breaks included.
    sent_home: int


CLOCK_SLACK = 3600
COUNTDOWN_SECONDS = 5  # They pass between the tap on Start and the start of a race.
_OPEN = f"""NOT matches.closed AND (matches.kind = 'tournament' OR opened_at - {CLOCK_SLACK} <= ?1)
    AND ?1 < matches.ends_at"""


def _round(row: sqlite3.Row, match_ends_at: float) -> Round:
    deal, ends_at = row["deal"] and int(row["deal"]), min(row["ends_at"] or match_ends_at, match_ends_at)
    return Round(row["number"], GAMES[row["game"]], deal, row["opens_at"], ends_at, bool(row["closed"]))


async def create(
    sql: Sql,
    kind: MatchKind,
    rounds: Sequence[Round],
    *,
    host: int,
    server: int | None,
    channel: int,
    language: str,
    now: float,
) -> Match:
    """Call this in a transaction. The match ends with its last round."""
    ends_at = rounds[-1].ends_at
    ((match,),) = await sql.all(
        """INSERT INTO matches (kind, host, server, channel, language, opened_at, ends_at)
        VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        [kind, host, server, channel, language, now, ends_at],
    )
    for each in rounds:
        await sql.all(
            "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, nullif(?, ?), 0)",
            [match, each.number, each.rules.id, each.deal and str(each.deal), each.opens_at, each.ends_at, ends_at],
        )
    created = await find(sql, match)
    assert created
    return created


async def find(sql: Sql, match: int) -> Match | None:
    row = await sql.one(
        "SELECT matches.*, is_cancelled FROM matches LEFT JOIN early_ends ON match = id WHERE id = ?", [match]
    )
    rounds = await sql.all("SELECT * FROM rounds WHERE match = ? ORDER BY number", [match])
    if not (row and rounds):
        return None
    fields: dict[str, Any] = dict(row)
    fields.update(kind=MatchKind(row["kind"]), closed=bool(row["closed"]), is_cancelled=bool(row["is_cancelled"]))
    return Match(rounds=tuple(_round(each, row["ends_at"]) for each in rounds), **fields)


async def of_game(sql: Sql, game_id: int) -> tuple[Match, Round] | None:
    """Returns the match and the round in which the game is an attempt."""
    attempt = await sql.one("SELECT match, round FROM attempts WHERE game_id = ?", [game_id])
    match = await find(sql, attempt["match"]) if attempt else None
    return (match, match.rounds[attempt["round"] - 1]) if attempt and match else None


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


async def overdue_rounds(sql: Sql, now: float) -> list[tuple[int, int]]:
    """Lists the match and the number of each round whose time is up, in the matches that go on."""
    rows = await sql.all(
        """SELECT match, number FROM matches INDEXED BY open_matches CROSS JOIN rounds ON match = id
        WHERE NOT matches.closed AND NOT rounds.closed AND rounds.ends_at <= ?""",
        [now],
    )
    return [(match, number) for match, number in rows]


async def close_round(sql: Sql, match: int, round: int) -> None:
    await sql.all("UPDATE rounds SET closed = 1 WHERE match = ? AND number = ?", [match, round])


async def close(sql: Sql, match: int) -> None:
    await sql.all("UPDATE matches SET closed = 1 WHERE id = ?", [match])


async def end_early(sql: Sql, match: int, now: float, *, is_cancelled: bool) -> None:
    await sql.all("INSERT OR IGNORE INTO early_ends VALUES (?, ?, ?)", [match, now, is_cancelled])


async def delete(sql: Sql, match: int) -> None:
    await sql.all("DELETE FROM games WHERE id IN (SELECT game_id FROM attempts WHERE match = ?)", [match])
    await sql.all("DELETE FROM matches WHERE id = ?", [match])


async def start(sql: Sql, match: int, deal: int, starts_at: float, ends_at: float) -> None:
    """Gives a match of one round its deal and its times. Call this in a transaction."""
    await sql.all("UPDATE rounds SET deal = ?, opens_at = ? WHERE match = ?", [str(deal), starts_at, match])
    await sql.all("UPDATE matches SET ends_at = ? WHERE id = ?", [ends_at, match])


async def set_message(sql: Sql, match: int, message: int) -> None:
    await sql.all("UPDATE matches SET message = ? WHERE id = ?", [message, match])


async def set_rematch(sql: Sql, match: int, rematch: int) -> None:
    await sql.all("UPDATE matches SET rematch = ? WHERE id = ?", [rematch, match])


async def entrants(sql: Sql, match: Match) -> list[Entrant]:
    """Lists the entrants of a match of one round, in order of entry. Hidden players are left out."""
    rows = await sql.all(
        """SELECT entrants.player, game_id, coalesce(finished, 0), coalesce(cost, 0), coalesce(undos, 0),
        coalesce(assisted, 0), outcome IS 'given-up' AND touched_at <= ?2,
        coalesce(max(0, CAST(touched_at - started_at AS INTEGER)), 0), coalesce(steps, '')
        FROM entrants LEFT JOIN attempts USING (match, player) LEFT JOIN games ON games.id = game_id
        WHERE match = ?1 ORDER BY entrants.rowid""",
        [match.id, match.ends_at],
    )
    names = await members.names(sql, match.place, [row["player"] for row in rows])
    # Cards at home are counted in the stored text, because replaying twenty games after every move would be slow.
    return [
        Entrant._make([player, names[player], *facts, steps.count("-up") + steps.count("-down")])
        for player, *facts, steps in rows
        if player in names
    ]


async def attempts(sql: Sql, match: int, round: int = 1) -> dict[int, int]:
    """Returns the game of each player who has begun the round, hidden or not."""
    rows = await sql.all("SELECT player, game_id FROM attempts WHERE match = ? AND round = ?", [match, round])
    return {row["player"]: row["game_id"] for row in rows}


async def games_to_tell(sql: Sql, match: int, touched_after: float = inf) -> list[int]:
    """Lists the attempts whose boards a change in the match affects.

    A tournament has too many to redraw, and its boards name no rival, so only those touched after that time are listed.
    """
    return await sql.column(
        """SELECT game_id FROM attempts JOIN games ON id = game_id
        WHERE match = ? AND (kind != 'tournament' OR touched_at > ?)""",
        [match, touched_after],
    )


async def attempt(sql: Sql, match: int, player: int, round: int) -> int | None:
    """Returns the player's game in the round, if they have begun it."""
    row = await sql.one("SELECT game_id FROM attempts WHERE (match, player, round) = (?, ?, ?)", [match, player, round])
    return row["game_id"] if row else None


async def count_others(sql: Sql, match: int, player: int) -> int:
    """Counts the entrants apart from the player, hidden or not."""
    ((others,),) = await sql.all("SELECT count(*) FROM entrants WHERE match = ? AND player != ?", [match, player])
    return int(others)


async def has_finisher(sql: Sql, match: int) -> bool:
    return bool(await sql.one("SELECT 1 FROM entrants WHERE match = ? AND finished", [match]))


async def enter(sql: Sql, match: int, player: int) -> None:
    await sql.all("INSERT OR IGNORE INTO entrants (match, player) VALUES (?, ?)", [match, player])


async def add_attempt(sql: Sql, match: int, player: int, round: int, game_id: int) -> None:
    await enter(sql, match, player)
    await sql.all("INSERT INTO attempts VALUES (?, ?, ?, ?, NULL)", [game_id, match, player, round])


async def note_win(sql: Sql, match: int, game_id: int, now: float) -> None:
    """Give the game the next place in the order of finishing, unless the match is over."""
    await sql.all(
        f"""UPDATE entrants SET finished = (SELECT 1 + coalesce(max(finished), 0) FROM entrants WHERE match = ?2)
        FROM matches WHERE {_OPEN} AND id = ?2 AND match = ?2
        AND player = (SELECT player FROM attempts WHERE game_id = ?3)""",
        [now, match, game_id],
    )


async def close_if_all_are_done(sql: Sql, match: int) -> None:
    """A race does not wait for a hidden player, whom nobody else can see."""
    await sql.all(
        """UPDATE matches SET closed = 1 WHERE id = ?1 AND kind = 'race' AND NOT EXISTS (
            SELECT 1 FROM entrants JOIN rounds USING (match) LEFT JOIN attempts USING (match, player)
            LEFT JOIN games ON games.id = game_id
            WHERE match = ?1 AND outcome IS NULL AND (game_id OR rounds.deal IS NULL)
            AND NOT EXISTS (SELECT 1 FROM hidden WHERE (server, player) = (matches.server, entrants.player))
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


async def live(sql: Sql, now: float) -> list[int]:
    """Lists the races and tournaments whose scoreboards were changing until lately."""
    return await sql.column(
        """SELECT id FROM (SELECT * FROM matches ORDER BY id DESC LIMIT 1000)
        WHERE (kind = 'race' AND ends_at > ?1) OR (kind = 'tournament' AND ends_at > ?1 - 86400)
        UNION SELECT id FROM matches INDEXED BY open_matches WHERE kind = 'tournament' AND NOT closed""",
        [now],
    )


async def races_starting_after(sql: Sql, moment: float) -> dict[int, float]:
    """Returns when each of those races starts. A lobby has no start yet."""
    rows = await sql.all(
        """SELECT id, opens_at FROM matches INDEXED BY open_matches CROSS JOIN rounds ON match = id
        WHERE NOT matches.closed AND kind = 'race' AND deal NOT NULL AND opens_at > ?""",
        [moment],
    )
    return {row["id"]: row["opens_at"] for row in rows}


async def races_won(sql: Sql, player: int, game: str | None) -> int:
    """Counts the races in which the player came first among those who are not hidden, as scoreboards show it."""
    ((won,),) = await sql.all(
        """SELECT count(*) FROM entrants AS own JOIN matches ON id = own.match JOIN rounds USING (match)
        WHERE player = ? AND kind = 'race' AND game = coalesce(?, game) AND finished = (
            SELECT min(finished) FROM entrants WHERE match = own.match AND player NOT IN erasing
            AND NOT EXISTS (SELECT 1 FROM hidden WHERE (server, player) = (matches.server, entrants.player))
        )""",
        [player, game],
    )
    return int(won)
