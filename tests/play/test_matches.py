"""Races, and whose names they show."""

from dataclasses import replace

import pytest

from data import members
from engine.errors import Refusal
from engine.rules.catalogue import MINI_WILDFLOWER
from play import profile
from play.game import links
from play.game.open_game import look_at
from play.match import matches, races
from play.modes.match import RaceDecided, RaceOn
from play.server import names
from tests.play.steps import daily, kinds, of, paste_win, win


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
