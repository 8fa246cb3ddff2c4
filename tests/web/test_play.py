"""Playing over the socket."""

import asyncio
import re
from dataclasses import replace
from random import Random

import pytest

from data import deals, standings
from engine.rules.catalogue import GAMES, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from play.daily import dailies
from play.game import lessons, starting, stuck, table, turns
from play.game.open_game import Outcome, look_at
from play.match import challenges, matches, races
from play.puzzle import choosing
from tests.games import sloppy_game
from tests.play import steps
from tests.web.house import request_for, turns_along
from web import encoding, views


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.slow
async def test_every_game_is_won_in_small_messages(house, rules):
    opened, win = await house.deal(rules)
    client = await house.sit(opened)
    assert (await client.play(win))["ending"]["headline"] == "A perfect game!"
    assert (await house.saved(opened)).outcome is Outcome.WON
    assert max(len(message.encode()) for message in client.heard[1:]) <= 1900  # and a request


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_legal_move_is_offered(rules):
    for deal in range(1, 9):
        game = sloppy_game(rules, deal, Random(deal), deal * 2)
        offers = table.reaches(game).values()
        assert {(move,) for move in rules.legal_moves(game.position)} <= {line for o in offers for line in o.lines}


async def test_a_request_is_played_once_and_never_on_another_position(house):
    opened, win = await house.deal(WILDFLOWER)
    client = await house.sit(opened)
    await client.play(win[:2])
    for _ in range(2):
        answer = await client.ask("undo", revision=2)
    assert "moved on" in answer["refused"]
    assert (await house.saved(opened)).game.turns == 1


async def test_a_second_tab_and_a_tap_in_chat_show_at_once(house):
    opened, win = await house.deal(WILDFLOWER)
    first, second = await house.sit(opened), await house.sit(opened)
    await turns.play(opened, win[0][1])
    await first.until(lambda view: view["revision"] == 1)
    await first.play(win[1:2])
    view = await second.until(lambda view: view["revision"] == 2)
    assert view["places"] == encoding.places(WILDFLOWER, win[2][0].position)


