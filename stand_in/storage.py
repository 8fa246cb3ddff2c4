"""Preparing a database for a run, and checking it afterwards."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from data import deals, games, posts
from data.database import open_database
from engine.days import DAY
from engine.rules.catalogue import DAILY_GAMES, GAMES
from engine.rules.game import Game
from play.dealer import DAYS_AHEAD
from stand_in.payloads import server_id
from stand_in.player import Player, after, known_deals, script, state_of
from stand_in.process import TODAY

DAYS = [TODAY + ahead * DAY for ahead in range(-1, DAYS_AHEAD + 2)]


async def stock(path: Path, posting_servers: int = 0, posted: bool = False) -> Path:
    """Store some days' dailies, so that the solver rests, and servers whose post is due unless it is `posted`."""
    async with open_database(path) as database, database.transaction() as sql:
        for rules in DAILY_GAMES:
            for number, day in enumerate(DAYS):
                # The daily gets a new number, so that its deal stays open for practice. Nobody plays its par line.
                await deals.add(sql, replace(known_deals(rules.id)[number], deal=10**19 + number), day=day)
                if day <= TODAY:  # Beginning a later daily would leave today's unranked.
                    await deals.note_begun(sql, rules.id, day)
        for number in range(posting_servers):
            await posts.turn_on(sql, server_id(number), server_id(number) + 1, TODAY if posted else TODAY - DAY)
    return path


def query(path: Path, statement: str, *values: object) -> list[Any]:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


async def verify(path: Path, players: Iterable[Player]) -> int:
    """Check that each game holds the taps that were shown, and at most one more. Return how many hold one more."""
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    assert not query(path, "PRAGMA foreign_key_check")
    unseen = 0
    async with open_database(path) as database:
        for player in players:
            boards = {e.message.id: e.message for e in player.history if e.message and e.message.controls}
            for game_id, shown in map(state_of, boards.values()):
                saved = await games.load(database.read, game_id)
                assert saved and shown <= saved.revision <= shown + 1, f"game {game_id} was shown at {shown}"
                rules, deal = saved.game.rules, saved.game.deal
                rating = next(rating for rating in known_deals(rules.id) if rating.deal == deal)
                expected = Game.start(GAMES[rules.id], deal)
                for tap in script(rating)[: saved.revision]:
                    expected = after(expected, tap)
                assert saved.game == expected, f"game {game_id} is not what was played"
                unseen += saved.revision - shown
    return unseen
