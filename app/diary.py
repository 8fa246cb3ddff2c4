"""The log's line on how much is being played. It names nobody."""

import asyncio
import logging
import time

from plumbing.traffic import Traffic, last_day

log = logging.getLogger(__name__)

LOOK_SECONDS, REST_SECONDS = 30, 300


async def keep_diary(traffic: Traffic) -> None:
    """Write the line soon after its counts change, and at a stop. A busy bot writes it once in each rest."""
    written = _line(traffic)

    def write_any_news() -> bool:
        nonlocal written
        before, written = written, _line(traffic)
        if written != before:
            log.info(written)
        return written != before

    try:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if write_any_news():
                await asyncio.sleep(REST_SECONDS)
    finally:
        write_any_news()


def _line(traffic: Traffic) -> str:
    day = last_day(traffic.hours, time.time())
    return (
        f"In the last day: games won {day.wins:,}, taps in chat {day.taps:,}, taps at the table {day.table_taps:,}, "
        f"failed answers {day.failed + day.table_failed:,}."
    )
