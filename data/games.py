"""Storing and loading games."""

import sqlite3
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from data.database import Sql
from data.players import Preferences
from engine.results.findings import Difficulty, Par, Verdict
from engine.results.grading import difficulty
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.moves import Line, format_line, parse_line


class Outcome(StrEnum):
    WON = "won"
    LATE = "late"  # This daily was won too late to be ranked.
    OVERDUE = "overdue"  # This one was won too late even to keep a streak.
    GIVEN_UP = "given-up"


class Kind(StrEnum):
    """A game has a kind unless it is practice or a daily."""

    LESSON = "lesson"
    SHARED = "shared"
    MATCH = "match"
    TOURNAMENT = "tournament"
    PUZZLE = "puzzle"


class Outdated(Exception):
    """The game was changed or deleted since it was loaded."""


class SavedGame(NamedTuple):
    """This is a tuple because a tap copies it three times, and copying a dataclass takes ten times as long."""

    id: int
    player: int
    game: Game
    day: date | None
    kind: Kind | None
    channel: int | None  # A shared board stays in this channel.
    private: bool
    first: bool  # It is the first that its player began under these rules.
    asked: Difficulty | None
    started_at: float
    touched_at: float
    away: float
    latest: bool  # It is the game that its viewer touched last.
    revision: int
    outcome: Outcome | None
    assisted: bool
    coached: bool | None  # This is None unless its viewer has chosen for this game.
    # The rest describe the deal. They are loaded with the game, so that a tap reads only once.
    verdict: Verdict | None
    par: Par | None
    difficulty: Difficulty | None
    revealed: bool

    @property
    def won(self) -> bool:
        return self.outcome not in (None, Outcome.GIVEN_UP)

    @property
    def is_unaided(self) -> bool:
        """Tells whether the game was played with neither help nor undo."""
        return not (self.assisted or self.game.undos)

    @property
    def seconds(self) -> int:
        return max(0, int(self.touched_at - self.started_at - self.away))


# The steps of a long game repeat, and are read and written on every tap.
_parse_step = lru_cache(4096)(parse_line)
_format_step = lru_cache(4096)(lambda step: format_line(step) + ";")


def encode_steps(lines: tuple[Line, ...]) -> str:
    return "".join(map(_format_step, lines))


def decode_steps(text: str) -> tuple[Line, ...]:
    return tuple(map(_parse_step, text.split(";")[:-1]))


def _from_row(row: sqlite3.Row) -> SavedGame:
    return SavedGame(
        id=row["id"],
        player=row["player"],
        game=Game.restore(
            GAMES[row["game"]], int(row["deal"]), decode_steps(row["steps"]), decode_steps(row["undone"]), row["undos"]
        ),
        day=row["day"] and date.fromisoformat(row["day"]),
        kind=row["kind"] and Kind(row["kind"]),
        channel=row["channel"],
        private=bool(row["private"]),
        first=bool(row["first"]),
        asked=row["asked"] and Difficulty(row["asked"]),
        started_at=row["started_at"],
        touched_at=row["touched_at"],
        away=row["away"],
        latest=bool(row["latest"]),
        revision=row["revision"],
        outcome=row["outcome"] and Outcome(row["outcome"]),
        assisted=bool(row["assisted"]),
        coached=None if row["coached"] is None else bool(row["coached"]),
        verdict=row["verdict"] and Verdict(row["verdict"]),
        par=None if row["par"] is None else Par(row["par"], bool(row["optimal"])),
        difficulty=None if row["par"] is None else difficulty(GAMES[row["game"]], row["par"], row["optimal"]),
        revealed=bool(row["revealed"]),
    )


async def _find(sql: Sql, viewer: int | None, condition: str, *values: object) -> sqlite3.Row | None:
    return await sql.one(
        f"""SELECT games.*, verdict, par, optimal, revealed, four_colours, autoplay, text_board, coach,
        id = (SELECT game_id FROM latest_games WHERE player = ?1) AS latest,
        (SELECT is_on FROM coaching WHERE game_id = id AND coaching.player = ?1) AS coached
        FROM games LEFT JOIN deals USING (game, deal) LEFT JOIN players ON players.player = ?1 WHERE {condition}""",
        [viewer, *values],
    )


