"""More requests than the bot can work out in time. Those that it cannot serve must cost it as little as possible."""

import asyncio
import logging
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any

import discord
import orjson

from bot.answering.exchange import ANSWER_SECONDS, NETWORK_ERRORS
from bot.answering.shortcuts import answer_unparsed, private_answer
from bot.reply import note
from plumbing.limiter import Busy, Limiter

log = logging.getLogger(__name__)

AT_ONCE, MOST_QUEUED = 32, 700
PATIENCE = 0.8 * ANSWER_SECONDS  # so that "busy" is a direct answer, and costs an overloaded bot one request
LONGEST_FORECAST = 0.9 * PATIENCE
SHORT_QUEUE = 100  # which is always worth joining, since the pace may be that of a stall that is over
PACE_MEMORY = 2 * AT_ONCE  # turns
MOST_REFUSING = 1500  # each needs a socket
WARNING_SECONDS = 60
_BUSY = orjson.dumps(private_answer(note(str(Busy())).parts))


class Entrance(Limiter):
    """A limiter that knows its pace, and so who would wait in vain. They are told on arrival."""

    def __init__(self) -> None:
        super().__init__(AT_ONCE, patience=PATIENCE, queue=MOST_QUEUED)
        self._seconds_a_turn = 0.0
        self._last_turn_at = self._warned_at = -inf
        self._refusing: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> None:
        must_wait, came_at = self.slots.locked(), monotonic()
        await super().__aenter__()
        if must_wait:
            turn = monotonic() - max(came_at, self._last_turn_at)
            self._seconds_a_turn += (turn - self._seconds_a_turn) / PACE_MEMORY
        self._last_turn_at = monotonic()

    def turns_away(self, client: discord.Client, event: dict[str, Any]) -> bool:
        """Say "busy" to an interaction that is still Discord's JSON, if it would come to that anyway."""
        is_hopeless = self.waiting > SHORT_QUEUE and self.waiting * self._seconds_a_turn > LONGEST_FORECAST
        if not is_hopeless or event["type"] == discord.InteractionType.autocomplete.value:
            return False
        if len(self._refusing) < MOST_REFUSING:
            self._refusing.add(refusal := asyncio.create_task(_say_busy(client, event)))
            refusal.add_done_callback(self._refusing.remove)
        if monotonic() - self._warned_at > WARNING_SECONDS:
            self._warned_at = monotonic()
            log.warning("More taps arrive than this machine can play. Some players are told that I am busy.")
        return True


async def _say_busy(client: discord.Client, event: dict[str, Any]) -> None:
    with suppress(*NETWORK_ERRORS):  # a second try would be at the expense of those who play
        await answer_unparsed(client, event, _BUSY)
