"""A week that began under an earlier release goes on under this one. The upgrade comes on its Thursday."""

import logging

import pytest

from data import puzzles
from play.game import links
from stand_in.storage import query
from tests.bot.test_leaderboard import ranking
from tests.play.test_erasing import holding
from tests.upgrade.record import DAY
from tests.upgrade.upgraded import since_format

pytestmark = pytest.mark.slow

KEPT = {
    "games": "id, player, game, deal, day, private, revision, outcome, assisted, cost, undos, steps, undone",
    "results": "server, day, game, player, cost, undos",
    "players": "player, four_colours, autoplay, text_board, coach",
    "hidden": "server, player",
}


async def leaderboard(upgraded, period, **options):
    return ranking(await upgraded.alice.command("leaderboard", period=period, **options))


async def settle(upgraded):
    """Old posts are redrawn only a few at a time."""
    for _ in range(4):
        await upgraded.chores()


async def test_nothing_is_lost_and_a_copy_of_the_old_database_is_kept(upgraded, world, caplog):
    caplog.set_level(logging.INFO, "data")
    await upgraded.start()
    (copy,) = world.path.parent.glob(f"solitaire-v{upgraded.version}-*.db")
    assert f"from format {upgraded.version}" in caplog.text and copy.name in caplog.text
    assert query(copy, "PRAGMA user_version") == [(upgraded.version,)]
    for table, columns in KEPT.items():
        old, *others = (
            set(query(path, f"SELECT {columns} FROM {table}"))
            for path in (upgraded.recorded / "solitaire.db", copy, world.path)
        )
        assert old and others == [old, old], table
    assert not query(world.path, "PRAGMA foreign_key_check")


async def test_the_half_played_daily_ranks_and_the_streaks_and_the_week_go_on(upgraded):
    ending = await upgraded.finish("daily")
    assert "**25 points** · 1st of 2 today" in ending.text and "Streak: 11 days" in ending.text
    assert await leaderboard(upgraded, "today", game="wildflower") == [(1, "Alice", 20), (1, "Bob", 20)]
    # Alice won at par on three days and earned 21 on Tuesday. Bob's second daily on Wednesday adds nothing.
    assert await leaderboard(upgraded, "week") == [(1, "Bob", 100), (2, "Alice", 96), (3, "Cat", 25)]
    before = ranking(upgraded.old("leaderboard all"))
    assert await leaderboard(upgraded, "all", game="wildflower") == [(1, "Alice", before[0][2] + 25), *before[1:]]
    assert "late win keeps your streak" in (await upgraded.finish("yesterday's daily")).text
    await upgraded.chores(DAY)
    assert "Server streak: 11 days" in upgraded.alice.posts()[-1].text


@since_format(2)
async def test_last_week_stands_as_it_closed(upgraded):
    before = ranking(upgraded.old("leaderboard last-week"))
    assert before[0][1] == "Alice" and await leaderboard(upgraded, "last-week", game="wildflower") == before


async def test_the_post_is_not_sent_again_and_the_next_ones_come(upgraded, world):
    posts = upgraded.alice.posts
    await upgraded.finish("daily")
    await settle(upgraded)
    await world.restart()
    await settle(upgraded)
    assert len(posts()) == 11
    # Format 1 never edited a post, and so did not store its message.
    assert ("Alice\xa0in\xa020\xa0moves" in upgraded.old("post").text) == (upgraded.version > 1)
    await upgraded.chores(DAY)
    assert len(posts()) == 12 and "Friday 12 March" in posts()[-1].text
    if upgraded.version > 1:
        assert "This day has closed" in upgraded.old("post").text
        assert upgraded.cat.id in posts()[-1].stored.ping_user_ids
    assert (upgraded.gardeners.mention in posts()[-1].text) == (upgraded.version > 2)
    await upgraded.chores(3 * DAY)
    assert "Bob is last week's champion" in posts()[-1].text


@since_format(3)
async def test_the_champion_keeps_a_role_until_monday(upgraded):
    assert [name for _, name in upgraded.crowned()] == ["Alice"]
    for days, champion in (0, "Alice"), (3, "Alice"), (1, "Bob"):
        await upgraded.chores(days * DAY)
        assert upgraded.crowned() == [("Solitaire champion", champion)]


