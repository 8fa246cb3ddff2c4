"""Challenges, races and shared boards, with several players."""

import json
import re

import pytest

from bot.answering import live
from data import deals
from play.match import matches, races
from tests.bot.test_leaderboard import DAY, ranking
from tests.bot.world import over_par


@pytest.fixture(autouse=True)
def no_gap(monkeypatch):
    monkeypatch.setattr(live, "GAP_SECONDS", 0)


@pytest.fixture
def cat(world):
    return world.join("Cat")


async def forget(player):
    await (await player.command("forget")).tap("Delete everything")


async def challenge(author, over=2, index=0):
    _, line = await author.start(index=index, private=True)
    return await (await author.type_line(line if index else over_par(over))).tap("Challenge others")


async def take(card, player):
    (answer,) = (await card.seen_by(player).tap("Take the challenge")).also
    return answer


async def test_a_challenge_keeps_its_standings_and_tells_each_who_did_better(world, alice, bob, cat):
    card, dan, eve = await challenge(alice), world.join("Dan"), world.join("Eve")
    board = await take(card, bob)
    assert board.private and "score to beat is **17**, by Alice" in board.text
    assert "You tied with Alice's 17" in (await bob.type_line(over_par(2))).text
    await (await take(card, cat)).hint()
    assert "number 3, behind Alice's 17" in (await cat.type_line(over_par(0))).text
    await take(card, dan)
    assert "You beat Alice's 17" in (await dan.type_line(over_par(1))).text
    await (await take(card, eve)).give_up()
    assert ranking(card) == [(1, "Dan", 16), (2, "Alice", 17), (2, "Bob", 17), (4, "Cat", 15)]
    assert card.text.count("tied") == 2 and "**15** · assisted" in card.text
    assert "Eve" not in card.text and "Not finished: 1 player" in card.text
    assert "gave up" in (await take(card, eve)).text


async def test_a_challenge_closes_after_a_day(world, alice, bob, cat):
    card = await challenge(alice)
    await take(card, bob)
    world.now += DAY
    assert "not on the challenge's card" in (ending := await bob.type_line(over_par(0))).text
    assert "Review" in ending.buttons
    assert "closed" in (await take(card, cat)).text
    assert ranking(card) == [(1, "Alice", 17)] and "final" in card.text
    assert "Deal 100001" in (await card.seen_by(cat).tap("Play this deal")).also[0].text


async def test_an_open_match_gives_its_entrants_nothing_away(world, alice, bob):
    card = await challenge(alice)
    before = len(world.env.http_requests)
    board = await take(card, bob)
    await board.tap("Menu")
    listed = await bob.suggestions("resume", "game")
    assert await bob.suggestions("resume", "game", "100001") == []
    ending = await bob.type_line(over_par(1))
    for player, saved in ((bob, await ending.saved()), (alice, await alice.latest())):
        assert "in a match" in (await player.command("start", game="flower-garden", deal="100001")).text
        for forged in ("review", "replay", "par-line", "retry:0"):
            name, *arguments = forged.split(":")
            answer = await player.send_id(":".join([name, str(saved.id), str(saved.revision), *arguments]))
            assert "open <t:" in answer.text
        ((match,),) = await world.db.read.all("SELECT min(id) FROM matches")
        assert "not open" in (await player.send_id(f"practise:{match}")).also[0].text
    assert "100001" not in json.dumps([listed, [request.json for request in list(world.env.http_requests)[before:]]])


@pytest.mark.parametrize(
    "how", ["played", "another layout's game", "shared board", "played and erased", "entered and erased"]
)
async def test_nobody_practises_a_deal_and_then_enters(alice, bob, cat, how):
    card = await challenge(alice)
    if how == "shared board":
        await (await cat.start(together=True))[0].seen_by(bob).tap_first_move()
    elif how == "entered and erased":
        await take(card, bob)
    else:
        await bob.start("flower-garden" if "layout" in how else "wildflower")
    if "erased" in how:
        await forget(bob)
    assert "first attempt" in (await take(card, bob)).text


async def test_open_matches_are_limited_for_a_player_and_a_channel(world, alice, monkeypatch):
    cards = [await challenge(alice, index=index) for index in range(1, 5)]
    assert [card.private for card in cards] == [False, False, False, True]
    assert "3 challenges open" in cards[-1].text
    lobbies = [await player.command("race") for player in (alice, alice, alice, world.join("B"), world.join("C"))]
    assert [lobby.private for lobby in lobbies] == [False, False, True, False, True]
    world.now += DAY
    assert not (await alice.command("race")).private


async def start_race(host, *others):
    """The card, each player's board, and the line that wins."""
    card = await host.command("race")
    seats = [*card.also, *[(await card.seen_by(player).tap("Join")).also[0] for player in others]]
    assert all(seat.private and not seat.plays for seat in seats)
    await card.tap("Start")
    deal = (await seats[0].saved()).game.deal
    return card, seats, await deals.rating(host.world.db.read, "mini-wildflower", deal)


