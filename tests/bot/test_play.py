import logging
import sqlite3

import discord
import pytest

from engine.rules.catalogue import GAMES
from engine.rules.game import MAX_MOVES
from engine.rules.moves import parse_line
from play.game import starting, turns
from tests.games import reference


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_is_won_by_tapping_across_a_restart(world, alice, game):
    board, line = await alice.start(game)
    await board.tap_line(line, turns=5)
    await world.restart()
    await board.tap_line(line)
    assert "🎉" in board.text
    assert (await board.saved()).game.cost <= (await board.saved()).par.moves
    assert [message.id for message in alice.channel.history()] == [board.message.id]
    another = await board.tap("Play again")
    assert (await another.saved()).game.rules.id == game
    assert another.plays


async def test_a_tap_is_one_request_with_a_newly_named_picture(world, alice):
    board, _ = await alice.start()
    (before,), requests = board.pictures, len(world.env.http_requests)
    await board.tap_first_move()
    (after,) = board.pictures
    assert len(world.env.http_requests) == requests + 1
    assert after["media"]["url"] != before["media"]["url"]
    assert "Wildflower" in after["description"]


async def test_undo_takes_back_a_tap_with_all_that_followed_and_redo_restores_it(alice):
    board, line = await alice.start()
    await board.tap_line(line, turns=4)
    before = (await board.saved()).game
    await board.tap_line(line, turns=5)
    after = (await board.saved()).game
    assert len(after.steps[-1]) > 1
    await board.tap("Undo")
    assert (await board.saved()).game.position == before.position
    await board.tap("Redo")
    assert (await board.saved()).game.steps == after.steps
    assert "Redo" not in board.buttons


async def test_restart_goes_back_to_the_deal_and_loses_nothing(alice):
    board, line = await alice.start()
    opening = (await board.saved()).game.position
    await board.tap_line(line, turns=3)
    await board.restart()
    game = (await board.saved()).game
    assert (game.position, game.cost, game.undos, len(game.undone)) == (opening, 0, 3, 3)


async def test_giving_up_asks_first(alice):
    board, _ = await alice.start()
    for label in ("Menu", "Give up", "Keep playing"):
        await board.tap(label)
    assert (await board.saved()).outcome is None
    for label in ("Menu", "Give up", "Give up"):
        await board.tap(label)
    assert (await board.saved()).outcome == "given-up"
    assert "no unfinished game" in (await alice.command("resume")).text


async def test_a_game_with_no_legal_move_is_lost_and_offers_undo(alice):
    trace = reference("traces", "wildflower")[0]
    await alice.switch("Autoplay")
    await alice.command("start", game="wildflower", deal=trace["deal"])
    board = await alice.type_line(parse_line(" ".join(trace["moves"])))
    assert "Stuck" in board.text
    await board.tap("Undo")
    assert board.plays


async def test_starting_keeps_other_games_and_resume_brings_any_of_them_here(world, alice):
    first, _ = await alice.start("wildflower")
    second, _ = await alice.start("buffalo-bill", private=True)
    world.now += 1
    await first.tap_first_move()
    elsewhere = alice.at(world.server.create_text_channel("other"))
    assert (await (await elsewhere.command("resume")).saved()).id == (await first.saved()).id
    choices = await alice.suggestions("resume", "game", "buff")
    resumed = await elsewhere.command("resume", game=choices[0]["value"])
    assert (await resumed.saved()).id == (await second.saved()).id
    assert resumed.private


async def test_a_game_keeps_to_one_message_in_a_channel(alice):
    await alice.start()
    await alice.command("move", moves="5s 6s")
    board = await alice.command("resume")
    assert [message.id for message in alice.channel.history()] == [board.message.id]


async def test_it_works_in_a_dm_and_a_thread(world, alice):
    with world.env.time_context():
        await (await world.bot.fetch_channel(alice.channel.id)).create_thread(
            name="cards", type=discord.ChannelType.public_thread
        )
    for place in (alice.in_dm(), alice.at(alice.channel.threads[0])):
        board, _ = await place.start()
        await board.tap_first_move()
        assert (await board.saved()).game.turns == 1


async def test_someone_else_is_offered_the_same_deal(alice, bob):
    board, _ = await alice.start()
    note = await board.seen_by(bob).tap_first_move()
    assert note.private
    assert (await board.saved()).game.turns == 0
    own = await (await note.tap("Play this deal")).saved()
    assert (own.player, own.game.deal) == (bob.id, (await board.saved()).game.deal)


