"""The chat's side of the table."""

import pytest

from bot.answering import live
from engine.errors import Refusal
from engine.rules.plans import next_decision, rest_of
from play.game import links, open_game, turns
from stand_in.process import until
from tests.bot.test_leaderboard import ranking


async def link_from(board):
    (note,) = (await board.tap("Table")).also
    assert note.private
    return next(part["url"] for part in note.parts if "url" in part)


async def test_there_is_no_button_unless_the_host_has_a_table(alice):
    board, _ = await alice.start()
    assert "Table" not in board.buttons
    assert "turned the table off" in (await alice.send_id(f"table:{(await board.saved()).id}")).text


async def test_a_board_waits_for_its_turn_to_follow_a_move_but_not_to_show_a_win(world, alice, monkeypatch):
    monkeypatch.setattr(live, "BOARDS_PER_GAP", 0.001)  # No board's turn comes during this test.
    world.table_url = "https://cards.example/play/"
    await world.restart()
    board, win = await alice.start()
    admitted = await links.admit(world.core, (await link_from(board)).split("#")[1])
    at = await open_game.take_up(admitted.player, admitted.game_id)
    while not at.saved.outcome:
        assert "Moves 0" in board.text
        line = rest_of(win, at.game)
        at = await turns.play(at, next_decision(at.game.rules, at.game.position, line))
    await until(lambda: "🎉" in board.text)


async def test_the_chat_board_follows_the_table_to_a_ranked_win(world, alice, bob, monkeypatch):
    monkeypatch.setattr(live, "BOARD_GAP_SECONDS", 0)
    world.table_url = "https://cards.example/play/"
    await world.restart()
    public, _ = await alice.start(index=1)
    assert not (await public.seen_by(bob).tap("Table")).also
    line = (await world.set_daily()).solution.line
    board = await alice.command("daily", game="wildflower")
    address, secret = (await link_from(board)).split("#")
    assert address == world.table_url and secret not in str(board.stored.components)
    admitted = await links.admit(world.core, secret)
    at = await open_game.take_up(admitted.player, admitted.game_id)
    while not at.saved.outcome:
        at = await turns.play(at, next_decision(at.game.rules, at.game.position, rest_of(line, at.game)))
        if at.game.turns == 3:
            await world.redrawn()
            assert "Moves 3" in board.text
    await world.redrawn()
    assert "🎉" in board.text
    assert ranking(await bob.command("leaderboard", game="wildflower")) == [(1, "Alice", 15)]
    await (await alice.command("forget")).tap("Delete everything")
    with pytest.raises(Refusal, match="expired"):
        await links.admit(world.core, secret)
