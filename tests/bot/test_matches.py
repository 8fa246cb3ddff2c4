"""Challenges, races and shared boards, with several players."""

import json
import re
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.answering import live
from bot.answering.edits import EditQueue
from data import deals
from play.match import matches, races
from play.solver.jobs import FindDeal
from tests.bot.test_freecell import rows_of
from tests.bot.test_leaderboard import DAY, ranking
from tests.bot.world import over_par, solved

pytestmark = pytest.mark.usefixtures("known_deal")


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(live, "GAP_SECONDS", 0)


@pytest.fixture
def cat(world):
    return world.join("Cat")


async def forget(player):
    await (await player.command("forget")).tap("Delete everything")


@pytest.fixture
def known_deal(world, monkeypatch):
    """A Wildflower match gets the deal that `over_par` wins."""

    async def deal(job, ask):
        return solved("wildflower") if job.rules.id == "wildflower" else await ask()

    world.intercept(monkeypatch, FindDeal, deal)


async def challenge(author, over=2):
    scoreboard = await author.command("challenge", game="wildflower")
    await author.type_line(over_par(over))
    return scoreboard


async def take(scoreboard, player):
    (answer,) = (await scoreboard.seen_by(player).tap("Take the challenge")).also
    return answer


async def test_a_challenge_keeps_its_standings_and_tells_each_who_did_better(world, alice, bob, cat):
    scoreboard, dan, eve = await challenge(alice), world.join("Dan"), world.join("Eve")
    board = await take(scoreboard, bob)
    assert board.private and "Alice leads, with **17 moves**" in board.text
    assert "You share first place with Alice" in (await bob.type_line(over_par(2))).text
    await (await take(scoreboard, cat)).hint()
    assert "3rd in the challenge. Alice is first" in (await cat.type_line(over_par(0))).text
    await take(scoreboard, dan)
    assert "You are first" in (await dan.type_line(over_par(1))).text
    await (await take(scoreboard, eve)).give_up()
    assert ranking(scoreboard) == [(1, "Dan", 16), (2, "Alice", 17), (2, "Bob", 17), (4, "Cat", 15)]
    assert scoreboard.text.count("tied") == 2 and "**15 moves** · assisted" in scoreboard.text
    assert "Gave up: Eve." in scoreboard.text and "Not finished" not in scoreboard.text
    assert "gave up" in (await take(scoreboard, eve)).text


async def test_an_assisted_win_is_no_number_to_beat(alice, bob):
    scoreboard = await alice.command("challenge", game="wildflower")
    await scoreboard.also[0].hint()
    await alice.type_line(over_par(0))
    board = await take(scoreboard, bob)
    assert "Wins without help come first" in scoreboard.text and "Wins without help come first" in board.text
    assert "Alice" not in board.text


async def test_a_challenge_closes_after_a_day(world, alice, bob, cat):
    scoreboard = await challenge(alice)
    await take(scoreboard, bob)
    own = await take(scoreboard, alice)
    assert not {"Review", "Watch my game"} & set(own.buttons)
    world.now += DAY
    assert "Review" in (await own.tap("Refresh")).buttons
    assert "Only a win before the challenge closes" in (ending := await bob.type_line(over_par(0))).text
    assert "Review" in ending.buttons
    assert "closed" in (await take(scoreboard, cat)).text
    assert ranking(scoreboard) == [(1, "Alice", 17)] and "final" in scoreboard.text
    assert "Deal 100001" in (await scoreboard.seen_by(cat).tap("Play this deal")).also[0].text


async def test_an_open_match_gives_its_entrants_nothing_away(world, alice, bob):
    before, scoreboard = len(world.env.http_requests), await challenge(alice)
    board = await take(scoreboard, bob)
    await board.tap("Menu")
    listed = await bob.suggestions("resume", "game")
    assert await bob.suggestions("resume", "game", "100001") == []
    ending = await bob.type_line(over_par(1))
    for player, saved in ((bob, await ending.saved()), (alice, await alice.latest())):
        assert "not open" in (await player.command("start", game="flower-garden", deal="100001")).text
        for forged in ("review", "replay", "par-line", "retry:0"):
            name, *arguments = forged.split(":")
            answer = await player.send_id(":".join([name, str(saved.id), str(saved.revision), *arguments]))
            assert "once its deal has closed" in answer.text
        ((match,),) = await world.db.read.all("SELECT min(id) FROM matches")
        assert "not open" in (await player.send_id(f"practise:{match}")).also[0].text
    assert "100001" not in json.dumps([listed, [request.json for request in list(world.env.http_requests)[before:]]])


