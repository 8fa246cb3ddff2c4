"""Games in play and finished."""

import sqlite3
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import lru_cache

from data.database import Sql
from data.players import Preferences
from engine.catalogue import GAMES
from engine.findings import Difficulty, Verdict
from engine.game import Game
from engine.moves import Line, format_line, parse_line


class Outcome(StrEnum):
    WON = "won"
    LATE = "late"  # a daily won after its day
    GIVEN_UP = "given-up"


class Outdated(Exception):
    """The game was changed or deleted since it was loaded."""


@dataclass(frozen=True)
class SavedGame:
    id: int
    player: int
    game: Game
    day: date | None
    private: bool
    first: bool
    started_at: float
    touched_at: float
    revision: int
    outcome: Outcome | None
    assisted: bool
    coached: bool
    plan: Line
    # Loaded with the game, so that a tap reads once.
    preferences: Preferences
    verdict: Verdict | None
    par: int | None
    difficulty: Difficulty | None

    @property
    def won(self) -> bool:
        return self.outcome in (Outcome.WON, Outcome.LATE)

    @property
    def seconds(self) -> int:
        return max(0, int(self.touched_at - self.started_at))


@dataclass(frozen=True)
class Unfinished:
    id: int
    game: str
    deal: str | None  # withheld for a daily
    day: str | None
    cost: int


# The steps of a long game repeat, and are read and written on every tap.
_parse_step = lru_cache(4096)(parse_line)
_format_step = lru_cache(4096)(lambda step: format_line(step) + ";")


def _encode(steps: tuple[Line, ...]) -> str:
    return "".join(map(_format_step, steps))


def _decode(text: str) -> tuple[Line, ...]:
    return tuple(map(_parse_step, text.split(";")[:-1]))


def _from_row(row: sqlite3.Row) -> SavedGame:
    return SavedGame(
        id=row["id"],
        player=row["player"],
        game=Game.restore(
            GAMES[row["game"]], int(row["deal"]), _decode(row["steps"]), _decode(row["undone"]), row["undos"]
        ),
        day=row["day"] and date.fromisoformat(row["day"]),
        private=bool(row["private"]),
        first=bool(row["first"]),
        started_at=row["started_at"],
        touched_at=row["touched_at"],
        revision=row["revision"],
        outcome=row["outcome"] and Outcome(row["outcome"]),
        assisted=bool(row["assisted"]),
        coached=bool(row["coached"]),
        plan=parse_line(row["plan"]),
        preferences=Preferences.from_row(row),
        verdict=row["verdict"] and Verdict(row["verdict"]),
        par=row["par"],
        difficulty=None if row["par"] is None else Difficulty.of(row["hardness"]),
    )


async def _find(sql: Sql, condition: str, *values: object) -> SavedGame | None:
    row = await sql.one(
        f"""SELECT games.*, four_colours, autoplay, text_board, coach, verdict, par, hardness
        FROM games LEFT JOIN players USING (player) LEFT JOIN deals USING (game, deal) WHERE {condition}""",
        *values,
    )
    return _from_row(row) if row else None


async def load(sql: Sql, game_id: int) -> SavedGame | None:
    return await _find(sql, "id = ?", game_id)


async def attempt(sql: Sql, player: int, game: str, day: date) -> SavedGame | None:
    return await _find(sql, "player = ? AND games.day = ? AND game = ?", player, day, game)


async def unfinished(sql: Sql, player: int) -> list[Unfinished]:
    """The player's open games, the latest played first."""
    rows = await sql.all(
        """SELECT id, game, iif(day IS NULL, deal, NULL), day, cost FROM games
        WHERE player = ? AND outcome IS NULL ORDER BY touched_at DESC, id DESC""",
        player,
    )
    return [Unfinished(*row) for row in rows]


async def has_won(sql: Sql, player: int, game: str) -> bool:
    return bool(
        await sql.one("SELECT 1 FROM games WHERE player = ? AND game = ? AND outcome = 'won' LIMIT 1", player, game)
    )


async def started_since(sql: Sql, player: int, since: float, most: int) -> int:
    """How many games the player has started since then, counting no further than `most`."""
    rows = await sql.all("SELECT started_at FROM games WHERE player = ? ORDER BY id DESC LIMIT ?", player, most)
    return sum(started_at > since for (started_at,) in rows)


async def create(
    sql: Sql, player: int, game: Game, now: float, *, private: bool, day: date | None = None, assisted: bool = False
) -> SavedGame:
    await sql.all(
        """INSERT INTO games (player, game, deal, day, private, assisted, steps, cost, started_at, touched_at, first)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?9,
        NOT EXISTS (SELECT 1 FROM games WHERE player = ?1 AND game = ?2))""",
        *(player, game.rules.id, str(game.deal), day, private, assisted, _encode(game.steps), game.cost, now),
    )
    saved = await _find(sql, "id = last_insert_rowid()")
    assert saved, "must run inside a transaction"
    return saved


async def save(sql: Sql, saved: SavedGame, now: float) -> SavedGame:
    """Store the next revision, unless someone else already has."""
    game = saved.game
    if not await sql.one(
        """UPDATE games SET revision = revision + 1, touched_at = ?, outcome = ?, assisted = ?, coached = ?,
        cost = ?, undos = ?, steps = ?, undone = ? WHERE id = ? AND revision = ? RETURNING 1""",
        *(now, saved.outcome, saved.assisted, saved.coached),
        *(game.cost, game.undos, _encode(game.steps), _encode(game.undone), saved.id, saved.revision),
    ):
        raise Outdated
    return replace(saved, revision=saved.revision + 1, touched_at=now)


async def touch(sql: Sql, game_id: int, now: float) -> None:
    """Make an open game the player's latest. A finished game's time is its result, and stays."""
    await sql.all("UPDATE games SET touched_at = ? WHERE id = ? AND outcome IS NULL", now, game_id)


async def set_plan(sql: Sql, game_id: int, plan: Line) -> None:
    await sql.all("UPDATE games SET plan = ? WHERE id = ?", format_line(plan), game_id)
