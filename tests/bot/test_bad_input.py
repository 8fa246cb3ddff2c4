import random

import pytest

from bot.buttons.routes import make_router
from bot.screens.server.managing import Managing
from bot.screens.tournament.hosting import Hosting
from play.game.turns import MAX_TYPED_LENGTH


async def test_typed_moves_play_the_latest_game(alice):
    await alice.start("buffalo-bill")
    await alice.start("wildflower")
    board = await alice.command("move", moves="5S 6s, 4♦ 5♠")
    assert [str(step[0]) for step in (await board.saved()).game.steps[1:]] == ["5S-r-2", "4D-3-2"]


async def test_autocomplete_offers_legal_moves_that_can_be_played(alice):
    assert await alice.suggestions("move", "moves") == []
    board, _ = await alice.start()
    game = (await board.saved()).game
    offered = await alice.suggestions("move", "moves")
    assert {choice["value"] for choice in offered} == set(map(str, game.rules.legal_moves(game.position)))
    (choice,) = await alice.suggestions("move", "moves", "5s 6s")
    assert (await (await alice.command("move", moves=choice["value"])).saved()).game.turns == 1


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("banana", "could not read"),
        ("5s 6s, kd 6d", "cannot go on"),
        ("5s", "more than one way"),
        ("5s 6s " * MAX_TYPED_LENGTH, "too long"),
    ],
    ids=["unreadable", "illegal", "ambiguous", "long"],
)
async def test_a_bad_move_says_why_and_changes_nothing(alice, typed, reason):
    board, _ = await alice.start()
    before = await board.saved()
    refusal = await alice.command("move", moves=typed[:6000])
    assert reason in refusal.text
    assert refusal.private
    assert await board.saved() == before


async def test_a_truncated_id_changes_nothing_and_gets_an_answer(alice):
    board, _ = await alice.start("buffalo-bill")
    before, longest = await board.saved(), max(board.plays.values(), key=len)
    whole_moves = {len(longest.split()[0])}  # which alone is a legal move: parking one card
    for length in set(range(1, len(longest))) - whole_moves:
        assert (await alice.send_id(longest[:length])).text
    assert await board.saved() == before


@pytest.mark.slow
async def test_forged_ids_change_nothing_of_another_players_and_get_an_answer(world, alice, bob):
    await world.set_daily()
    await world.set_daily("buffalo-bill")
    boards = [(await alice.start(index=1))[0], await alice.command("daily")]
    before = [await board.saved() for board in boards]
    rng = random.Random(6)
    words = [
        "0",
        *(str(saved.id) for saved in before),
        "1",
        "2",
        "-1",
        "9" * 20,
        "",
        "wildflower",
        "little-billie",
        "True",
    ]
    words += [
        "today",
        "coach",
        "5S-r-2",
        "2027-03-01",
        "0001-01-01",
        "9999-12-31",
        "²",
        "' OR 1 --",
        "KD-99-up",
        str(alice.id),
    ]
    for name in [*make_router(Managing(None, None), Hosting(None)).routes, "unknown"]:
        for count in [0, 4, *[1, 2, 3] * 4]:
            forged = [rng.choice(words[:3] if rng.random() < 0.4 else words) for _ in range(count)]
            answer = await bob.send_id(":".join([name, *forged]))
            assert answer.text or answer.pictures
    assert [await board.saved() for board in boards] == before


@pytest.mark.parametrize(
    "forged", ["play:KD-r-up", "play:", "rewind:7", "finish", "retry:0", "review", "share", "redo"]
)
async def test_an_owners_forged_id_changes_nothing(alice, forged):
    board, _ = await alice.start()
    before, (name, *arguments) = await board.saved(), forged.split(":")
    assert (await alice.send_id(":".join([name, str(before.id), "0", *arguments]))).text
    assert await board.saved() == before


async def test_a_forged_select_value_changes_nothing_and_gets_an_answer(alice):
    board, _ = await alice.start()
    before = await board.saved()
    await board.tap("Menu")
    await board.tap("All moves")
    _, option = board.options[0]
    option["value"] = "play:1"
    assert "do not recognise" in (await board.use("play:1")).text
    assert await board.saved() == before