async def test_a_win_opens_a_challenge_on_a_fresh_deal_with_one_attempt_for_its_opener_too(alice):
    _, line = await alice.start("mini-buffalo-bill")
    won = await alice.type_line(line)
    scoreboard = await won.tap("Challenge others")
    (board,) = scoreboard.also
    saved = await board.saved()
    assert not scoreboard.private and board.private and "Mini Buffalo Bill challenge" in scoreboard.text
    assert saved.game.deal > 10**12 and str(saved.game.deal) not in scoreboard.text + board.text
    await board.give_up()
    assert "gave up" in (await take(scoreboard, alice)).text


async def test_erasing_buys_no_second_attempt_at_a_challenge(alice, bob):
    scoreboard = await challenge(alice)
    await take(scoreboard, bob)
    await forget(bob)
    assert "had your attempt" in (await take(scoreboard, bob)).text


async def test_undos_part_equal_scores_in_a_challenge_and_time_does_not(world, alice, bob, cat):
    scoreboard = await challenge(alice, over=0)
    for player in (bob, cat):
        await take(scoreboard, player)
    await bob.type_line(over_par(0)[2:3])
    await bob.command("move", moves=" Undo ")
    world.now += 100
    for player in (bob, cat):
        await player.type_line(over_par(0))
    assert ranking(scoreboard) == [(1, "Alice", 15), (1, "Cat", 15), (3, "Bob", 15)]


async def test_open_matches_are_limited_for_a_player_and_a_channel(world, alice, monkeypatch):
    cards = [await alice.command("challenge") for _ in range(4)]
    assert [scoreboard.private for scoreboard in cards] == [False, False, False, True]
    assert "3 challenges open" in cards[-1].text
    lobbies = [await player.command("race") for player in (alice, alice, alice, world.join("B"), world.join("C"))]
    assert [lobby.private for lobby in lobbies] == [False, False, True, False, True]
    world.now += DAY
    assert not (await alice.command("race")).private


async def start_race(host, *others):
    """The scoreboard, each player's board, and the line that wins."""
    scoreboard = await host.command("race")
    seats = [*scoreboard.also, *[(await scoreboard.seen_by(player).tap("Join")).also[0] for player in others]]
    assert all(seat.private and not seat.plays for seat in seats)
    await scoreboard.tap("Start")
    deal = (await seats[0].saved()).game.deal
    return scoreboard, seats, await deals.rating(host.world.db.read, "mini-wildflower", deal)


async def test_a_race_is_won_by_the_first_to_finish(world, alice, bob, cat):
    scoreboard, boards, rating = await start_race(alice, bob, cat)
    games = [(await board.saved()).game for board in boards]
    assert len({game.deal for game in games}) == 1 and rating.solution.optimal
    assert all("first to finish wins" in board.text and "Hint" not in board.buttons for board in boards)
    saved = await boards[0].saved()
    for forged in ("hint", "hint!", "coach"):
        assert "no hints" in (await alice.send_id(f"{forged}:{saved.id}:{saved.revision}")).text
    await boards[0].tap_line(rating.solution.line, turns=1)
    home = 28 - (await boards[0].saved()).game.position.cards_left
    assert f"Alice · {home} of 28" in scoreboard.text
    world.now += 41
    await boards[1].tap_line(rating.solution.line)
    assert "Bob won the race" in boards[0].text and "Rematch" in boards[0].buttons
    assert all("Rematch" not in row for row in rows_of(boards[0]))
    assert "You won the race" in boards[1].text and "**Bob wins!**" in scoreboard.text
    world.now += 30
    await boards[0].tap_line(rating.solution.line)
    assert "Bob won the race. You came in 2nd" in boards[0].text
    assert re.findall(r"(\w+) · (\d[^·]+s) ·", scoreboard.text) == [("Bob", "41 seconds"), ("Alice", "1 min 11 s")]
    assert str(rating.deal) not in json.dumps([request.json for request in world.env.http_requests])
    await boards[2].give_up()
    assert "Gave up: Cat" in scoreboard.text and "Review" in boards[2].buttons
    wins = [re.search(r"(\d+) races?", (await one.command("stats")).pictures[0]["description"]) for one in (bob, alice)]
    assert wins[0][1] == "1" and not (wins[1] and int(wins[1][1]))

    lobby, seat = (await scoreboard.seen_by(cat).tap("Rematch")).also
    (other_seat,) = (await scoreboard.seen_by(bob).tap("Rematch")).also
    assert "Cat and Bob" in lobby.text
    await lobby.tap("Start")
    assert (await seat.saved()).game.deal == (await other_seat.saved()).game.deal != rating.deal


