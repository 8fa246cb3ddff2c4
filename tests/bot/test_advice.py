"""Hints are good, and what they say is in sight."""

import random
import re

import pytest

from data import deals
from engine.results.findings import Advice, Par, Rating, Slip, Solution, Verdict
from engine.rules.catalogue import GAMES, WILDFLOWER
from play.solver.jobs import Advise, Review
from render.scene import Scene
from render.text import label, text_board
from tests.bot.world import over_par


async def promise(board):
    await board.hint()
    (button,) = (name for name in board.buttons if name.startswith("💡"))
    return int(re.search(r"win in (\d+)", board.text)[1]), button


async def test_a_hint_does_not_learn_the_players_mistake(alice):
    board = await alice.command("start", game="wildflower", deal="2000018")
    first = await promise(board)
    board = await alice.command("move", moves="10h jd")
    assert (await promise(board))[0] > first[0]
    await board.tap("Undo")
    assert await promise(board) == first


async def test_after_a_restart_hints_do_not_walk_the_players_circle(world, alice):
    await world.set_daily()  # whose par line hints may not use
    await alice.command("daily", game="wildflower")
    board = await alice.type_line(over_par(4)[2:7])
    assert (await promise(board))[0] == 19
    await board.restart()
    await board.follow_hints()
    assert (await board.saved()).game.cost == 15


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.usefixtures("hasty_hints")
@pytest.mark.slow
async def test_a_hint_is_always_a_button_and_never_promises_less_on_coming_back(alice, game):
    rng, promised, (board, _) = random.Random(game), {}, await alice.start(game, index=2)
    for _ in range(25):
        await board.hint()
        played = (await board.saved()).game
        if "can win in" in board.text:
            score, button = await promise(board)
            assert score - played.cost <= promised.get(played.position, score)
            promised[played.position] = score - played.cost
        choice = rng.random()
        if choice < 0.1:
            await alice.switch("Autoplay")
        elif "can win in" not in board.text or (choice < 0.4 and played.turns):
            await board.tap("Undo")
        elif choice < 0.6:
            await (await board.tap("Menu")).tap("All moves")
            await board.use(rng.choice(list(board.plays.values())))
        else:
            await board.tap(button)
        if (await board.saved()).outcome:
            break
    assert len(promised) > 2


async def test_a_hint_betters_the_coachs_quick_win_and_is_then_followed_without_a_search(world, alice, monkeypatch):
    await world.set_daily()
    jobs = []

    async def coach_wanders(job, ask):
        jobs.append(job)
        return await ask() if job.explain else Advice(Solution(Verdict.WINNABLE, over_par(4)[len(job.game.moves) :]))

    world.intercept(monkeypatch, Advise, coach_wanders)
    board = await alice.command("daily", game="wildflower")
    for name in ("Menu", "Turn coach on", "Turn it on"):
        await board.tap(name)
    assert "can still be won" in board.text
    assert (await promise(board))[0] == 15
    await board.follow_hints()
    assert [job.explain for job in jobs] == [False, True]
    assert (await board.saved()).game.cost == 15


async def test_a_hint_betters_a_par_that_is_not_proven(world, alice):
    await world.set_rated(solution=Solution(Verdict.WINNABLE, over_par(4)))
    board = await alice.command("start", game="wildflower", deal="100001")
    assert (await promise(board))[0] == 15


async def test_advice_on_a_lost_deal_needs_no_search(world, alice, monkeypatch):
    board = await alice.command("start", game="wildflower", deal="500295")
    world.intercept(monkeypatch, Advise, lambda *_: pytest.fail("searched"))
    await alice.switch("Coach")
    await board.tap_first_move()
    assert "Hint" not in board.buttons
    await board.player.send_id(f"hint:{(await board.saved()).id}")  # An older message may still have the button.
    assert "This deal cannot be won" in board.text


async def test_only_a_players_very_first_hint_asks(alice):
    board, _ = await alice.start()
    for _ in range(2):
        assert "assisted" in (await board.tap("Hint")).text
        assert not (await (await board.tap("Keep playing")).saved()).assisted
    await board.hint()
    assert "💡" in (await (await alice.start(index=1))[0].tap("Hint")).text


async def test_the_text_board_shows_the_costliest_slip(world, alice, monkeypatch):
    await alice.switch("Text board")
    _, line = await alice.start()
    board = await alice.type_line(line)
    game = (await board.saved()).game

    async def three_slips(*_):
        rests = {turns: line[len(game.rewind(turns).moves) :] for turns in (1, 2, 3)}
        return [
            Slip(turns, Solution(Verdict.WINNABLE, rest), extra_cost=1 + (turns == 2), proven=True, instead=rest[:1])
            for turns, rest in rests.items()
        ]

    world.intercept(monkeypatch, Review, three_slips)
    review, worst = await board.tap("Review"), game.rewind(2)
    assert review.text.count("Pile 1:") == 1
    assert text_board(Scene(WILDFLOWER, worst.position, worst.cost, Par(15, is_proven=False))) in review.text


async def test_could_not_tell_gives_way_to_a_hint_that_wins(world, alice):
    await deals.add(world.db.write, Rating("wildflower", 100001, Solution(Verdict.UNKNOWN)))
    board = await alice.command("start", game="wildflower", deal="100001")
    assert "could not find out" in board.text
    await promise(board)
    assert "could not find out" not in board.text
    await board.tap_first_move()
    assert "Par 15" in board.text and "could not find out" not in board.text


async def test_what_the_player_must_know_comes_before_the_picture(alice):
    def first_text(board):
        assert [part["type"] for part in board.stored.components[:2]] == [10, 12]
        assert all(part["type"] == 1 for part in board.stored.components[2:])
        return board.stored.components[0]["content"]

    board, _ = await alice.start()
    assert "👋" in first_text(board)
    await alice.switch("Coach")
    assert "Coach:" in first_text(await board.tap_first_move())
    assert "cannot be won" in first_text(await alice.command("start", game="wildflower", deal="500295"))


async def test_with_autoplay_off_a_review_names_the_better_move_and_not_a_safe_one(alice):
    await alice.switch("Autoplay")
    await alice.start()
    board = await alice.command("move", moves="5S-r-6 5S-6-2")
    await board.give_up()
    said = (await board.tap("Review")).text
    assert "Play **5♠→6♠** instead" in said and "home**" not in said


@pytest.mark.slow
async def test_a_review_among_fans_never_recommends_the_move_that_came_next(alice):
    rng, reviews = random.Random(2), []
    for index in range(4):
        board, _ = await alice.start("buffalo-bill", index)
        made = []
        for _ in range(12):
            if board.plays:
                game, decision = (await board.saved()).game, rng.choice(list(board.plays))
                made.append(label(game.rules, game.position, decision))
                await board.use(board.plays[decision])
        await board.give_up()
        reviews.append(await board.tap("Review"))
        retries = [
            int(id.split(":")[3])
            for part in reviews[-1].parts
            if (id := part.get("custom_id", "")).startswith("retry:")
        ]
        for retry, better in zip(retries, re.findall(r"Move \d+:.*", reviews[-1].text), strict=True):
            assert not any(f"Play **{following}** instead" in better for following in made[retry + 1 : retry + 2])
    assert any("twin" in review.text for review in reviews)
