"""A leaderboard sent with Post here loses the names of players who are hidden or erased later."""

import pytest

from play.server.posted_boards import MOST_IN_A_CHANNEL, POST_SECONDS, REFUSED_PAUSE
from tests.bot.test_leaderboard import DAY, deal_day, ranking, win
from tests.bot.test_living_post import edits


@pytest.fixture(autouse=True)
def old_messages(monkeypatch):
    """A message whose token has run out is edited through its channel."""
    monkeypatch.setattr("bot.answering.exchange.Message.is_alive", False)


@pytest.fixture
def moderator(world):
    return world.join("Mod", moderate_members=True)


@pytest.fixture
async def posted(world, alice, bob):
    await deal_day(world)
    await win(alice)
    await win(bob, over=1)
    return await post(alice)


async def post(player, **options):
    return await (await player.command("leaderboard", **options)).tap("Post here")


async def redraw(world, seconds=0):
    world.now += seconds
    await world.in_the_bot(world.bot.posted_boards.redraw_some())


@pytest.mark.parametrize("how", ["forget", "hide"])
async def test_a_name_leaves_its_line_and_the_byline_after_a_restart_and_the_rest_stands(
    world, posted, alice, moderator, how
):
    assert posted.text.count("Alice") == 2
    await win(world.join("Cat"))
    world.now += 40 * DAY
    if how == "hide":
        answer = await moderator.command("hide", player=alice.actor)
    else:
        answer = await (await alice.command("forget")).tap("Delete everything")
    assert "It stays on results" in answer.text
    await world.restart()
    await redraw(world)
    assert ranking(posted) == [(2, "Bob", 23)] and "Alice" not in posted.text and "As it stood" in posted.text
    await redraw(world, DAY)
    assert edits(world) == 1


async def test_a_poster_who_never_played_leaves_it_too_and_other_boards_are_left_alone(world, posted, moderator):
    cat = world.join("Cat")
    hers = await post(cat, game="wildflower")
    assert "posted by Cat" in hers.text
    await moderator.command("hide", player=cat.actor)
    await redraw(world)
    assert "Cat" not in hers.text and ranking(hers) == [(1, "Alice", 15), (2, "Bob", 16)] and edits(world) == 1


async def test_a_hide_in_another_server_changes_nothing_and_unhide_brings_a_name_back(world, posted, bob, moderator):
    before = posted.text
    other = world.add_server("Other")
    await world.join("Far", other, moderate_members=True).command("hide", player=world.join(bob, other).actor)
    await redraw(world)
    assert edits(world) == 0
    await moderator.command("hide", player=bob.actor)
    await redraw(world)
    assert "Bob" not in posted.text
    await moderator.command("unhide", player=bob.actor)
    await redraw(world)
    assert posted.text == before


async def test_a_channel_gets_only_a_few_edits_in_each_round(world, posted, alice, bob, moderator):
    boards = [posted]
    for _ in range(2 * MOST_IN_A_CHANNEL):
        world.now += POST_SECONDS
        boards.append(await post(alice))
    await moderator.command("hide", player=bob.actor)
    for left in (MOST_IN_A_CHANNEL + 1, 1, 0):
        await redraw(world)
        assert sum("Bob" in board.text for board in boards) == left


@pytest.mark.parametrize(("status", "code", "is_tried_again"), [(403, 50001, True), (404, 10008, False)])
async def test_a_refused_edit_waits_and_a_deleted_message_is_dropped(
    world, posted, bob, moderator, status, code, is_tried_again
):
    world.env.inject_error(
        "PATCH", f"/channels/{bob.channel.id}/messages/{posted.message.id}", status=status, code=code
    )
    await moderator.command("hide", player=bob.actor)
    await redraw(world)
    await redraw(world, REFUSED_PAUSE - 1)
    assert edits(world) == 1
    await redraw(world, 1)
    assert (edits(world), "Bob" not in posted.text) == (1 + is_tried_again, is_tried_again)


async def test_the_wait_between_two_posts_of_a_board_outlasts_a_restart(world, posted, bob):
    await world.restart()
    assert "was posted here" in (await post(bob)).text
