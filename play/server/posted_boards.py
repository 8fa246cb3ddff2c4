"""Posting a leaderboard in a channel, and taking the names of hidden and erased players off it afterwards."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from data import posted_boards
from data.database import Sql
from data.posted_boards import Outdated, Posting
from data.standings import ALL_GAMES, Listed
from engine.errors import Refusal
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


Edit = Callable[[int, int, PostedBoard], Awaitable[None]]  # takes the channel, the message, and what it should show


async def post(player: Player, rules: Rules | None, period: Period) -> PostedBoard:
    """Store the board's first page as it stands, for the caller to send."""
    server, channel = player.require_server(), await sharing.check_may_post(player)
    today, now = await player.core.calendar.today(), player.core.calendar.now()
    posting = Posting(server, channel, rules.id if rules else ALL_GAMES, period, player.public_language.code, now)
    # The board is read in the same transaction, so that nobody can be erased between being read and being stored.
    async with player.db.transaction() as sql:
        if not (lines := await leaderboards.first_lines(sql, server, rules, period, today)):
            raise Refusal(tr("Nobody is on that board, so I have not posted it."))
        if await posted_boards.was_posted_within(sql, posting, POST_SECONDS):
            raise Refusal(
                plural(
                    "That board was posted here within the last {count} minute.",
                    "That board was posted here within the last {count} minutes.",
                    POST_SECONDS // 60,
                )
            )
        await names.keep(sql, player)
        return await _load(sql, await posted_boards.add(sql, posting, player.id, lines), posting)


async def note_sent(core: Core, board: int, message: int) -> None:
    await posted_boards.note_message(core.db.write, board, message)


async def withdraw(core: Core, board: int) -> None:
    """Drop a board that the channel never saw, so that it can be posted again."""
    await posted_boards.delete(core.db.write, board)


async def redraw_some(core: Core, edit: Edit) -> None:
    """Edit a few of the messages that name a player who has since been hidden or erased, or that lack one unhidden."""
    due = await posted_boards.outdated(core.db.read, core.calendar.now(), MOST_EDITS, MOST_IN_A_CHANNEL)
    await asyncio.gather(*(_redraw(core, board, edit) for board in due))


async def _redraw(core: Core, board: Outdated, edit: Edit) -> None:
    try:
        await edit(board.posting.channel, board.message, await _load(core.db.read, board.id, board.posting))
    except Gone:
        await posted_boards.delete(core.db.write, board.id)
    except (Delayed, Refused) as failure:
        log.info("A leaderboard posted in server %s could not be redrawn. %s", board.posting.server, failure)
        pause = REFUSED_PAUSE if isinstance(failure, Refused) else max(DELAYED_PAUSE, failure.retry_after)
        await posted_boards.put_off(core.db.write, board.id, core.calendar.now(), pause)
    else:
        await posted_boards.note_redrawn(core.db.write, board)


async def _load(sql: Sql, board: int, posting: Posting) -> PostedBoard:
    poster, lines = await posted_boards.visible_lines(sql, board, posting.server)
    rules, period, language = GAMES.get(posting.game), Period(posting.period), language_for(posting.language)
    return PostedBoard(board, rules, period, language, posting.posted_at, poster, lines)
