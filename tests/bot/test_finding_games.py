"""Which game a command means, and where a new one appears."""

import pytest

from data import games
from engine.rules.catalogue import WILDFLOWER
from engine.rules.game import Game

DAY = 86400


@pytest.mark.parametrize("touch", [["Menu"], ["Hint"], ["Menu", "Rules"], ["Hint", "Keep playing"]], ids=str)
async def test_a_typed_move_goes_to_the_game_last_touched_in_any_way(world, alice, touch):
    await world.set_daily(index=1)
    practice, _ = await alice.start()
    daily = await alice.command("daily", game="wildflower")
    for label in touch:
        await practice.tap(label)
    assert "Deal 100001" in (await alice.command("move", moves="5s 6s")).text
    await daily.tap("Menu")
    refusal = (await alice.command("move", moves="5s 6s, kd home")).text
    assert refusal.endswith("Nothing was played in **Daily Wildflower**.") and "100002" not in refusal
    assert (await daily.saved()).game.turns == 0


async def test_moves_typed_after_a_game_is_over_do_not_spill_into_another(world, alice):
    await world.set_daily(index=1)
    daily = await alice.command("daily", game="wildflower")
    _, line = await alice.start()
    await alice.type_line(line)
    refusal = await alice.type_line(next(iter(daily.plays)))
    assert "over" in refusal.text and "Nothing was played" in refusal.text
    assert (await daily.saved()).game.turns == 0
    assert await alice.suggestions("move", "moves") == []


async def open_games(world, alice, *deals):
    async with world.db.transaction() as sql:
        for deal in deals:
            await games.create(sql, alice.id, Game.start(WILDFLOWER, deal), 0, private=False)


async def test_resume_reads_names_numbers_and_its_own_list(world, alice):
    await open_games(world, alice, 1, 1234)
    await world.set_daily(index=1)
    await alice.command("daily", game="wildflower")
    await alice.start("flower-garden")
    await alice.start("buffalo-bill")
    await open_games(world, alice, 12)
    for typed, heading in {
        "deal 1": "Deal 1 ",
        "flower": "Flower Garden",
        "Deal 1234": "Deal 1234",
        "#1,234": "Deal 1234",
        "Flower-Garden": "Flower Garden",
        "wildflower 12": "Deal 12 ",
        " BUFF ": "Buffalo Bill",
        "daily": "Daily Wildflower",
        "1 March": "Daily Wildflower",
    }.items():
        assert heading in (await alice.command("resume", game=typed)).text.replace("\n", " \n") + " ", typed
    for typed in ("deal 2", "100002", "lower", "billie", "daily of 2027-02-01"):
        assert "None of your" in (await alice.command("resume", game=typed)).text, typed
    for choice in await alice.suggestions("resume", "game"):
        by_name, by_key = [await (await alice.command("resume", game=choice[key])).saved() for key in ("name", "value")]
        assert by_name.id == by_key.id
    assert len(await alice.suggestions("resume", "game", "wild deal 12")) == 2


async def test_a_thousand_open_games_make_a_short_list_and_none_is_lost(world, alice):
    await open_games(world, alice, *range(1, 1001))
    assert len(await alice.suggestions("resume", "game")) == 25
    assert (await (await alice.command("resume", game="deal 1")).saved()).game.deal == 1


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [("resume", "game", {}), ("daily", "day", {}), ("start", "deal", {"game": "wildflower"}), ("move", "moves", {})],
)
async def test_every_typed_option_has_a_limit(alice, command, option, others):
    await alice.start()
    assert "too long" in (await alice.command(command, **{option: "e " * 3000}, **others)).text
    if command != "start":
        assert await alice.suggestions(command, option, "e " * 3000) == []


async def test_rules_lead_back_to_the_game(alice):
    board, line = await alice.start(private=True)
    await board.tap_line(line, turns=2)
    moves = board.plays
    for label in ("Menu", "Rules", "Back to the game"):
        assert await board.tap(label) is board
    assert board.plays == moves


async def test_what_begins_in_private_stays_private(world, alice, bob):
    await world.set_daily(index=1)
    world.now += DAY
    past = await alice.command("daily", game="wildflower", day="1 March")
    rules, (public, _) = await alice.command("rules", game="wildflower"), await alice.start()
    assert (await past.tap("Play as practice")).private and (await rules.tap("Play Wildflower")).private
    assert not (await (await public.seen_by(bob).tap_first_move()).tap("Play this deal")).private
    assert not (await (await (await public.tap("Menu")).tap("New game")).tap("Wildflower")).private


@pytest.mark.parametrize(("asked", "next_level"), [({}, "medium"), ({"difficulty": "easy"}, "easy")])
async def test_play_again_moves_on_from_easy_unless_that_was_asked_for(alice, asked, next_level):
    board = await alice.command("start", game="wildflower", **asked)
    await board.follow_hints()
    assert (await (await board.tap("Play again")).saved()).difficulty == next_level


async def test_after_midnight_the_daily_leads_back_to_yesterdays_attempt(world, alice):
    yesterdays = await world.set_daily()
    await (await alice.command("daily", game="wildflower")).tap_line(yesterdays.solution.line, turns=2)
    world.now += DAY
    todays = await world.set_daily(index=1)
    assert "Yesterday's daily" in (await alice.command("daily", game="wildflower")).buttons
    board = await (await alice.type_line(todays.solution.line)).tap("Yesterday's daily")
    await board.tap_line(yesterdays.solution.line)
    assert "Streak: 2 days" in board.text
    assert "Yesterday's daily" not in (await alice.command("daily", game="wildflower")).buttons
