"""Buttons, typed moves and the table act on one game, and none of them gets round its rules."""

import re

import pytest

from bot.answering import boards, live
from engine.rules.moves import parse_line
from engine.rules.plans import next_decision, rest_of
from play.game import acts, links
from play.game.open_game import look_at
from play.offers import Act, Offer
from tests.bot.test_matches import forget
from tests.bot.test_puzzles import given
from tests.bot.test_table_link import link_from


@pytest.fixture
def clock(monkeypatch):
    """The time by which chat tells a second tap from a first. The test moves it."""

    class Clock:
        now = 1000.0

    monkeypatch.setattr(boards, "monotonic", lambda: Clock.now)
    return Clock


async def open_the_table(world, monkeypatch):
    monkeypatch.setattr(live, "BOARD_GAP_SECONDS", 0)
    world.table_url = "https://cards.example/"
    await world.restart()


async def at_the_table(world, link, line):
    admitted = await links.admit(world.core, link.partition("#")[2])
    opened = await look_at(admitted.player, admitted.game_id)
    move = next_decision(opened.game.rules, opened.game.position, rest_of(line, opened.game))
    await acts.perform(opened, Offer(Act.MOVE, move=move))


async def press(board, custom_id):
    """A tap that may get no message in answer."""
    await board.player.actor.click(board.message, custom_id=custom_id)


async def test_a_typed_undo_just_after_another_players_takes_back_nothing(world, alice, bob):
    board, line = await alice.start(together=True)
    await board.seen_by(bob).tap_line(line, turns=3)
    world.now += 5
    await board.tap("Undo")
    world.now += 0.15
    assert "not played" in (await bob.command("move", moves="undo")).text
    assert (await board.saved()).game.turns == 2


async def test_a_hidden_player_moves_a_shared_board_where_it_is(world, alice, bob):
    board, line = await alice.start(together=True)
    await board.seen_by(bob).tap_line(line, turns=1)
    await world.join("Mod", manage_guild=True).command("hide", player=bob.actor)
    game = (await board.saved()).game
    answers = [await bob.type_line(rest_of(line, game)[:1]), await bob.command("resume")]
    assert answers[-1].private and "Moves 2" in board.text and "Bob" not in board.text
    assert [message.id for message in alice.channel.history() if not message.flags.ephemeral] == [board.message.id]


async def test_a_shared_board_speaks_to_its_whole_channel(world, alice, bob):
    board, line = await alice.start(together=True)
    saved = await board.saved()
    await board.tap_line(line, turns=1)
    world.now += 0.1
    (note,) = (await board.seen_by(bob).tap("Undo")).also
    assert note.private and "not played" in note.text and "not played" not in board.text
    (menu,) = (await board.tap("Menu")).also
    await (await menu.tap("Give up")).tap("Give up")
    assert "was given up" in board.text and "You" not in board.text and (await board.saved()).id == saved.id


async def test_a_private_text_copy_follows_other_players_moves(alice, bob):
    await bob.switch("Text board")
    board, line = await alice.start(together=True)
    (copy,) = (await board.seen_by(bob).use(board.plays[line[2:3]])).also
    await board.tap_line(line, turns=3)
    assert copy.private and "Moves 3" in copy.text and "Last move by Alice" in copy.text and "Pile 1:" in copy.text


async def test_a_shared_board_outlives_a_starter_who_erases_her_data(world, alice, bob):
    board, _ = await alice.start(together=True)
    await forget(alice)
    await board.seen_by(bob).tap_first_move()
    (menu,) = (await board.seen_by(bob).tap("Menu")).also
    assert "Last move by Bob" in board.text and "Give up" in menu.buttons
    assert not await world.db.read.all("SELECT 1 FROM games WHERE player = ?", [alice.id])


@pytest.mark.second_taps
async def test_a_second_tap_on_next_plays_no_move_but_quick_moves_all_count(alice, clock):
    board = await alice.command("puzzle")
    first = await given(board)
    await board.tap_line(first.game.moves + first.line)
    assert "Solved!" in board.text
    await board.tap("Next")
    clock.now += 0.4
    await press(board, move := next(iter(board.plays.values())))
    assert (await board.saved()).game.turns == 0
    clock.now += 0.4
    await press(board, move)
    assert (await board.saved()).game.turns == 1


@pytest.mark.second_taps
async def test_a_second_tap_on_go_back_plays_no_move(alice, clock):
    await alice.command("start", game="wildflower", deal="2000537")
    board = await alice.command("move", moves="3C-r-4 4C-4-6 8S-r-5 2C-2-6 3C-6-2 3D-r-6")
    turns = (await (await board.tap("Go back")).saved()).game.turns
    await press(board, next(iter(board.plays.values())))
    assert (await board.saved()).game.turns == turns < 6 and "You can win from here" in board.text


