"""Posting a leaderboard, a puzzle or stats, and taking hidden and erased players off it afterwards."""

import asyncio
import logging
from dataclasses import dataclass
from typing import Protocol

from data import posted_boards
from data.database import Sql
from data.posted_boards import Outdated, Posting, PostKind
from data.standings import ALL_GAMES, Listed
from engine.errors import Refusal
from engine.puzzles.puzzle import Puzzle, parse_puzzle
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from language import Language, language_for, plural, tr
from play.core import Core
from play.player import Player
from play.server import leaderboards, names, sharing
from play.server.leaderboards import Period
from play.server.troubles import Delayed, Gone, Refused

log = logging.getLogger(__name__)

POST_SECONDS = 600  # before the same board can be posted in a channel again
# The most edits in one round of the chore. Discord allows a channel about three edits of old messages in six seconds.
MOST_EDITS, MOST_IN_A_CHANNEL = 20, 2
DELAYED_PAUSE, REFUSED_PAUSE = 60, 6 * 3600  # seconds before a failed edit is tried again


@dataclass(frozen=True)
class PostedBoard:
    id: int
    rules: Rules | None
    period: Period
    language: Language
    posted_at: float
    poster: str | None  # None once they are hidden or erased
    lines: list[Listed]


@dataclass(frozen=True)
class PostedPuzzle:
    id: int
    puzzle: Puzzle
    language: Language
    poster: str | None
    solvers: tuple[str, ...]  # in the order in which they solved it


class Editor(Protocol):
    async def edit(self, channel: int, message: int, posted: PostedBoard | PostedPuzzle) -> None: ...

    async def delete(self, channel: int, message: int) -> None: ...


async def posting_by(
    player: Player, kind: PostKind, rules: Rules | None, *, period: str = "", puzzle: str | None = None
) -> Posting:
    """Describes what the player is about to post, if they may."""
    channel, game = await sharing.check_may_post(player), rules.id if rules else ALL_GAMES
    now, language = player.core.calendar.now(), player.public_language.code
    return Posting(player.place, channel, game, period, language, now, kind, puzzle)


async def post(player: Player, rules: Rules | None, period: Period) -> PostedBoard:
    """Store the board's first page as it stands, for the caller to send."""
    server, today = player.require_server(), await player.core.calendar.today()
    posting = await posting_by(player, PostKind.LEADERBOARD, rules, period=period)
    # The board is read in the same transaction, so that nobody can be erased between being read and being stored.
    async with player.db.transaction() as sql:
        if not (lines := await leaderboards.first_lines(sql, server, rules, period, today)):
            raise Refusal(tr("Nobody is on that board, so I have not posted it."))
        if await posted_boards.was_posted(sql, posting, within=POST_SECONDS):
            raise Refusal(
                plural(
                    "That board was posted here within the last {count} minute.",
                    "That board was posted here within the last {count} minutes.",
                    POST_SECONDS // 60,
                )
            )
        await names.keep(sql, player)
        return await _leaderboard(sql, await posted_boards.add(sql, posting, player.id, lines), posting)


async def post_stats(player: Player, rules: Rules | None) -> int:
    """Notes that the caller is about to send the player's stats, and returns the post's id."""
    posting = await posting_by(player, PostKind.STATS, rules)
    async with player.db.transaction() as sql:
        if await posted_boards.was_posted(sql, posting, within=POST_SECONDS, by=player.id):
            raise Refusal(
                plural(
                    "You posted those stats here within the last {count} minute.",
                    "You posted those stats here within the last {count} minutes.",
                    POST_SECONDS // 60,
                )
            )
        await names.keep(sql, player)
        return await posted_boards.add(sql, posting, player.id)


async def note_sent(core: Core, board: int, message: int) -> None:
    await posted_boards.note_message(core.db.write, board, message)


async def withdraw(core: Core, board: int) -> None:
    """Drop a board that the channel never saw, so that it can be posted again."""
    await posted_boards.delete(core.db.write, board)


async def redraw_some(core: Core, editor: Editor) -> None:
    """Edit a few of the messages whose names have changed, through a hide, an erasure or a solved puzzle."""
    due = await posted_boards.outdated(core.db.read, core.calendar.now(), MOST_EDITS, MOST_IN_A_CHANNEL)
    await asyncio.gather(*(_redraw(core, board, editor) for board in due))


async def _redraw(core: Core, board: Outdated, editor: Editor) -> None:
    """Stats are about nobody but their poster, so they are deleted when that player may not be shown."""
    sql, posting = core.db.read, board.posting
    try:
        if posting.kind == PostKind.LEADERBOARD:
            await editor.edit(posting.channel, board.message, await _leaderboard(sql, board.id, posting))
        elif posting.kind == PostKind.PUZZLE:
            await editor.edit(posting.channel, board.message, await load_puzzle(sql, board.id, posting))
        elif (await posted_boards.visible_lines(sql, board.id, posting.server))[0] is None:
            await editor.delete(posting.channel, board.message)
            await posted_boards.delete(core.db.write, board.id)
    except Gone:
        await posted_boards.delete(core.db.write, board.id)
    except (Delayed, Refused) as failure:
        log.info("A message posted in server %s could not be redrawn. %s", posting.server, failure)
        pause = REFUSED_PAUSE if isinstance(failure, Refused) else max(DELAYED_PAUSE, failure.retry_after)
        await posted_boards.put_off(core.db.write, board.id, core.calendar.now(), pause)
    else:
        await posted_boards.note_redrawn(core.db.write, board)


async def load_puzzle(sql: Sql, board: int, posting: Posting) -> PostedPuzzle:
    assert posting.puzzle
    poster, lines = await posted_boards.visible_lines(sql, board, posting.server)
    solvers = tuple(line.name for line in lines)
    return PostedPuzzle(board, parse_puzzle(posting.puzzle), language_for(posting.language), poster, solvers)


async def _leaderboard(sql: Sql, board: int, posting: Posting) -> PostedBoard:
    poster, lines = await posted_boards.visible_lines(sql, board, posting.server)
    rules, period, language = GAMES.get(posting.game), Period(posting.period), language_for(posting.language)
    return PostedBoard(board, rules, period, language, posting.posted_at, poster, lines)
