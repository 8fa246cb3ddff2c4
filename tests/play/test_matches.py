"""Races, and whose names they show."""

from dataclasses import replace

import pytest

from data import members
from engine.errors import Refusal
from engine.rules.catalogue import MINI_WILDFLOWER
from engine.rules.plans import next_decision, rest_of
from play import profile
from play.game import links, resume, turns
from play.game.open_game import look_at
from play.match import matches, races
from play.modes.match import RaceDecided, RaceOn
from play.offers import Act
from play.server import names
from tests.play.steps import daily, do, kinds, of, offered, par_line, paste_win, win


async def begin(race, host, *others):
    for other in others:
        await races.join(other, race)
    await races.start(host, race)
    return [await of(await matches.own_game(player, race)) for player in (host, *others)]


async def test_a_race_takes_one_typed_move_at_a_time(club):
    ann, bob = club.player("Ann"), club.player("Bob")
    board, _ = await begin(await races.open_lobby(ann, MINI_WILDFLOWER), ann, bob)
    with pytest.raises(Refusal, match="one move at a time"):
        await paste_win(board)


async def test_a_race_with_a_winner_holds_no_slot(club):
    ann, bob = club.player("Ann"), club.player("Bob")
    race = await races.open_lobby(ann, MINI_WILDFLOWER)
    for _ in range(5):
        await win((await begin(race, ann, bob))[0])
        race, is_new = await races.rematch(ann, race)
        assert is_new


@pytest.mark.parametrize("how", ["hide", "forget"])
async def test_the_first_racer_who_can_be_named_is_the_winner(club, how):
    ann, bob = club.player("Ann"), club.player("Bob")
    race = await races.open_lobby(ann, MINI_WILDFLOWER)
    for board in await begin(race, ann, bob):
        await win(board)
    await (profile.forget(ann) if how == "forget" else names.set_hidden(replace(bob, may_moderate=True), ann.id, True))
    assert [(place, one.name) for place, one in (await matches.scoreboard(club.core, race)).finished] == [(1, "Bob")]
    assert [(await profile.look_back(player, None)).races_won for player in (ann, bob)] == [0, 1]


async def test_a_hidden_hosts_lobby_passes_on(club):
    ann, bob, cat = map(club.player, ["Ann", "Bob", "Cat"])
    race = await races.open_lobby(ann, MINI_WILDFLOWER)
    await races.join(bob, race)
    await names.set_hidden(club.player("Mod", may_moderate=True), ann.id, True)
    assert [kinds(board) for board in await begin(race, bob, cat)] == [[RaceOn]] * 2
    assert not await matches.own_game(ann, race)


async def test_a_rivals_name_stays_in_its_server(club):
    ann, bob = club.player("Ann"), club.player("Bob")
    first, second = await begin(await races.open_lobby(ann, MINI_WILDFLOWER), ann, bob)
    await win(first)
    for server, name in ((7, "Ann"), (8, "")):
        board = await of(await look_at(club.player("Bob", server), second.opened.saved.id))
        assert board.notice == RaceDecided(name=name)


async def test_an_old_link_brings_no_old_name_back(club):
    ann = replace(club.player("Ann"), core=replace(club.core, table_url="https://cards.example/"))
    link = await links.create((await daily(ann, MINI_WILDFLOWER)).opened)
    await names.note_name(replace(ann, name="Annie"))
    admitted = await links.admit(club.core, link.partition("#")[2])
    await win(await of(await look_at(admitted.player, admitted.game_id)))
    assert await members.names(club.core.db.read, 7, [ann.id]) == {ann.id: "Annie"}


async def a_race_of(club, *called):
    players = list(map(club.player, called))
    race = await races.open_lobby(players[0], MINI_WILDFLOWER)
    return race, players, await begin(race, *players)


async def send_some_home(board):
    line, left = await par_line(board), board.opened.game.position.cards_left
    while (game := board.opened.game).position.cards_left == left:
        board = await do(board, Act.MOVE, move=next_decision(game.rules, game.position, rest_of(line, game)))
    return board