@pytest.mark.second_taps
async def test_a_wrong_moves_second_tap_does_not_hit_try_again(alice, clock):
    board = await alice.command("puzzle")
    while "Try again" not in board.buttons:
        clock.now += 5
        await (board.use(list(board.plays.values())[-1]) if board.plays else board.tap("Next"))
    await press(board, board.buttons["Try again"]["custom_id"])
    assert "Try again" in board.buttons
    clock.now += 1
    assert (await board.tap("Try again")).plays


@pytest.mark.second_taps
async def test_a_racers_next_move_counts_and_does_not_hit_rematch(world, alice, bob, clock, monkeypatch):
    monkeypatch.setattr(live, "GAP_SECONDS", 0)
    lobby = await alice.command("race")
    (winning,) = lobby.also
    (board,) = (await lobby.seen_by(bob).tap("Join")).also
    await lobby.tap("Start")
    saved = await alice.latest()
    ((line,),) = await world.db.read.all("SELECT line FROM deals WHERE deal = ?", [str(saved.game.deal)])
    await winning.tap_line(parse_line(line))
    await press(board, board.buttons["Rematch"]["custom_id"])
    await board.tap_first_move()
    assert (await board.saved()).game.turns == 1 and len(await world.db.read.all("SELECT 1 FROM matches")) == 1


async def test_a_redraw_for_the_table_leaves_a_hint_in_chat(world, alice, monkeypatch):
    await open_the_table(world, monkeypatch)
    board, line = await alice.start()
    link = await link_from(board)
    await at_the_table(world, link, line)
    await world.redrawn()
    monkeypatch.setattr(live, "BOARD_GAP_SECONDS", 0.3)
    await at_the_table(world, link, line)
    await board.hint()
    await world.redrawn()
    assert "💡" in board.text and "Moves 2" in board.text


async def test_a_public_board_follows_the_table_after_a_restart(world, alice, monkeypatch):
    await open_the_table(world, monkeypatch)
    board, line = await alice.start()
    link = await link_from(board)
    await world.restart()
    await at_the_table(world, link, line)
    await world.redrawn()
    assert "Moves 1" in board.text


async def test_new_game_offers_every_game_and_those_still_open(alice):
    earlier = await (await alice.start("buffalo-bill"))[0].saved()
    choice = await (await (await alice.start())[0].tap("Menu")).tap("New game")
    ((_, option),) = choice.options
    assert "Mini Wildflower" in choice.buttons and (await (await choice.tap(option["label"])).saved()).id == earlier.id


async def test_a_long_deal_number_is_cut_short_in_the_heading_and_whole_in_the_menu(alice):
    board = await alice.command("start", game="mini-wildflower", deal="1234567890" * 2)
    assert "Deal 123456…" in board.text and "1234567890" * 2 in (await board.tap("Menu")).text
    assert "Deal 123456…" in (await alice.command("resume", game="Deal 123456…")).text


def words_in(screen):
    """A time is counted as Discord writes it, such as "in 20 hours"."""
    return [word for word in re.sub("<t:.*?>", "in 20 hours", screen.text).split() if re.search(r"\w", word)]


async def test_a_first_daily_gives_its_terms_and_its_longest_ending_is_short(world, alice):
    await world.set_dailies()
    assert "Your only attempt. Undos break ties." in (await alice.command("daily", game="wildflower")).text
    world.now += 86400
    rating = await world.set_daily("mini-wildflower", 3)
    board = await alice.command("daily", game="mini-wildflower")
    await board.hint()
    world.now += 100
    ending = await alice.type_line(rating.solution.line)
    assert "🟩 best" in ending.text and "yesterday" in ending.text and len(words_in(ending)) <= 47
    assert ending.text.count("Moves") == 1


async def test_the_legend_shows_only_in_the_first_three_dailies(world, alice):
    endings = []
    for day in range(4):
        rating = await world.set_daily("mini-wildflower", day)
        await alice.command("daily", game="mini-wildflower")
        endings.append(await alice.type_line(rating.solution.line))
        world.now += 86400
    assert ["🟩 best" in ending.text for ending in endings] == [True, True, True, False]
    assert all(len(words_in(ending)) <= 47 for ending in endings)
    assert (await endings[1].tap("Share")).text.startswith("Alice · Mini Wildflower · 2 Mar")
    assert "🔥 3" in (await endings[2].tap("Share")).text
