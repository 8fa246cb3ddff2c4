"""What a database from an earlier release can do under this one."""

import gzip
from zoneinfo import ZoneInfo

import pytest

from data import deals, games, history, posts, roles, standings
from data.database import open_database
from data.files import prepare
from data.posts import Post
from engine.days import DAY as ONE_DAY
from engine.results.grading import difficulty
from engine.results.scoring import Medal
from engine.rules.catalogue import GAMES, MINI_WILDFLOWER
from play import profile
from play.core import open_core
from play.match import challenges, matches
from play.modes.match import ChallengeTied
from play.offers import Act
from play.player import Player
from play.server.digest import gather
from stand_in.storage import query
from tests.bot.world import MONDAY_NOON
from tests.cores import open_test_core
from tests.data.release import DAY, RELEASES
from tests.play.steps import careful, of, offered, win

ALICE, BOB = 1456074443980800007, 1456074443980800009
LINE = "(SELECT line FROM deals WHERE day IS NOT NULL)"


def first_release(tmp_path, *changes, version=1):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress((RELEASES / f"v{version}.db.gz").read_bytes()))
    for change in changes:
        query(path, change)
    return path


async def test_its_results_reach_the_combined_table_and_the_post(tmp_path):
    path = first_release(tmp_path)
    ((server,),) = query(path, "SELECT server FROM posts")
    async with open_core(path, ZoneInfo("UTC"), lambda: MONDAY_NOON + 86400) as core:
        for period, points in ((str(DAY), 20), ("2027-W09", 25), ("2027-03", 25), ("all", 20)):
            board = await standings.for_span(core.db.read, server, standings.ALL_GAMES, period, 0, 0)
            assert [(row.name, row.points) for row in board.rows] == [("Alice", points)]  # Bob is hidden
        told = await gather(core, Post(server, DAY + ONE_DAY, channel=0))
        assert (told.yesterday.named, len(told.garden), told.streak) == (
            [standings.Listed(ALICE, "Alice", 1, 20)],
            1,
            1,
        )
        assert await standings.players_between(core.db.read, server, DAY, DAY) == 2


async def test_its_open_games_keep_their_order_and_their_help_and_lose_their_long_gaps(tmp_path):
    path = first_release(
        tmp_path,
        f"UPDATE games SET player = {ALICE}, touched_at = started_at + 9 * 3600, revision = 2 WHERE id = 3",
    )
    async with open_database(path) as database:
        sql = database.read
        assert [game.id for game in await history.unfinished(sql, ALICE, None, 9)] == [3, 5]
        assert (await history.latest(sql, ALICE), await history.latest(sql, BOB)) == (3, None)
        assert (await games.load(sql, 3)).seconds == 240
        assert await history.has_had_hint(sql, ALICE) and not await history.has_had_hint(sql, BOB)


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
        await posts.plan(database, DAY, lambda hour, zone: hour <= 13)
        assert await posts.settings(database.read, server) == (channel, 9, None, 0)
        post = await posts.find_if_due(database.read, server, DAY, DAY, MONDAY_NOON + 3600)
        assert message and post.message == message


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("days_later", "places"), [(0, [1, 1]), (1, [1, 2])])
async def test_time_still_orders_only_the_days_that_closed_before_the_upgrade(tmp_path, version, days_later, places):
    equal = "UPDATE results SET cost = 15, seconds = game_id"
    path = first_release(tmp_path, "DELETE FROM hidden", equal, version=version)
    ((server,),) = query(path, "SELECT server FROM posts")
    async with open_test_core(path, clock=lambda: MONDAY_NOON + days_later * 86400) as core:
        board = await standings.for_day(core.db.read, server, "wildflower", DAY)
        assert [row.place for row in board.rows] == places