async def test_a_countdown_comes_before_the_boards(world, alice, bob, countdown):
    seconds, scoreboard = countdown(), await alice.command("race")
    seats = [*scoreboard.also, *(await scoreboard.seen_by(bob).tap("Join")).also]
    await scoreboard.tap("Start")
    seats[1:] = (await scoreboard.seen_by(bob).tap("My board")).also
    assert all(f"Start of the race: <t:{int(world.now) + seconds}:R>" in screen.text for screen in (scoreboard, *seats))
    assert not any(seat.pictures or seat.plays for seat in seats)
    assert "few seconds" in (await bob.command("resume")).text
    world.now += seconds
    await world.in_the_bot(races.announce_starts(world.core, world.now - 1, world.now))
    await world.env.settle()
    assert all(seat.plays and "Go!" in seat.text for seat in seats) and "▱" in scoreboard.text


async def test_a_racers_board_shows_the_rivals_at_each_tap(world, alice, bob, cat):
    await cat.switch("Text board")
    _, (hers, his, spoken), rating = await start_race(alice, bob, cat)
    await hers.tap_line(rating.solution.line, turns=2)
    home = 28 - (await hers.saved()).game.position.cards_left
    await his.give_up()
    await spoken.tap_first_move()
    assert f"Alice · {home} of 28" in his.text and "**You** · gave up" in his.text
    assert f"Alice: {home} of 28 cards home." in spoken.text and "Bob: gave up." in spoken.text
    assert "▱" not in spoken.text
    await world.join("Mod", manage_guild=True).command("hide", player=alice.actor)
    assert "Alice" not in his.text + spoken.text


async def test_a_late_rematch_says_so_or_brings_the_racers_board(world, alice, bob, cat):
    scoreboard, boards, rating = await start_race(alice, bob, cat)
    await boards[0].tap_line(rating.solution.line)
    lobby, _ = (await scoreboard.tap("Rematch")).also
    await scoreboard.seen_by(bob).tap("Rematch")
    await lobby.tap("Start")
    (refusal,) = (await scoreboard.seen_by(cat).tap("Rematch")).also
    (board,) = (await scoreboard.seen_by(bob).tap("Rematch")).also
    assert refusal.private and "started without you" in refusal.text and board.plays


async def test_a_seat_says_why_it_gets_no_board(world, alice, bob):
    scoreboard = await alice.command("race")
    (hers,), (his,) = scoreboard.also, (await scoreboard.seen_by(bob).tap("Join")).also
    await world.join("Mod", manage_guild=True).command("hide", player=bob.actor)
    world.now += races.LOBBY_SECONDS
    await world.in_the_bot(matches.close_overdue(world.core))
    await world.env.settle()
    assert "hidden you" in his.text and "closed before its race" in hers.text