async def test_a_race_is_won_by_the_first_to_finish(world, alice, bob, cat):
    card, boards, rating = await start_race(alice, bob, cat)
    games = [(await board.saved()).game for board in boards]
    assert len({game.deal for game in games}) == 1 and rating.solution.optimal
    assert all("Go!" in board.text and "Hint" not in board.buttons for board in boards)
    saved = await boards[0].saved()
    for forged in ("hint", "hint!", "coach"):
        assert "no hints" in (await alice.send_id(f"{forged}:{saved.id}:{saved.revision}")).text
    await boards[0].tap_line(rating.solution.line, turns=3)
    home = 28 - (await boards[0].saved()).game.position.cards_left
    assert f"Alice · {home} of 28" in card.text
    world.now += 41
    await boards[1].tap_line(rating.solution.line)
    assert "You won the race" in boards[1].text and "**Bob wins!**" in card.text
    world.now += 30
    await boards[0].tap_line(rating.solution.line)
    assert "Bob won the race. You came in at number 2" in boards[0].text
    assert re.findall(r"(\w+) · (\dm \d+s)", card.text) == [("Bob", "0m 41s"), ("Alice", "1m 11s")]
    assert str(rating.deal) not in json.dumps([request.json for request in world.env.http_requests])
    await boards[2].give_up()
    assert "Did not finish: Cat" in card.text and "Review" in boards[2].buttons
    wins = [re.search(r"(\d+) races?", (await one.command("stats")).pictures[0]["description"]) for one in (bob, alice)]
    assert wins[0][1] == "1" and not (wins[1] and int(wins[1][1]))

    lobby, seat = (await card.seen_by(cat).tap("Rematch")).also
    (other_seat,) = (await card.seen_by(bob).tap("Rematch")).also
    assert "Cat, Bob" in lobby.text
    await lobby.tap("Start")
    assert (await seat.saved()).game.deal == (await other_seat.saved()).game.deal != rating.deal


async def test_a_race_ends_on_its_time_limit(world, alice, bob):
    card, boards, rating = await start_race(alice, bob)
    world.now += races.MINI_SECONDS
    await boards[0].tap_line(rating.solution.line)
    with world.env.time_context():
        await matches.close_overdue(world.core)
    await world.redrawn()
    assert "Nobody finished" in card.text and "Rematch" in card.buttons
    assert "won the race" not in boards[0].text


async def test_a_lobbys_rules(world, alice, bob, cat, monkeypatch):
    monkeypatch.setattr(races, "MOST", 2)
    card = await alice.command("race", game="mini-buffalo-bill")
    (seat,) = card.also

    async def said(player, label):
        return "".join(screen.text for screen in (await card.seen_by(player).tap(label)).also)

    assert "at least 2" in await said(alice, "Start")
    await said(bob, "Join")
    assert "the most" in await said(cat, "Join")
    assert "Only whoever" in await said(bob, "Start")
    await said(alice, "Leave")
    assert "no board" in seat.text and "Bob starts it" in card.text
    await said(cat, "Join")
    world.now += races.LOBBY_SECONDS
    assert "has closed" in await said(bob, "Start")
    assert "Race again" in card.buttons


async def test_after_a_restart_a_race_goes_on_and_its_card_is_still_edited(world, alice, bob):
    card = await alice.command("race")
    await card.seen_by(bob).tap("Join")
    await world.restart()
    await card.tap("Start")
    (board,) = (await card.seen_by(bob).tap("My board")).also
    await world.restart()
    rating = await deals.rating(world.db.read, "mini-wildflower", (await board.saved()).game.deal)
    await board.tap_line(rating.solution.line)
    assert "**Bob wins!**" in card.text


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
    await boards[1].tap_line(rating.solution.line)
    await taken.tap_line(over_par(0))
    await shared.seen_by(bob).tap_line(line)
    assert all("🎉" in board.text for board in (boards[1], taken, shared))
    assert not [screen.text for screen in (dare, race, shared, boards[1], taken) if "Alice" in screen.text]
    assert "number 2" in boards[1].text and "Bob" in dare.text


async def test_anyone_in_the_channel_moves_on_a_shared_board(world, alice, bob, cat):
    board, line = await alice.start(together=True)
    for turns, player in enumerate((bob, cat, alice), 1):
        await board.seen_by(player).tap_line(line, turns=turns)
        assert f"Last move by {player.user.name}" in board.text
    await board.seen_by(cat).tap("Menu")
    for label in ("Restart", "Give up"):
        assert "Only whoever started" in (await board.seen_by(cat).tap(label)).text
    saved, outsider = await board.saved(), cat.at(world.server.create_text_channel("other"))
    assert "someone else's" in (await outsider.send_id(f"undo:{saved.id}")).text
    await board.seen_by(world.join("Mod", moderate_members=True)).tap("Restart")
    await board.seen_by(bob).tap("Menu")
    ending = await bob.type_line(line)
    assert all(name in re.search("Played by.*", ending.text)[0] for name in ("Alice", "Bob", "Cat"))
    assert "0 games" in (await alice.command("stats")).pictures[0]["description"]
    assert not await world.db.read.all("SELECT * FROM scores UNION ALL SELECT *, 0, 0 FROM entries")
    assert "together" in (await ending.tap("Play again")).text


async def test_a_shared_board_cannot_be_private(alice):
    assert "cannot be private" in (await alice.command("start", game="wildflower", together=True, private=True)).text