async def load(sql: Sql, game_id: int) -> SavedGame | None:
    row = await _find(sql, None, "id = ?", game_id)
    return _from_row(row) if row else None


async def load_for(sql: Sql, viewer: int, game_id: int) -> tuple[SavedGame, Preferences] | None:
    """Loads a game, and the preferences of whoever looks at it, in one read."""
    row = await _find(sql, viewer, "id = ?", game_id)
    return (_from_row(row), Preferences.from_row(row)) if row else None


async def attempt(sql: Sql, player: int, game: str, day: date) -> SavedGame | None:
    row = await _find(sql, None, "games.player = ? AND games.day = ? AND game = ?", player, day, game)
    return _from_row(row) if row else None


async def create(
    sql: Sql,
    player: int,
    game: Game,
    now: float,
    *,
    private: bool,
    day: date | None = None,
    asked: Difficulty | None = None,
    kind: Kind | None = None,
    channel: int | None = None,
) -> SavedGame:
    """Call this in a transaction. The game begins as assisted if the player has had help with its deal."""
    ((game_id,),) = await sql.all(
        """INSERT INTO games
        (player, game, deal, day, private, asked, kind, channel, steps, cost, started_at, touched_at, first, assisted)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11,
        NOT EXISTS (SELECT 1 FROM games WHERE player = ?1 AND game = ?2 AND kind IS NOT 'puzzle'),
        coalesce(?7, '') NOT IN ('lesson', 'puzzle')
        AND EXISTS (SELECT 1 FROM helped WHERE player = ?1 AND game = ?2 AND deal = ?3))
        RETURNING id""",
        [
            player,
            game.rules.id,
            str(game.deal),
            day,
            private,
            asked,
            kind,
            channel,
            encode_steps(game.steps),
            game.cost,
            now,
        ],
    )
    await touch(sql, player, game_id)
    saved = await load(sql, game_id)
    assert saved
    return saved


async def save(sql: Sql, saved: SavedGame) -> SavedGame:
    """Store the next revision of an open game, unless someone else already has."""
    game = saved.game
    steps, undone = encode_steps(game.steps), encode_steps(game.undone)
    row = await sql.one(
        """UPDATE games SET revision = revision + stride, touched_at = ?, away = ?, outcome = ?, cost = ?, undos = ?,
        steps = ?, undone = ? WHERE id = ? AND revision = ? AND outcome IS NULL RETURNING revision, assisted""",
        [saved.touched_at, saved.away, saved.outcome, game.cost, game.undos, steps, undone, saved.id, saved.revision],
    )
    if not row:
        raise Outdated
    return saved._replace(revision=row["revision"], assisted=bool(row["assisted"]))


async def touch(sql: Sql, player: int, game_id: int) -> None:
    """Make a game the player's latest, unless it has been deleted."""
    await sql.all("INSERT OR REPLACE INTO latest_games SELECT ?, id FROM games WHERE id = ?", [player, game_id])
    await sql.all(
        """UPDATE games SET recency = 1 + (SELECT max(recency) FROM games WHERE player = ?1)
        WHERE id = ?2 AND player = ?1""",
        [player, game_id],
    )


async def set_coached(sql: Sql, game_id: int, player: int, on: bool) -> None:
    await sql.all("INSERT OR REPLACE INTO coaching SELECT id, ?, ? FROM games WHERE id = ?", [player, on, game_id])


async def mark_assisted(sql: Sql, game_id: int) -> None:
    await sql.all("UPDATE games SET assisted = 1 WHERE id = ? AND outcome IS NULL", [game_id])


async def plans(sql: Sql, game_id: int) -> tuple[Line, ...]:
    row = await sql.one("SELECT plans FROM games WHERE id = ?", [game_id])
    return decode_steps(row["plans"]) if row else ()


async def set_plans(sql: Sql, game_id: int, lines: tuple[Line, ...]) -> None:
    await sql.all("UPDATE games SET plans = ? WHERE id = ?", [encode_steps(lines), game_id])