async def test_whoever_opened_a_challenge_ends_it_early_and_review_opens(world, alice, bob):
    scoreboard = await challenge(alice)
    his = await take(scoreboard, bob)
    await his.give_up()
    assert "Only whoever opened it" in (await scoreboard.seen_by(bob).tap("End early")).text
    assert "End early" in (await take(scoreboard, alice)).text and "End early" not in his.text
    question = await scoreboard.tap("End early")
    assert question.private and "Review" not in his.buttons
    await question.tap("End it now")
    assert "final" in scoreboard.text and "Gave up: Bob." in scoreboard.text and "End early" not in scoreboard.buttons
    assert "Review" in his.buttons


@pytest.mark.slow
async def test_a_full_challenge_of_the_longest_names_fits_one_message(world):
    players = [world.join(f"{number:02}" + "*" * 30) for number in range(36)]
    scoreboard = await challenge(players[0])
    for player in players[1:20]:
        await take(scoreboard, player)
        await player.type_line(over_par(2))
    for player in players[20:]:
        await (await take(scoreboard, player)).give_up()
    assert scoreboard.text.count("**17 moves**") == 20 and "and 1 other." in scoreboard.text


async def test_a_race_ends_on_its_time_limit(world, alice, bob):
    scoreboard, boards, rating = await start_race(alice, bob)
    world.now += races.MINI_SECONDS
    await boards[0].tap_line(rating.solution.line)
    with world.env.time_context():
        await matches.close_overdue(world.core)
    await world.redrawn()
    assert "Time is up" in boards[1].text
    lobby = await boards[1].tap("Rematch")
    assert "Bob starts it" in lobby.text and not lobby.private and lobby.also[0].private
    assert "no winner" in scoreboard.text and "Rematch" in scoreboard.buttons
    assert "won the race" not in boards[0].text


async def test_the_bots_own_dm_offers_no_play_with_others(world, alice):
    together, line = {"Race", "Challenge", "Shared board"}, (rating := await world.set_rated()).solution.line
    for player, has_company in ((alice, True), (alice.in_dm(), False)):
        assert together & set((await player.command("help")).buttons) == (together if has_company else set())
        await player.command("start", game="wildflower", deal=str(rating.deal))
        assert ("Challenge others" in (await player.type_line(line)).buttons) is has_company
    (seat,) = (await alice.in_dm().command("race")).also
    assert "Nobody can join you here" in seat.text


async def test_resume_tells_a_race_from_a_challenge(alice, bob):
    await start_race(alice, bob)
    await alice.command("challenge")
    for kind in ("race", "challenge"):
        assert (await alice.command("resume", game=f"Mini Wildflower · {kind} · moves 9")).text.startswith(
            f"**Mini Wildflower {kind}**"
        )


async def test_a_lobbys_rules(world, alice, bob, cat, monkeypatch):
    monkeypatch.setattr(races, "MOST", 2)
    scoreboard = await alice.command("race", game="mini-buffalo-bill")
    (seat,) = scoreboard.also

    async def said(player, label):
        return "".join(screen.text for screen in (await scoreboard.seen_by(player).tap(label)).also)

    assert f"Open until <t:{int(world.now + races.LOBBY_SECONDS)}:t>" in scoreboard.text
    assert "at least 2" in await said(alice, "Start")
    await said(bob, "Join")
    assert "the most" in await said(cat, "Join")
    assert "Only whoever" in await said(bob, "Start")
    await said(alice, "Leave")
    assert "You have left" in seat.text and "Bob starts it" in scoreboard.text
    await said(cat, "Join")
    world.now += races.LOBBY_SECONDS
    assert "has closed" in await said(bob, "Start")
    assert "Race again" in scoreboard.buttons


async def test_after_a_restart_a_race_goes_on_and_its_card_is_still_edited(world, alice, bob):
    scoreboard = await alice.command("race")
    await scoreboard.seen_by(bob).tap("Join")
    await world.restart()
    await scoreboard.tap("Start")
    (board,) = (await scoreboard.seen_by(bob).tap("My board")).also
    await world.restart()
    rating = await deals.rating(world.db.read, "mini-wildflower", (await board.saved()).game.deal)
    await board.tap_line(rating.solution.line)
    assert "**Bob wins!**" in scoreboard.text