async def test_a_challenge_that_was_open_finishes_normally(tmp_path):
    path = first_release(
        tmp_path,
        "UPDATE games SET day = NULL WHERE id = 1",
        f"""INSERT INTO matches (id, kind, game, deal, server, channel, opened_at, ends_at, finishers)
        VALUES (1, 'challenge', 'wildflower', '100001', 7, 70, {MONDAY_NOON}, {MONDAY_NOON + 86400}, 1)""",
        "INSERT INTO entrants SELECT 1, player, 'Al', id, 1 FROM games WHERE id = 1",
        version=2,
    )
    ((author,),) = query(path, "SELECT player FROM entrants")
    now = MONDAY_NOON
    async with open_test_core(path, clock=lambda: now) as core:
        author, cat = (Player(core, number, name, 7, 70) for number, name in ((author, "Al"), (5, "Cat")))
        won = await win(await of(await challenges.take(cat, 1)))
        assert ChallengeTied("Al") in won.lines
        assert Act.REVIEW not in offered(await of(await matches.own_game(author, 1)))
        now += 86400
        assert Act.REVIEW in offered(await of(await matches.own_game(author, 1)))


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(
    ("days_later", "closed"),
    [(0, []), (6, [str(DAY)]), (7, [str(DAY), "2027-W09"]), (31, [str(DAY), "2027-W09", "2027-03"])],
)
@pytest.mark.slow
async def test_open_periods_are_counted_afresh_and_closed_ones_keep_their_champions(
    tmp_path, version, days_later, closed
):
    """Alice won at par and Bob one over, but the stored totals, as if from an earlier rule, put Bob first."""
    path = first_release(tmp_path, "DELETE FROM hidden", version=version)
    prepare(path)
    query(path, "UPDATE totals SET points = iif(player = (SELECT player FROM games ORDER BY id), 220, 250)")
    ((server,),) = query(path, "SELECT server FROM posts")
    async with open_test_core(path, clock=lambda: MONDAY_NOON + days_later * 86400) as core:
        for period in (str(DAY), "2027-W09", "2027-03", "all"):
            for game in (standings.ALL_GAMES, "wildflower")[: 1 if period == str(DAY) else 2]:
                board = await standings.for_span(core.db.read, server, game, period, 0, 0)
                is_kept = period in (*closed, "all")
                expected = [("Bob", 250), ("Alice", 220)] if is_kept else [("Alice", 25), ("Bob", 23)]
                assert [(row.name, row.points) for row in board.rows] == expected, (period, game)
        assert await standings.server_streak(core.db.read, server, DAY) == 1
    assert not query(path, "SELECT * FROM recount_wanted")


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_wins_after_an_upgrade_count_in_the_open_week_and_add_to_all_time(tmp_path, version):
    path = first_release(tmp_path, "UPDATE totals SET points = 250", version=version)
    ((server,),) = query(path, "SELECT server FROM posts")
    ((alice,),) = query(path, "SELECT player FROM games ORDER BY id LIMIT 1")
    now = MONDAY_NOON
    async with open_test_core(path, clock=lambda: now) as core:
        for _ in range(2):
            now += 86400
            await careful(Player(core, alice, "Alice", server, 70), MINI_WILDFLOWER)
        for period, points in (("2027-W09", 75), ("all", 300)):
            board = await standings.for_span(core.db.read, server, standings.ALL_GAMES, period, 0, 0)
            assert [row.points for row in board.rows] == [points]


@pytest.mark.parametrize("version", [1, 2])
async def test_a_medal_already_earned_is_kept_until_its_player_is_forgotten(tmp_path, version):
    nine_days = """INSERT INTO games (player, game, deal, day, private, first, started_at, touched_at, outcome, steps)
        SELECT 5, game.value, 1, '2027-02-0' || day.value, 1, 0, 0, 0, 'won', ';'
        FROM json_each('[1,2,3,4,5,6,7,8,9]') AS day,
        json_each('["wildflower", "buffalo-bill", "mini-wildflower"]') AS game"""
    async with open_test_core(path := first_release(tmp_path, nine_days, version=version)) as core:
        player = Player(core, 5, "Cat", 7, 70)
        for rules, medal in ((None, Medal.GOLD), (MINI_WILDFLOWER, Medal.BRONZE)):
            (february,) = (await profile.look_back(player, rules)).months.values()
            assert (february.days, february.medal) == (9, medal)
        await profile.forget(player)
    assert not query(path, "SELECT * FROM awarded_medals")


async def test_a_named_champions_role_gives_way_to_the_bots_own_and_its_holders_are_remembered(tmp_path):
    named = (
        "INSERT INTO roles (server, mention, since, champion, ceiling) VALUES (7, 1, 0, 2, 3), (8, 1, 0, NULL, NULL)"
    )
    async with open_database(first_release(tmp_path, named, "INSERT INTO crowned VALUES (7, 5, 2)", version=3)) as db:
        assert [await roles.of_server(db.read, server) for server in (7, 8)] == [(1, True, None), (1, False, None)]
        assert await roles.crowned(db.read, 7) == [(5, 2)]
        assert len(await db.read.all("SELECT * FROM sent_posts WHERE message")) == 1