@pytest.mark.parametrize("rules", [WILDFLOWER, MINI_BUFFALO_BILL], ids=lambda rules: rules.id)
async def test_moves_that_are_not_offered_are_refused_with_a_reason(house, rules, monkeypatch):
    monkeypatch.setattr("web.sockets.MOST_REQUESTS", 1000)
    opened, _ = await house.deal(rules)
    client, rng = await house.sit(opened), Random(3)
    places = [place["id"] for place in client.view["setting"]["places"]]
    spots = [
        (held[at : at + 2], place, (len(held) - at) // 2 - 1)
        for place, held in client.view["places"].items()
        for at in range(0, len(held), 2)
        if not place.startswith(("up", "down"))
    ]
    for _ in range(300):
        (card, source, depth), target = rng.choice([*spots, ("KH", "99", 7)]), rng.choice([*places, "99"])
        target = re.sub("(up|down).", rf"\1{card[1]}", target)
        if target not in client.view["offers"].get(f"{card}-{source}-{depth}", [""])[0].split():
            answer = await client.ask("move", move=f"{card}-{source}-{target}", depth=depth)
            assert answer["refused"] and "`" not in answer["refused"]
    assert (await house.saved(opened)).revision == 0


async def test_undo_redo_restart_and_giving_up(house):
    opened, win = await house.deal(WILDFLOWER)
    client = await house.sit(opened)
    start, played = client.view["places"], (await client.play(win[:3]))["places"]
    assert (await client.ask("undo"))["places"] != played
    assert (await client.ask("redo"))["places"] == played
    assert "3 undos" in (await client.ask("restart"))["question"]["asked"] and client.view["places"] == played
    assert (await client.ask(**client.view["question"]["yes"]["request"]))["places"] == start
    question = (await client.ask("give-up"))["question"]
    assert not (await house.saved(opened)).outcome
    assert not (await client.ask(**question["yes"]["request"]))["ending"]["won"]
    assert (await client.ask("redo"))["refused"]
    assert (await house.saved(opened)).outcome is Outcome.GIVEN_UP
    await client.ask(**(await client.ask("new"))["chooser"]["games"][0]["request"])
    assert (await client.until(lambda view: "setting" in view))["setting"]["game"] != opened.saved.id


async def test_an_open_daily_keeps_its_secrets_and_its_win_is_ranked(house):
    opened = await dailies.attempt(house.player(), MINI_WILDFLOWER)
    client, dealt = await house.sit(opened), await house.core.dealer.daily(MINI_WILDFLOWER, opened.saved.day)
    assert "ranked below" in (await client.ask("hint"))["question"]["asked"]
    assert (await client.ask("review"))["refused"]
    ending = (await client.play(turns_along(opened.game, dealt.solution.line)))["ending"]
    assert [choice["label"] for choice in ending["choices"]] == [
        "Share",
        "Daily Wildflower",
        "Daily Buffalo Bill",
    ]
    assert ending["choices"][0]["text"].endswith("· 🔥 1\n" + "🟩" * dealt.par)
    assert "review" not in await client.ask("review")
    assert str(opened.game.deal) not in "".join(client.heard)
    saved = await house.saved(opened)
    assert (saved.outcome, saved.assisted) == (Outcome.WON, False)
    assert not await dailies.is_missing_here(opened.player, saved)


async def test_a_hint_and_the_coach_are_agreed_to_and_mark_the_game(house):
    opened, win = await house.deal(WILDFLOWER)
    client = await house.sit(opened)
    spot, place = (await client.ask(**(await client.ask("hint"))["question"]["yes"]["request"]))["hint"]
    assert place in client.view["offers"][spot][0].split()
    assert (await house.saved(opened)).assisted
    await client.ask(**(await client.ask("coach"))["question"]["yes"]["request"])
    assert "can still be won" in (await client.play(win[:1]))["said"]


async def test_a_page_that_comes_back_into_view_still_gets_the_hint_that_it_waits_for(house, monkeypatch):
    async def when_released(*job):
        await released.wait()
        return await ask(*job)

    opened, _ = await house.deal(MINI_BUFFALO_BILL)
    client = await house.sit(await turns.play(opened, (MINI_BUFFALO_BILL.paid_moves(opened.game.position)[-1],)))
    released, ask = asyncio.Event(), house.core.solver.ask
    monkeypatch.setattr(house.core.solver, "ask", when_released)
    assert "Thinking" in (await client.ask("hint", confirmed=True))["said"]
    assert "Thinking" in (await client.ask("look"))["said"]
    released.set()
    said = (await client.receive())["said"]
    assert "win" in said and (await client.ask("look"))["said"] == said


async def test_a_race_has_no_help_and_counts_its_win(house):
    host, guest = house.player(1), house.player(2)
    race = await races.open_lobby(host, MINI_WILDFLOWER)
    await races.join(guest, race)
    await races.start(host, race)
    opened = await matches.own_game(guest, race)
    client = await house.sit(opened)
    assert "hint" not in client.view["can"] and "coach" not in str(client.menu)
    for action in ("hint", "coach"):
        assert "no hints" in (await client.ask(action, confirmed=True))["refused"]
    rating = await deals.rating(house.core.db.read, MINI_WILDFLOWER.id, opened.game.deal)
    await client.play(turns_along(opened.game, rating.solution.line))
    assert (await matches.scoreboard(house.core, race)).place_of(guest.id) == 1
    assert str(opened.game.deal) not in "".join(client.heard)


async def test_a_rivals_progress_comes_by_itself_and_without_a_new_view(house, monkeypatch):
    monkeypatch.setattr("web.open_page.LANES_SECONDS", 0)
    host, guest = house.player(1), house.player(2)
    await races.join(guest, race := await races.open_lobby(host, MINI_WILDFLOWER))
    await races.start(host, race)
    watching, playing = [await house.sit(opened := await matches.own_game(one, race)) for one in (host, guest)]
    rating = await deals.rating(house.core.db.read, MINI_WILDFLOWER.id, opened.game.deal)
    *begun, (game, _) = turns_along(opened.game, rating.solution.line)
    await playing.play(begun)
    aloud = f"Player 2: {28 - game.position.cards_left} of 28 cards home."
    await watching.until(lambda view: aloud in [lane["aloud"] for lane in view["lanes"]])
    assert all(message.startswith('{"lanes"') for message in watching.heard[1:])


async def test_a_challenge_keeps_its_number_off_the_table_until_it_closes(house):
    match = await challenges.open_challenge(house.player(), MINI_WILDFLOWER)
    opened = await challenges.take(house.player(2), match)
    client = await house.sit(opened)
    await client.ask("give-up", confirmed=True)
    assert str(opened.game.deal) not in "".join(client.heard) and '"Review"' not in client.heard[-1]
    house.clock.skip_a_day()
    client = await house.sit(opened)
    assert str(opened.game.deal) in client.heard[-1] and '"Review"' in client.heard[-1]


async def test_only_its_starter_ends_a_shared_board(house):
    opened = await starting.start(house.player(1), starting.NewGame(WILDFLOWER, together=True), None)
    guest = await house.sit(await look_at(replace(house.player(2), may_moderate=True), opened.saved.id))
    turn = WILDFLOWER.decisions(opened.game.position)[0]
    assert not (await guest.ask(**request_for(opened.game, turn)))["refused"]
    assert "give-up" not in str(guest.menu)
    assert "Only whoever" in (await guest.ask("give-up", confirmed=True))["refused"]


async def test_a_lesson_guides_a_dig_that_is_made_a_card_at_a_time(house):
    client = await house.sit(await lessons.begin(house.player(), MINI_BUFFALO_BILL))
    while "ending" not in client.view:
        spot, target = client.view["hint"]
        card, fan, depth = spot.split("-")
        if depth != "0":
            card, target = client.view["places"][fan][-2:], "r"
        assert not (await client.ask("move", move=f"{card}-{fan}-{target}"))["refused"]
    assert client.view["ending"]["headline"] == "You won!"


async def test_a_stuck_game_says_so_and_goes_back(house):
    opened, _ = await house.deal(GAMES["buffalo-bill"])
    while stuck.is_stuck(opened) is not True:
        rules, here = opened.game.rules, opened.game.position
        opened = await turns.play(opened, ((rules.paid_moves(here) or rules.home_moves(here))[0],))
    client = await house.sit(opened)
    assert "Stuck" in client.view["said"]
    await client.ask(**client.view["choices"][0]["request"])
    assert "You can win from here" in (await client.until(lambda view: "⏳" not in view["said"]))["said"]


async def test_a_page_follows_the_game_that_it_has_gone_on_to(house):
    (first, _), (second, win) = await house.deal(WILDFLOWER), await house.deal(WILDFLOWER, 1)
    client = await house.sit(first)
    assert (await client.ask("resume", number=second.saved.id))["setting"]["game"] == second.saved.id
    await turns.play(second, win[0][1])
    view = await client.until(lambda view: view["revision"] == 1)
    assert view["places"] == encoding.places(WILDFLOWER, win[1][0].position)


async def test_a_long_deal_number_is_only_in_its_own_games_menu(house):
    settings = []
    for player, deal in enumerate((10**19 + 7, 10**19 + 8), 1):
        opened = await starting.begin(house.player(player), Game.start(MINI_WILDFLOWER, deal), private=False)
        settings.append(str(views.setting(opened)["rules"]))
    assert [str(10**19 + 7) in setting for setting in settings] == [True, False]


async def test_a_solved_puzzle_is_shared_as_text(house):
    solved = await steps.solve_puzzle(await steps.of(await choosing.next_puzzle(house.player(), MINI_WILDFLOWER)))
    (share,) = [one for one in (await house.sit(solved.opened)).view["ending"]["choices"] if one["label"] == "Share"]
    title, goal, solver, _ = share["text"].splitlines()
    assert (title, solver) == ("Mini Wildflower puzzle", f"✅ Solved by {house.player().name}.") and "Win in" in goal


async def test_a_daily_won_elsewhere_can_be_added_to_the_links_server(house):
    won = await steps.careful(replace(house.player(), server=None), MINI_WILDFLOWER)
    client = await house.sit(await look_at(replace(house.player(), server=7), won.opened.saved.id))
    (add,) = [one for one in client.view["ending"]["choices"] if one["label"] == "Add to this server"]
    assert add not in (await client.ask(**add["request"]))["ending"]["choices"]
    board = await standings.for_day(house.core.db.read, 7, MINI_WILDFLOWER.id, won.opened.saved.day)
    assert [row.place for row in board.rows] == [1]