async def test_a_tap_on_an_old_board_applies_nothing_and_shows_the_current_one(world, alice):
    old, _ = await alice.start()
    new = await alice.at(world.server.create_text_channel("other")).command("resume")
    await new.tap_first_move()
    await old.tap_first_move()
    assert (await old.saved()).game.turns == 1
    assert old.plays == new.plays


async def test_with_autoplay_off_nothing_moves_by_itself_and_finishing_is_offered(alice):
    await alice.switch("Autoplay")
    _, line = await alice.start()
    last_paid = max(index for index, move in enumerate(line) if not move.goes_home)
    board = await alice.type_line(line[: last_paid + 1])
    assert (await board.saved()).game.moves == line[: last_paid + 1]
    await board.tap("Finish")
    assert (await board.saved()).won


async def test_a_card_can_be_parked_by_itself(alice):
    board, _ = await alice.start("buffalo-bill")
    await board.tap("Menu")
    await board.tap("All moves")
    await board.tap(next(option["label"] for _, option in board.options if "fan 26→cell" in option["label"]))
    assert (await board.saved()).game.steps[-1][0][1:] == (26, 0)


async def test_the_text_board_names_every_card_and_can_be_played(alice):
    await alice.switch("Text board")
    board, line = await alice.start("buffalo-bill")
    position = (await board.saved()).game.position
    assert not board.pictures
    for number, fan in enumerate(position.piles, 1):
        assert f"Fan {number}: {', '.join(card.name for card in reversed(fan))}" in board.text
    await board.tap_line(line)
    assert "🎉" in board.text


async def test_settings_belong_to_the_player_and_survive_a_restart(world, alice, bob):
    await alice.switch("Four-colour")
    await world.restart()
    assert "**Four-colour deck** · on" in (await alice.command("settings")).text
    assert "**Four-colour deck** · off" in (await bob.command("settings")).text


@pytest.mark.parametrize("game", GAMES)
async def test_only_a_first_board_explains_itself_and_the_rules_are_a_tap_away(alice, game):
    first, second = await alice.command("start", game=game), await alice.command("start", game=game)
    assert "👋" in first.text
    assert "👋" not in second.text
    lesson = await alice.command("rules", game=game)
    assert lesson.private
    assert lesson.pictures[0]["description"]
    assert len(lesson.text) < 600


@pytest.mark.parametrize("deal", ["0", "abc", "1" * 21])
async def test_a_bad_deal_number_is_explained(alice, deal):
    refusal = await alice.command("start", game="wildflower", deal=deal)
    assert refusal.private
    assert "whole number" in refusal.text


async def test_starts_are_limited_by_the_minute(world, alice, monkeypatch):
    monkeypatch.setattr(starting, "STARTS_PER_MINUTE", 3)
    texts = [(await alice.command("start", game="wildflower")).text for _ in range(4)]
    assert ["in a minute" in text for text in texts] == [False, False, False, True]
    world.now += 61
    assert (await alice.command("start", game="wildflower")).plays


async def test_a_game_at_its_limit_of_moves_refuses_more_and_can_still_be_undone(alice):
    await alice.switch("Autoplay")
    await alice.command("start", game="wildflower", deal="1")
    await alice.type_line(parse_line("9C-r-4"))
    for _ in range(MAX_MOVES // 250):
        last = await alice.type_line(parse_line("9C-4-6 9C-6-4 " * 125))
    assert f"{MAX_MOVES:,} moves" in last.text
    board = await alice.command("resume")
    await board.tap("Undo")
    assert (await board.saved()).game.turns == MAX_MOVES - 250


@pytest.mark.parametrize(
    ("error", "said"), [(ZeroDivisionError(), "went wrong"), (sqlite3.OperationalError("disk is full"), "not saved")]
)
async def test_an_error_gives_the_player_a_message_and_the_log_a_traceback(
    world, alice, monkeypatch, caplog, error, said
):
    world.errors_expected = True
    board, _ = await alice.start()

    async def fail(*_, **__):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(turns, "save", fail)
        assert said in (await board.tap_first_move()).text
    assert [record.exc_info[1] for record in caplog.records if record.levelno == logging.ERROR] == [error]
    await board.tap_first_move()
    assert (await board.saved()).game.turns == 1
