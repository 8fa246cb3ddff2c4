"""What a database from the first release can do under this one."""

import gzip
from zoneinfo import ZoneInfo

from data import deals, games, helped, history, posts, standings
from data.database import open_database
from data.posts import Post
from engine.catalogue import GAMES
from engine.days import DAY as ONE_DAY
from engine.grading import difficulty
from play.core import open_core
from play.server.digest import Named, gather
from stand_in.storage import query
from tests.bot.world import MONDAY_NOON
from tests.data.release import DAY, RELEASES

ALICE, BOB = 1456074443980800007, 1456074443980800009
LINE = "(SELECT line FROM deals WHERE day IS NOT NULL)"


def first_release(tmp_path, *changes):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress((RELEASES / "v1.db.gz").read_bytes()))
    for change in changes:
        query(path, change)
    return path


async def test_its_results_reach_the_combined_table_and_the_post_with_their_old_points(tmp_path):
    path = first_release(tmp_path)
    ((server,),) = query(path, "SELECT server FROM posts")
    async with open_core(path, ZoneInfo("UTC"), lambda: MONDAY_NOON + 86400) as core:
        for period in (str(DAY), "2027-W09", "2027-03", "all"):
            board = await standings.for_span(core.db.read, server, standings.ALL_GAMES, period, 0, 0)
            assert [(row.name, row.points) for row in board.rows] == [("Alice", 20)]  # Bob is hidden
        told = await gather(core, Post(server, DAY + ONE_DAY, channel=0))
        assert (told.yesterday.named, len(told.garden), told.streak) == ([Named(1, "Alice", 20)], 1, 1)
        assert await standings.players_between(core.db.read, server, DAY, DAY) == 2


async def test_its_open_games_keep_their_order_and_their_help_and_lose_their_long_gaps(tmp_path):
    path = first_release(
        tmp_path,
        f"UPDATE games SET player = {ALICE}, touched_at = started_at + 9 * 3600, revision = 2 WHERE id = 3",
    )
    async with open_database(path) as database:
        sql = database.read
        assert [game.id for game in await history.unfinished(sql, ALICE, 9)] == [3, 5]
        assert (await history.latest(sql, ALICE), await history.latest(sql, BOB)) == (3, None)
        assert (await games.load(sql, 3)).seconds == 240
        assert await helped.has_had_hint(sql, ALICE) and not await helped.has_had_hint(sql, BOB)


async def test_its_deals_are_regraded_and_its_dailies_to_come_are_dealt_again(tmp_path):
    columns = "INSERT INTO deals (game, deal, verdict, par, optimal, hardness, pool, day, line) VALUES"
    path = first_release(
        tmp_path,
        f"{columns} ('wildflower', '7', 'winnable', 30, 1, 0.1, 'easy', NULL, {LINE})",
        f"{columns} ('wildflower', '8', 'winnable', 9, 0, 0.1, 'easy', NULL, {LINE})",
        f"{columns} ('wildflower', '9', 'winnable', 9, 1, 0.9, 'hard', NULL, {LINE})",
        f"{columns} ('wildflower', '10', 'winnable', 30, 1, 0.9, NULL, '{DAY + ONE_DAY}', {LINE})",
    )
    async with open_core(path, ZoneInfo("UTC"), lambda: MONDAY_NOON) as core:
        assert await deals.daily(core.db.read, "wildflower", DAY)
        assert not await deals.daily(core.db.read, "wildflower", DAY + ONE_DAY)
    pool = query(path, "SELECT game, par, optimal, pool FROM deals WHERE pool IS NOT NULL")
    assert all(grade == difficulty(GAMES[game], par, optimal) for game, par, optimal, grade in pool)
    assert {game for game, *_ in pool} == set(GAMES)
    assert query(path, "SELECT pool FROM deals WHERE deal IN ('7', '8', '9')") == [("hard",), ("hard",), ("easy",)]


async def test_a_post_of_format_2_keeps_its_settings_and_is_edited_and_not_sent_again(tmp_path):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress((RELEASES / "v2.db.gz").read_bytes()))
    ((server, channel, message),) = query(path, "UPDATE posts SET hour = 9 RETURNING server, channel, message")
    async with open_database(path) as database:
        await posts.plan(database, DAY, hour=13)
        assert await posts.settings(database.read, server) == (channel, 9, 0)
        post = await posts.find_if_due(database.read, server, DAY, DAY, MONDAY_NOON + 3600)
        assert message and post.message == message
