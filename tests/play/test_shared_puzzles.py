"""A shared puzzle is not rated, and names those who solve it at their first try."""

import pytest

from data import ladder, puzzle_stock
from engine.errors import Refusal
from engine.puzzles.puzzle import Theme
from play.offers import Act
from play.puzzle import notices, posting
from tests.play.steps import do, kinds, of, offered, said, solve_puzzle
from tests.play.test_puzzles import miss, puzzle, skill


@pytest.fixture
async def post(club):
    return (await do(await solve_puzzle(await puzzle(club.player("Ann"))), Act.SHARE)).post


async def try_it(player, post):
    return await of(await posting.try_it(player, await posting.find(player, post)))


async def solvers(club, post):
    return (await posting.find(club.player("Anyone"), post)).solvers


async def test_solvers_are_named_once_and_in_order_and_no_rating_moves(club, post):
    ann, before = club.player("Ann"), await skill(club.player("Ann"))
    rated = (await try_it(ann, post)).opened.mode.attempt.stocked.skill
    for name in ("Cat", "Bob", "Ann", "Cat"):
        solved = await solve_puzzle(await try_it(club.player(name), post))
        assert kinds(solved)[0] is notices.SOLVED and notices.Rating not in kinds(solved)
    assert await solvers(club, post) == ("Ann", "Cat", "Bob") and solved.opened.mode.attempt.stocked.skill == rated
    assert await skill(ann) == before and (await skill(club.player("Cat")))[1] == 0


async def test_a_player_who_has_missed_it_is_never_named(club, post):
    bob = club.player("Bob")
    assert said(await do(await try_it(bob, post), Act.HINT))[0].cost is notices.LEAVES_UNNAMED
    await solve_puzzle(await do(await miss(await try_it(bob, post)), Act.TRY_AGAIN))
    for _ in range(2):
        assert kinds(await solve_puzzle(await try_it(bob, post)))[0] is notices.SOLVED_LATER
    assert await solvers(club, post) == ("Ann",) and (await skill(bob))[1] == 0


async def test_a_puzzle_that_was_tried_is_not_given_later(club, post):
    bob, shared = club.player("Bob"), (await posting.find(club.player("Bob"), post)).puzzle

    async def is_on_offer():
        nearest = await puzzle_stock.nearest(bob.db.read, bob.id, shared.rules.id, shared.rating, list(Theme), 10_000)
        return stocked in [candidate.id for candidate in nearest]

    stocked = (await try_it(club.player("Cat"), post)).opened.mode.attempt.stocked.id
    assert await is_on_offer()
    await try_it(bob, post)
    assert not await is_on_offer() and (await puzzle(bob)).opened.game.deal != shared.deal


async def test_an_open_rated_puzzle_waits_and_a_second_tap_brings_back_the_same_attempt(club, post):
    bob = club.player("Bob")
    await try_it(bob, post)
    rated = (await puzzle(bob)).opened.saved.id
    await solve_puzzle(await try_it(bob, post))
    first, second = await try_it(bob, post), await try_it(bob, post)
    assert first.opened.saved.id == second.opened.saved.id and (await puzzle(bob)).opened.saved.id == rated


async def test_the_same_puzzle_open_as_a_rated_one_cannot_be_rehearsed(club, post, monkeypatch):
    bob, shared = club.player("Bob"), (await posting.find(club.player("Bob"), post)).puzzle
    monkeypatch.setattr("play.puzzle.choosing.suited", lambda sql, *_: puzzle_stock.find_or_keep(sql, shared))
    rated = await puzzle(bob)
    tried = await try_it(bob, post)
    await solve_puzzle(tried)
    assert tried.opened.saved.id == rated.opened.saved.id and (await ladder.skill_of(bob.db.read, bob.id))[1] == 0


async def test_it_can_be_tried_once_the_stock_has_lost_it(club, post):
    await club.core.db.write.all("UPDATE puzzles SET theme = NULL")
    await solve_puzzle(await try_it(club.player("Bob"), post))
    assert await solvers(club, post) == ("Ann", "Bob")


async def test_only_a_finished_puzzle_is_shared_and_once_in_a_channel(club, post):
    bob = club.player("Bob")
    with pytest.raises(Refusal, match="cannot be posted"):
        await do(await try_it(bob, post), Act.SHARE)
    skipped = await do(await try_it(bob, post), Act.SKIP, confirmed=True)
    assert offered(skipped) == [Act.PUZZLE]
    with pytest.raises(Refusal, match="already"):
        await do(skipped, Act.SHARE)
    with pytest.raises(Refusal, match="no longer shared"):
        await try_it(club.player("Bob", server=8), post)


async def test_a_sharer_who_skipped_it_cannot_solve_their_way_onto_the_post(club):
    ann = club.player("Ann")
    post = (await do(await do(await puzzle(ann), Act.SKIP, confirmed=True), Act.SHARE)).post
    await solve_puzzle(await try_it(ann, post))
    assert await solvers(club, post) == ()
