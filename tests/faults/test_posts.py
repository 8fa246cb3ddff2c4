"""The daily post against Discord's nonces and rate limits."""

import pytest

from play.server.posts import LANES
from stand_in import faults
from stand_in.payloads import Place, server_id
from stand_in.player import Player
from stand_in.process import NOON, launch, until
from stand_in.storage import query, stock

pytestmark = pytest.mark.slow

ANNOUNCEMENT_LIMIT = 20028


async def test_a_post_that_was_just_deleted_can_be_sent_again(discord, bot):
    async def turn_on():
        answer = await Player(discord, Place(server_id(0))).command("daily-post", channel=server_id(0) + 1)
        await until(lambda: "goes to" in answer.text)

    for _ in range(2):
        await turn_on()
        discord.channels.delete(discord.posts[-1].message)
    assert len(discord.posts) == 2


async def test_announcements_that_may_not_be_edited_for_a_while_hold_up_no_other(discord, tmp_path):
    def count(condition):
        return query(database, f"SELECT count(*) FROM posts WHERE {condition}")[0][0]

    database = await stock(tmp_path / "bot.db", posting_servers=2 * LANES)
    async with launch(discord, database):
        await until(lambda: count("message") == 2 * LANES)
    discord.faults["edit-post"].extend([faults.rate_limit(1163, ANNOUNCEMENT_LIMIT)] * LANES)
    async with launch(discord, database, now=NOON + 86400):
        await until(lambda: count("closed") == count("pause = 1163 AND problem LIKE '%limited%'") == LANES)
    assert len(discord.posts) == 4 * LANES
    assert sum("has closed" in post.message.text for post in discord.posts) == LANES