@pytest.mark.parametrize("how", ["forget", "hide"])
async def test_a_player_who_is_erased_or_hidden_leaves_every_card_and_breaks_no_game(world, alice, bob, how):
    dare = await challenge(alice)
    taken = await take(dare, bob)
    shared, line = await alice.start(index=1, together=True)
    await shared.seen_by(bob).tap_line(line, turns=1)
    await shared.tap_line(line, turns=2)
    race, boards, rating = await start_race(alice, bob)
    await boards[0].tap_line(rating.solution.line)
    await (
        forget(alice) if how == "forget" else world.join("Mod", manage_guild=True).command("hide", player=alice.actor)
    )
    assert "Alice" not in shared.text
    await boards[1].tap_line(rating.solution.line)
    await taken.tap_line(over_par(0))
    await shared.seen_by(bob).tap_line(line)
    assert all("🎉" in board.text for board in (boards[1], taken, shared))
    assert not [screen.text for screen in (dare, race, shared, boards[1], taken) if "Alice" in screen.text]
    assert "You won the race" in boards[1].text and "🥇 Bob" in race.text and "Bob" in dare.text


async def test_anyone_in_the_channel_moves_on_a_shared_board(world, alice, bob, cat):
    board, line = await alice.start(together=True)
    for turns, player in enumerate((bob, cat, alice), 1):
        await board.seen_by(player).tap_line(line, turns=turns)
        assert f"Last move by {player.user.name}" in board.text
    (menu,) = (await board.seen_by(cat).tap("Menu")).also
    assert not {"Restart", "Give up"} & set(menu.buttons)
    saved, outsider = await board.saved(), alice.at(world.server.create_text_channel("other"))
    for action in ("restart", "give-up"):
        assert "Only whoever started" in (await cat.send_id(f"{action}:{saved.id}:{saved.revision}")).text
    assert "stays in the channel" in (await outsider.send_id(f"undo:{saved.id}")).text
    (menu,) = (await board.seen_by(world.join("Mod", moderate_members=True)).tap("Menu")).also
    await (await menu.tap("Restart")).tap("Restart")
    assert "Moves 0" in board.text
    assert (await bob.type_line(line)).private
    ending = board
    assert "Played by Cat, Alice and Bob." in ending.text
    replay = await (await ending.seen_by(world.join("Passer")).tap("Review")).also[-1].tap("Watch my game")
    assert replay.private and "played by Cat, Alice and Bob" in replay.text
    assert "0 games" in (await alice.command("stats")).pictures[0]["description"]
    assert not await world.db.read.all("SELECT * FROM scores UNION ALL SELECT *, 0, 0 FROM entries")
    assert "together" in (await ending.tap("Play again")).text


async def test_a_shared_board_cannot_be_private(alice):
    assert "cannot be private" in (await alice.command("start", game="wildflower", together=True, private=True)).text


async def test_all_that_is_not_a_move_on_a_shared_board_opens_in_private(alice, bob):
    for setting in ("Text board", "Four-colour"):
        await bob.switch(setting)
    board, _ = await alice.start(together=True)
    await board.tap_first_move()
    public = board.text, list(board.buttons)
    (question,) = (await board.seen_by(bob).tap("Hint")).also
    assert question.private and (board.text, list(board.buttons)) == public
    assert "💡" in (await question.tap("Take the hint")).text
    (menu,) = (await board.seen_by(bob).tap("Menu")).also
    assert menu.private and "💡" not in board.text and list(board.buttons) == public[1]
    assert "Coach:" in (await (await menu.tap("Turn coach on")).tap("Turn it on")).text
    (own,) = (await board.seen_by(bob).tap_first_move()).also
    assert own.private and "Pile 1:" in own.text and "Coach:" in own.text
    assert board.pictures and "Coach" not in board.text and not (await board.tap_first_move()).also