async def test_the_open_challenge_can_be_finished_and_then_closes(upgraded):
    ending = await upgraded.finish("challenge board")
    if upgraded.version == 1:  # Its challenge was only a button for the same deal.
        assert "best on this deal: 35 moves, by Bob" in ending.text
        return
    assert "You share first place with Bob" in ending.text
    await upgraded.chores(DAY)
    scoreboard = upgraded.old("challenge")
    assert [line[:2] for line in ranking(scoreboard)] == [(1, "Bob"), (1, "Alice")] and "final" in scoreboard.text


@since_format(2)
async def test_the_race_the_lobby_and_the_shared_board_go_on(upgraded, world):
    assert "You won the race" in (await upgraded.finish("race board")).text
    assert "Alice wins" in upgraded.old("race").text
    lobby = await upgraded.old("lobby").tap("Start")
    (board,) = (await lobby.seen_by(upgraded.eve).tap("My board")).also
    await board.tap_line(await upgraded.line_of(board))
    await world.redrawn()
    assert "Eve wins" in lobby.text
    ending = await upgraded.finish("shared board", upgraded.cat)
    assert all(name in ending.text for name in ("🎉", "Alice", "Bob", "Cat"))


@since_format(3)
async def test_the_half_solved_puzzle_can_be_solved_and_is_rated(upgraded, world):
    board = upgraded.old("puzzle")
    puzzle = (await puzzles.attempt(world.db.read, (await board.saved()).id)).stocked.puzzle
    await board.tap_line(puzzle.game.moves + puzzle.line)
    assert "Solved!" in board.text and "(+" in board.text
    assert (await board.tap("Next")).plays


@since_format(3)
async def test_a_mistake_from_an_old_review_comes_back_as_a_puzzle(upgraded, world):
    await upgraded.chores(DAY)
    board = await upgraded.eve.command("puzzle")
    stocked = (await puzzles.attempt(world.db.read, (await board.saved()).id)).stocked
    await board.tap_line(stocked.puzzle.game.moves + stocked.puzzle.line)
    assert stocked.is_mistake and "Solved!" in board.text


@since_format(2)
async def test_the_table_link_opens_its_game(upgraded, world):
    (url,) = [part["url"] for part in upgraded.old("table link").parts if "url" in part]
    admitted = await links.admit(world.core, url.split("#")[1])
    assert (admitted.player.id, admitted.game_id) == (upgraded.alice.id, (await upgraded.old("daily").saved()).id)


async def test_the_hidden_player_stays_hidden_and_comes_back_with_their_points(upgraded):
    assert "Dan" not in [name for _, name, _ in await leaderboard(upgraded, "week")]
    await upgraded.admin.command("unhide", player=upgraded.dan.actor)
    assert (3, "Dan", 50) in await leaderboard(upgraded, "week")


@pytest.mark.parametrize("how", ["hide", "forget"])
async def test_a_name_leaves_every_old_message_whose_id_was_stored(upgraded, world, how):
    bob, before = upgraded.bob, upgraded.naming("Bob")
    if how == "hide":
        await upgraded.admin.command("hide", player=bob.actor)
    else:
        await (await bob.command("forget")).tap("Delete everything")
        assert not holding(world.path, "player", bob.id)
    await settle(upgraded)
    cleared = set()
    if upgraded.version >= 2:
        cleared |= {"post", "challenge", "closed challenge", "race", "finished race"}
    if upgraded.version >= 3:
        cleared |= {"shared board", "shared win"}
    assert before - upgraded.naming("Bob") >= cleared
    remembered = {1: 0, 2: 1}.get(upgraded.version, 8)
    assert not any("Bob" in post.text for post in bob.posts()[::-1][:remembered])
    assert "Bob" not in [name for _, name, _ in await leaderboard(upgraded, "all")]
    if upgraded.version >= 2:
        assert "Bob" not in (await upgraded.finish("shared board")).text


@since_format(3)
async def test_a_champion_who_erases_their_data_loses_the_old_role(upgraded):
    await upgraded.old("forget").tap("Delete everything")
    await upgraded.chores()
    assert upgraded.crowned() == [("Solitaire champion", "Bob")]
