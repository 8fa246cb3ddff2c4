"""Announcing a tournament's start, each daily round and its result, once each."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple, Protocol

from data import bulletins
from data.bulletins import RESULT, Bulletin
from engine.errors import Refusal
from language import Language, language_for
from play import languages
from play.core import Core
from play.match import matches
from play.server.troubles import Delayed, Refused, Trouble
from play.tournament import standings
from play.tournament.organising import Inspector, Pace
from play.tournament.standings import Standings
from plumbing.limiter import Busy

log = logging.getLogger(__name__)

MOST_AT_ONCE = 20  # Each tick of the clock sends this many at most, which is a fifth of Discord's global limit.
RETRY_SECONDS = 15
NONCE_SECONDS = 120  # Discord drops a repeated message for at least this long.
SCOREBOARD_SECONDS = 60  # An announcement waits this long for a new tournament's scoreboard to be posted.


class News(NamedTuple):
    standings: Standings
    stage: int  # It is a round's number, or RESULT.
    role: int | None
    language: Language


class Herald(Protocol):
    async def announce(self, news: News, message: int | None = None) -> int:
        """Edits that message, or else sends a new one, and returns it. It may raise Delayed or Refused."""


async def keep_announcing(core: Core, herald: Herald, inspector: Inspector) -> None:
    while True:
        await announce_due(core, herald, inspector)
        await asyncio.sleep(matches.TICK_SECONDS)


async def announce_due(core: Core, herald: Herald, inspector: Inspector) -> None:
    if due := await bulletins.due(core.db.read, core.calendar.now(), MOST_AT_ONCE):
        await matches.close_overdue(core)
        async with asyncio.TaskGroup() as group:
            for bulletin in due:
                group.create_task(_bring_up_to_date(core, herald, inspector, bulletin))


async def _bring_up_to_date(core: Core, herald: Herald, inspector: Inspector, bulletin: Bulletin) -> None:
    """Only the latest stage is announced, so a bot that was offline does not tell old news."""
    with suppress(Busy, Refusal):  # Players come first, and the bulletin stays due unless its match has gone.
        await bulletins.take_up(core.db.write, bulletin.match, core.calendar.now())
        scores = await standings.of(core, bulletin.match)
        match, stage = scores.match, _stage(scores)
        if not match.message and scores.now < match.opened_at + SCOREBOARD_SECONDS:
            return
        core.signals.match_changed.announce(match.id)
        next_at = None if stage == RESULT else scores.coming.opens_at if scores.coming else match.ends_at
        try:
            is_wanted = core.serves(match.server) and _is_news(bulletin, scores, stage)
            if is_wanted or (stage == RESULT and bulletin.message):
                news = await _news(core, inspector, scores, stage)
                await bulletins.claim(core.db.write, match.id, stage, scores.now)
                sent = await herald.announce(news, bulletin.message)
                bulletin = bulletin._replace(message=sent) if stage == RESULT else bulletin
        except Delayed as delay:
            await bulletins.settle(core.db.write, bulletin, scores.now + max(RETRY_SECONDS, delay.retry_after))
            return
        except Refused as refusal:
            log.info("A tournament in server %s was not announced: %s", match.server, refusal)
        await bulletins.settle(core.db.write, bulletin._replace(told=max(stage, bulletin.told)), next_at)


def _is_news(bulletin: Bulletin, scores: Standings, stage: int) -> bool:
    if bulletin.claimed == stage and scores.now - bulletin.claimed_at > NONCE_SECONDS:
        return False  # The bot stopped in the middle of sending it, and it may have gone out.
    if scores.match.is_cancelled and not bulletin.told:
        return False  # Its start was never announced, so its scoreboard says enough.
    if stage == 1 and scores.match.message and not (scores.plan.start or scores.plan.role):
        return False  # Its scoreboard was posted just now, and there is nobody to ping.
    return stage > bulletin.told


def _stage(scores: Standings) -> int:
    if not scores.is_open:
        return RESULT
    return len(scores.begun) if scores.plan.pace is Pace.DAILY else min(1, len(scores.begun))


async def _news(core: Core, inspector: Inspector, scores: Standings, stage: int) -> News:
    """The role is pinged only while it exists, and while its organiser could still have mentioned it."""
    match, plan, role = scores.match, scores.plan, None
    if plan.role and match.server and not match.is_cancelled:
        if not (seen := inspector.roles_in(match.server)):
            raise Delayed(Trouble.OUT_OF_SIGHT)
        if plan.role in seen.is_mentionable and (seen.is_mentionable[plan.role] or plan.may_ping_any):
            role = plan.role
    return News(
        scores, stage, role, await languages.of_server(core.db.read, match.server, language_for(match.language))
    )