async def lanes_on(board, viewer=None):
    return (await of(await look_at(viewer or board.opened.player, board.opened.saved.id))).lanes


async def test_a_board_shows_the_three_leading_rivals_and_its_own_player(club):
    _, _, (ann, bob, cat, dan, eve) = await a_race_of(club, "Ann", "Bob", "Cat", "Dan", "Eve")
    dan = await send_some_home(dan)
    await do(await send_some_home(bob), Act.GIVE_UP, confirmed=True)
    await win(eve)
    lanes = await lanes_on(cat)
    assert [(lane.name, lane.is_own) for lane in lanes] == [("Eve", False), ("Dan", False), ("Ann", False), ("", True)]
    left = [0, *(board.opened.game.position.cards_left for board in (dan, ann, cat))]
    assert [lane.cards - lane.sent_home for lane in lanes] == left
    assert [lane.is_out for lane in await lanes_on(bob)] == [False, False, False, True]
    assert not any(lane.name for lane in await lanes_on(cat, club.player("Cat", server=8)))
    club.now += races.MINI_SECONDS
    assert not await lanes_on(cat)


async def test_nobody_reaches_the_deal_during_the_countdown_and_time_counts_from_its_end(club, countdown):
    ann, bob, seconds = club.player("Ann"), club.player("Bob"), countdown()
    await races.join(bob, race := await races.open_lobby(ann, MINI_WILDFLOWER))
    await races.start(ann, race)
    club.now += seconds - 0.1
    for early_look in (matches.own_game(bob, race), resume.resume(bob, ""), turns.last_touched(bob)):
        with pytest.raises(Refusal, match="few seconds"):
            await early_look
    club.now += 30.1
    await win(await of(await matches.own_game(bob, race)))
    assert (await matches.scoreboard(club.core, race)).finished[0].entrant.seconds == 30
    club.now -= 600  # A clock that is put right does not count down again.
    assert await matches.own_game(ann, race)


async def test_rematch_leads_to_the_latest_race_and_never_opens_a_second_beside_it(club):
    first, (ann, bob, cat), boards = await a_race_of(club, "Ann", "Bob", "Cat")
    await win(boards[0])
    second, _ = await races.rematch(ann, first)
    boards = await begin(second, ann, bob)
    with pytest.raises(Refusal, match="started without you"):
        await races.rematch(cat, first)
    assert await races.rematch(bob, first) == (second, False)
    await win(boards[1])
    third, is_new = await races.rematch(cat, first)
    assert is_new and [await races.rematch(ann, race) for race in (first, second)] == [(third, False)] * 2


@pytest.mark.parametrize("is_hidden_first", [True, False])
async def test_a_race_does_not_wait_for_a_hidden_racer(club, is_hidden_first):
    race, (ann, bob), (hers, his) = await a_race_of(club, "Ann", "Bob")
    moderator = club.player("Mod", may_moderate=True)
    if is_hidden_first:
        await names.set_hidden(moderator, bob.id, True)
        assert [lane.name for lane in await lanes_on(hers)] == [""] and (await lanes_on(his))[-1].is_own
    await win(hers)
    if not is_hidden_first:
        assert (await matches.scoreboard(club.core, race)).is_open
        await names.set_hidden(moderator, bob.id, True)
    assert Act.REVIEW in offered(await of(await matches.own_game(ann, race)))


async def test_giving_up_after_the_close_does_not_change_the_standings(club):
    race, _, (hers, his) = await a_race_of(club, "Ann", "Bob")
    await do(hers, Act.GIVE_UP, confirmed=True)
    club.now += races.MINI_SECONDS + 1
    await do(his, Act.GIVE_UP, confirmed=True)
    unfinished = (await matches.scoreboard(club.core, race)).unfinished
    assert {one.name: one.gave_up for one in unfinished} == {"Ann": True, "Bob": False}
