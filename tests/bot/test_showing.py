"""A puzzle's Share and the stats' Post here, through the real bot."""

import pytest

from bot import ui
from data import games, puzzle_stock
from engine.puzzles.starter import starter_puzzles
from engine.rules.catalogue import FREECELL
from engine.rules.seats import seats_of
from play.server.posted_boards import POST_SECONDS
from tests.bot.test_living_post import edits
from tests.bot.test_posted_boards import redraw
from tests.bot.test_puzzles import given
from tests.bot.test_record import back_up, go_back_to


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr("bot.posted_boards.GAP_SECONDS", 0)


async def solve(board):
    puzzle = await given(board)
    await board.tap_line(puzzle.game.moves + puzzle.line)
    await board.player.world.redrawn()
    return board


async def share(player):
    return await (await solve(await player.command("puzzle", game="mini-wildflower"))).tap("Share")


async def try_it(post, player):
    (board,) = (await post.seen_by(player).tap("Try it")).also
    return board


async def take_out(world, player, how):
    if how == "hide":
        await world.join("Mod", moderate_members=True).command("hide", player=player.actor)
    else:
        await (await player.command("forget")).tap("Delete everything")
    await redraw(world)


async def test_a_shared_puzzle_shows_its_position_and_gains_its_solvers(world, alice, bob):
    await bob.switch("Text board")
    post = await share(alice)
    assert not post.private and post.pictures and "Win in" in post.text and "Solved by Alice." in post.text
    board = await try_it(post, bob)
    assert board.private and not board.pictures and "not rated" in board.text
    assert str((await given(board)).deal) not in str(post.parts)
    await world.restart()
    await solve(board)
    assert "Solved by Alice and Bob." in post.text and post.pictures and "rating:" not in board.text


@pytest.fixture
def gap_in_the_cells(monkeypatch):
    """Deals a FreeCell puzzle that has parked cards, but none in cell a."""
    begun = ((puzzle, puzzle.game) for puzzle in starter_puzzles() if puzzle.rules == FREECELL)
    puzzle = next(puzzle for puzzle, game in begun if game.position.reserve and not seats_of(game)[0])
    monkeypatch.setattr("play.puzzle.choosing.suited", lambda sql, *_: puzzle_stock.find_or_keep(sql, puzzle))


async def test_a_shared_puzzle_keeps_each_card_in_its_cell(alice, gap_in_the_cells):
    board = await alice.command("puzzle", game="freecell")
    described = board.pictures[0]["description"]
    post = await (await solve(board)).tap("Share")
    assert "Cell a" not in described and post.pictures[0]["description"] == described


async def test_a_puzzle_that_was_shown_ends_on_its_start_with_each_card_in_its_cell(alice, gap_in_the_cells):
    board = await alice.command("puzzle", game="freecell")
    _, start = board.pictures[0]["description"].split("cards left.")
    await games.set_coached(alice.world.db.write, (await board.saved()).id, alice.id, True)  # as Show me does
    await solve(board)
    assert (await board.saved()).won and board.pictures[0]["description"].endswith(start)


@pytest.mark.parametrize("how", ["hide", "forget"])
async def test_names_leave_a_shared_puzzle_even_if_a_backup_from_before_it_is_restored(world, alice, bob, how):
    await alice.command("puzzle", game="mini-wildflower")
    copy = back_up(world)
    post = await share(alice)
    await solve(await try_it(post, bob))
    await go_back_to(world, copy)
    await take_out(world, bob, how)
    assert "Solved by Alice." in post.text
    await take_out(world, alice, how)
    assert "Alice" not in post.text and "Nobody here" in post.text
    await solve(await try_it(post, world.join("Cat")))
    assert "Solved by Cat." in post.text


async def test_a_name_leaves_even_where_the_picture_is_refused(world, alice):
    post = await share(alice)
    await world.restart()
    world.env.inject_error("PATCH", f"/channels/{alice.channel.id}/messages/{post.message.id}", status=403, code=50013)
    await take_out(world, alice, "hide")
    assert "Alice" not in post.text and not post.pictures and "Pile 1" in post.text


async def test_a_hidden_player_can_try_a_puzzle_but_is_not_named_and_cannot_post(world, alice, bob):
    post = await share(alice)
    await take_out(world, bob, "hide")
    await solve(await try_it(post, bob))
    assert "Bob" not in post.text
    for refused in (await share(bob), await (await bob.command("stats")).tap("Post here")):
        assert refused.private and "hidden you" in refused.text


async def test_a_solved_puzzle_leads_to_the_next_and_shares_quietly(alice):
    board = await solve(await alice.command("puzzle", game="mini-wildflower"))
    styles = {part["label"]: part["style"] for part in board.parts if part.get("label") in ("Next", "Share")}
    assert styles == {"Next": ui.PRIMARY.value, "Share": ui.PLAIN.value}


async def test_a_puzzle_is_shared_in_a_dm(alice):
    post = await share(alice.in_dm())
    assert "Shared by Alice" in post.text and "Win in" in (await try_it(post, alice.in_dm())).text


async def test_each_players_stats_are_posted_once_in_a_while(world, alice, bob):
    stats = await alice.command("stats", game="wildflower")
    post = await stats.tap("Post here")
    assert not post.private and "Stats of Alice" in post.text and "Wildflower: 0 games" in str(post.pictures)
    assert "within the last" in (await stats.tap("Post here")).text
    assert "Stats of Bob" in (await (await bob.command("stats", game="wildflower")).tap("Post here")).text
    assert (await post.seen_by(bob).tap("My stats")).private
    world.now += POST_SECONDS
    assert not (await stats.tap("Post here")).private


@pytest.mark.parametrize("how", ["hide", "forget"])
async def test_posted_stats_are_deleted_with_their_player(world, alice, bob, how):
    hers, his = [(await (await player.command("stats")).tap("Post here")).message.id for player in (alice, bob)]
    await world.restart()
    await take_out(world, alice, how)
    left = {message.id for message in alice.channel.history()}
    assert his in left and hers not in left and len(await world.db.read.all("SELECT 1 FROM posted_boards")) == 1


async def test_a_new_post_is_edited_with_its_token_which_works_where_the_bot_is_no_member(world, alice, bob):
    post = await share(alice)
    await solve(await try_it(post, bob))
    await take_out(world, alice, "hide")
    assert "Solved by Bob." in post.text and edits(world) == 0
