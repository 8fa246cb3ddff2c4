import io
import random

import pytest
from PIL import Image

from data import deals
from engine.results.findings import Advice, Solution, Verdict
from engine.rules.catalogue import GAMES
from engine.rules.stuck import is_stuck
from engine.solver import solve
from play.solver.jobs import Advise, FindDeal
from tests.bot.world import over_par
from tests.games import reference


def verdict(game):
    return solve(game.rules, game.position, 10).verdict


async def lose(alice):
    """A board that has been played into a lost position, which is not yet stuck."""
    board, _ = await alice.start()
    for decision in losing_line((await board.saved()).game):
        await board.use(board.plays[decision])
    return board


def losing_line(start):
    for seed in range(100):
        rng, game, line = random.Random(seed), start, []
        while game.turns < 8 and not is_stuck(game.rules, game.position):
            if verdict(game) is Verdict.LOST:
                return line
            line.append(rng.choice(game.rules.decisions(game.position)))
            game = game.play(line[-1])
    raise AssertionError("no such line")


@pytest.mark.parametrize("game", GAMES)
async def test_new_deals_are_winnable_show_par_start_easy_and_do_not_repeat(world, alice, game, monkeypatch):
    world.intercept(monkeypatch, FindDeal, lambda *_: pytest.fail("nobody should wait for the solver"))
    seen = set()
    for difficulty in [None, *["easy", "medium", "hard"] * 5]:
        board = await alice.command("start", game=game, **({"difficulty": difficulty} if difficulty else {}))
        saved = await board.saved()
        rating = await deals.rating(world.db.read, game, saved.game.deal)
        assert not GAMES[game].replay(GAMES[game].deal(rating.deal), rating.solution.line).cards_left
        assert f"Par {'' if rating.solution.optimal else '≤'}{rating.par}" in board.text
        assert saved.difficulty == (difficulty or "easy")
        assert rating.solution.optimal or difficulty == "hard"
        seen.add(rating.deal)
    assert len(seen) == 16


async def test_a_player_who_has_had_every_deal_gets_a_new_one_and_the_pool_is_refilled(world, alice):
    await world.db.write.all("DELETE FROM deals WHERE pool = 'hard'")
    saved = await (await alice.command("start", game="wildflower", difficulty="hard")).saved()
    assert (saved.verdict, saved.difficulty) == ("winnable", "hard")
    await world.core.dealer.refill_pool()
    assert len(await deals.unplayed(world.db.read, alice.id, "wildflower", "hard", 99)) == 5


async def test_a_deal_chosen_by_number_is_rated_and_an_impossible_one_says_so(alice):
    lost = next(record for record in reference("solved", "little-billie") if record["verdict"] == "lost")
    assert "cannot be won" in (await alice.command("start", game="little-billie", deal=lost["deal"])).text
    assert (
        "100001 · Medium\n-# Moves 0 · Par 15" in (await alice.command("start", game="wildflower", deal="100001")).text
    )


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.usefixtures("hasty_hints")
@pytest.mark.slow
async def test_following_hints_wins_from_a_messy_position(alice, game, autoplay):
    if not autoplay:
        await alice.switch("Autoplay")
    board, _ = await alice.start(game, index=1)
    rng = random.Random(7)
    for _ in range(8):
        if board.plays:
            await board.use(rng.choice(list(board.plays.values())))
    await board.hint()
    if "Rewind" in board.buttons:
        await board.tap("Rewind")
    await board.follow_hints()
    assert (await board.saved()).won
    assert "assisted" in board.text


async def test_a_hint_in_a_lost_position_names_the_move_and_rewinds_to_before_it(alice):
    board = await lose(alice)
    turns = (await board.saved()).game.turns
    if board.plays:
        await board.tap_first_move()
    await board.hint()
    assert f"Move {turns} lost:" in board.text
    await board.tap("Rewind")
    game = (await board.saved()).game
    assert (game.turns, verdict(game)) == (turns - 1, Verdict.WINNABLE)


async def test_a_hint_that_does_not_know_says_so_and_is_no_assistance(world, alice, monkeypatch):
    async def shrug(*_, **__):
        return Advice(Solution(Verdict.UNKNOWN))

    board = await lose(alice)
    world.intercept(monkeypatch, Advise, shrug)
    await board.hint()
    assert "I have no hint" in board.text
    assert not (await board.saved()).assisted


async def test_a_late_hint_never_covers_a_newer_board(world, alice, monkeypatch):
    board = await lose(alice)

    async def overtaken(_, ask):
        await world.db.write.all("UPDATE games SET revision = revision + 1")
        return await ask()

    world.intercept(monkeypatch, Advise, overtaken)
    await board.hint()
    assert "cannot be won" not in board.text
    assert not (await board.saved()).assisted


async def test_the_coach_reports_after_each_move_and_counts_as_assistance(alice):
    await alice.switch("Coach")
    board = await lose(alice)
    assert "no longer be won" in board.text
    await board.tap("Undo")
    assert "can still be won" in board.text
    assert (await board.saved()).assisted


async def test_a_review_shows_the_losing_move_and_retries_from_there(alice):
    board = await lose(alice)
    turns = (await board.saved()).game.turns
    await board.give_up()
    review = await board.tap("Review")
    assert review.private
    assert "lost the game" in review.text
    assert review.pictures
    retry = await (await review.tap("Retry from here")).saved()
    assert (retry.game.turns, retry.assisted, verdict(retry.game)) == (turns - 1, True, Verdict.WINNABLE)
    assert (await board.saved()).outcome == "given-up"


@pytest.mark.parametrize("text_board", [False, True])
async def test_a_review_of_a_win_finds_the_wasted_moves(alice, text_board):
    if text_board:
        await alice.switch("Text board")
    await alice.start()
    board = await alice.type_line(over_par(1))
    review = await board.tap("Review")
    assert "Moves 16 · Par ≤15" in review.text
    move = "the 5 of spades from the reserve onto the 6 of diamonds" if text_board else "5♠→6♦"
    assert f"Move 1: playing **{move}** wasted 1 move." in review.text
    assert "win in 15 moves" in review.text


@pytest.mark.parametrize("label", ["Watch my game", "Watch a par win"])
async def test_a_replay_is_an_animation_small_enough_to_post(world, alice, label):
    _, line = await alice.start("buffalo-bill")
    replay = await (await (await alice.type_line(line)).tap("Review")).tap(label)
    content = await replay.download()
    assert Image.open(io.BytesIO(content)).n_frames > 30
    assert len(content) < 3_000_000
    assert replay.pictures[0]["description"]
