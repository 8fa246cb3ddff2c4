"""The real process answers every command, button and request of the table."""

import pytest

from benchmarks import history, tour
from benchmarks.table import table_settings
from benchmarks.visitor import Timings
from stand_in.process import launch

pytestmark = pytest.mark.slow


async def test_the_tour_leaves_nothing_out_and_meets_no_refusal(discord, database):
    history.fill(database, 100)
    await tour.prepare(database, discord)
    times = Timings()
    async with launch(discord, database, servers=2, environment=table_settings()) as bot:
        await tour.take(discord, times, 0)
        assert "ERROR" not in bot.log
    times.check_complete(discord)