async def test_two_players_who_undo_together_take_back_one_turn(world, alice, bob):
    board, line = await alice.start(together=True)
    await board.tap_line(line, turns=4)
    for label, turns in (("Undo", 3), ("Undo", 2), ("Redo", 3)):
        world.now += 5
        await board.tap(label)
        world.now += 0.08
        await board.seen_by(bob).tap(label)
        assert (await board.saved()).game.turns == turns
    world.now += 5
    await board.seen_by(bob).tap("Undo")
    assert (await board.saved()).game.turns == 2 and "Last move by" not in board.text


async def test_whoever_moved_resumes_a_shared_board_in_its_own_channel_only(world, alice, bob, cat):
    board, _ = await alice.start(together=True)
    await board.seen_by(bob).tap_first_move()
    saved, other = await board.saved(), world.add_server("Other")
    for player in (cat, world.join(alice, other), world.join(bob, other), bob.in_dm()):
        assert "no unfinished game" in (await player.command("resume")).text
    assert (
        "stays in the channel"
        in (await world.join(alice, world.add_server("Third")).command("resume", game=f"game:{saved.id}")).text
    )
    again = await bob.command("resume", game="together")
    assert not again.private and (await again.saved()).id == saved.id


@pytest.mark.parametrize("how", ["forget", "hide"])
async def test_a_name_leaves_a_shared_board_after_a_restart_too(world, alice, bob, how):
    board, _ = await alice.start(together=True)
    await board.seen_by(bob).tap_first_move()
    await world.restart()
    await (forget(bob) if how == "forget" else world.join("Mod", manage_guild=True).command("hide", player=bob.actor))
    assert "Bob" not in board.text


@pytest.mark.parametrize(
    ("error", "passes"),
    [
        (discord.RateLimited(0.01), True),
        (ConnectionResetError(), True),
        (discord.DiscordServerError(SimpleNamespace(status=503, reason=""), ""), True),
        (discord.HTTPException(SimpleNamespace(status=400, reason=""), ""), False),
    ],
)
async def test_a_scoreboards_edit_is_tried_again_if_its_failure_should_pass(
    world, alice, bob, monkeypatch, error, passes
):
    monkeypatch.setattr(live, "RETRY_SECONDS", 0.01)
    scoreboard = await alice.command("race")
    await scoreboard.seen_by(bob).tap("Join")
    await world.restart()  # so that only the channel reaches the scoreboard
    edit, errors = discord.PartialMessage.edit, [error] * 4

    async def failing(message, **changes):
        if errors:
            raise errors.pop()
        await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", failing)
    await forget(bob)
    await world.redrawn()
    assert (not errors) == ("Bob" not in scoreboard.text) == passes


async def test_a_second_try_leaves_a_newer_state_alone():
    edits, redraw = EditQueue(), AsyncMock()
    lost = await edits.show(AsyncMock())
    await live._retry_later(0, redraw, edits, lost)
    await edits.show(AsyncMock())
    await live._retry_later(0, redraw, edits, lost)
    redraw.assert_awaited_once()


async def test_a_redrawn_board_has_its_players_latest_name(world, alice):
    board, _ = await alice.start()
    world.env.backend.get_guild(world.server.id).members[alice.id].nick = "Alicia"
    await alice.command("rules")
    await world.join("Mod", manage_guild=True).command("unhide", player=alice.actor)
    assert "Alicia" in board.text


async def test_a_hidden_player_who_erases_her_data_is_named_on_no_board(world, alice, bob):
    await world.join("Mod", manage_guild=True).command("hide", player=alice.actor)
    await forget(alice)
    shared, _ = await bob.start(together=True)
    await shared.seen_by(alice).tap_first_move()
    _, line = await alice.start(index=1)
    replay = await (await (await alice.type_line(line)).tap("Review")).tap("Watch my game")
    assert not [
        screen for screen in (shared, replay, await alice.command("start", game="wildflower")) if "Alice" in screen.text
    ]
    assert "hidden you" in (await alice.command("leaderboard")).text


async def test_a_scoreboard_acts_only_on_a_match_of_its_own_channel(world, alice, bob):
    scoreboard = await alice.command("race")
    answer = await world.join(bob, world.add_server("Other")).send_id(scoreboard.buttons["Join"]["custom_id"])
    assert "no longer exists" in answer.text and "Bob" not in scoreboard.text
