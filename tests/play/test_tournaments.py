"""Tournaments, without Discord."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise
from random import Random
from zoneinfo import ZoneInfo

import pytest

from data import bulletins, files, servers
from engine.errors import Refusal
from engine.results.starter import starter_ratings
from engine.rules.catalogue import GAMES, MINI_WILDFLOWER
from play import notices, profile
from play.answers import Slow
from play.eraser import in_steps
from play.game import resume, starting
from play.game.screens import Reviewing
from play.match import matches, races
from play.modes.tournament import CANCELLED, NO_POINTS, ROUND_CLOSED, Earned, Placed, RoundOpens
from play.offers import Act
from play.server import names
from play.server.panel import Permission
from play.server.roles import ServerRoles
from play.server.troubles import Delayed, Refused, Trouble
from play.tournament import announcing, organising, rounds, standings
from play.tournament.organising import Pace, Plan
from tests.cores import open_test_core
from tests.play.conftest import Club
from tests.play.steps import do, kinds, of, offered, paste_win
from web import views

DAY, RESULT = 86400, bulletins.RESULT
OPEN_ROLE, CLOSED_ROLE = 1, 2
DEALS = [one for one in starter_ratings() if one.game == MINI_WILDFLOWER.id and one.solution.optimal]


@dataclass
class Discord:
    roles: dict = field(default_factory=lambda: {OPEN_ROLE: True, CLOSED_ROLE: False})
    sent: list = field(default_factory=list)
    edited: list = field(default_factory=list)
    failure: BaseException = None

    def roles_in(self, server):
        return ServerRoles(self.roles, False)

    def granted(self, server, channel):
        return set(Permission)

    async def announce(self, news, message=None):
        if self.failure:
            raise self.failure
        (self.edited if message else self.sent).append(news)
        return message or len(self.sent)

    async def catch_up(self, club):
        await announcing.announce_due(club.core, self, self)
        return [news.stage for news in self.sent]


@pytest.fixture(autouse=True)
def known_deals(monkeypatch):
    dealt = iter(DEALS)

    async def deal(*_):
        return next(dealt)

    monkeypatch.setattr("play.dealer.Dealer.match_deal", deal)


def organiser(club, **rights):
    return club.player("Org", may_organise=True, **rights)


async def hold(club, start="", by=None, **choices):
    by = by or organiser(club)
    match = await organising.open_tournament(by, Discord(), (await organising.draft(by, Plan(**choices), start)).id)
    await matches.note_message(club.core, match, 1)
    return match


async def play(player, match_id):
    match, _ = await standings.load_for(player, match_id)
    round = await rounds.next_for(player, match)
    return await of(await rounds.play(player, match, round)) if round else None


async def win(player, match, undos=0, assisted=False):
    board = await play(player, match)
    for _ in range(undos):
        board = await do(board, Act.MOVE, move=MINI_WILDFLOWER.decisions(board.opened.game.position)[0])
        board = await do(board, Act.UNDO)
    if assisted:
        await player.db.write.all("UPDATE games SET assisted = 1 WHERE id = ?", [board.opened.saved.id])
    return await paste_win(board)


async def table(club, match):
    return [(line.place, line.name, line.points) for line in (await standings.of(club.core, match)).lines]


async def trophies(*players):
    await matches.close_overdue(players[0].core)
    return [(await profile.look_back(player, None)).tournaments_won for player in players]


async def test_daily_rounds_open_and_close_in_turn_and_a_late_player_joins(club):
    ann, bob, match = club.player("Ann"), club.player("Bob"), await hold(club)
    first = await win(ann, match)
    assert first.lines[:3] == (Earned(25), Placed(1, 1, 25), RoundOpens(int(club.now + DAY)))
    assert not await play(ann, match)
    club.now += DAY
    assert (await win(bob, match)).opened.subtitle == "Round 2 of 3"
    unfinished = await play(ann, match)
    club.now += DAY
    late = await of(await matches.own_game(ann, match, 2))
    assert late.notice == ROUND_CLOSED and offered(late) == [Act.NEXT_ROUND]
    assert NO_POINTS in (await paste_win(unfinished)).lines
    await win(ann, match, assisted=True)
    assert await table(club, match) == [(1, "Ann", 28), (2, "Bob", 25)]
    assert await trophies(ann, bob) == [0, 0]
    club.now += DAY
    assert await trophies(ann, bob) == [1, 0] and not await play(bob, match)


async def test_rounds_that_are_open_at_once_lead_to_each_other_for_two_days(club):
    ann, match = club.player("Ann"), await hold(club, pace=Pace.ALL_AT_ONCE, rounds=2)
    first = await win(ann, match)
    club.now += 2 * DAY - 1
    second = await paste_win(await do(first, Act.NEXT_ROUND))
    assert Placed(1, 1, 50) in second.lines and Act.NEXT_ROUND not in offered(second)
    assert first.opened.game.deal != second.opened.game.deal
    club.now += 1
    assert not await play(club.player("Bob"), match)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_places_follow_points_and_then_undos(club, seed):
    rng, match = Random(seed), await hold(club, pace=Pace.ALL_AT_ONCE)
    players, merits = [club.player(f"P{number}") for number in range(12)], {}
    for player in players:
        wins = [(rng.randrange(2), rng.random() < 0.3) for _ in range(rng.randrange(1, 4))]
        for undos, assisted in wins:
            await win(player, match, undos, assisted)
        merits[player.id] = -sum(3 if assisted else 25 for _, assisted in wins), sum(undos for undos, _ in wins)
    places = [1 + sum(other < merits[player.id] for other in merits.values()) for player in players]
    for player, place in zip(players, places, strict=True):
        own = (await standings.of(club.core, match, player.id)).own
        assert (own.place, -own.points, own.undos) == (place, *merits[player.id])
    club.now += 2 * DAY
    assert await trophies(*players) == [int(place == 1) for place in places]


async def test_a_round_is_secret_until_it_closes_and_stays_closed(club):
    ann, match = club.player("Ann"), await hold(club)
    board = await play(ann, match)
    await rounds.deal_ahead(club.core)
    assert str(board.opened.game.deal) not in resume.name_of((await resume.find(ann, "tournament", 1))[0])
    won, dealt = await paste_win(board), (await matches.load(ann.db.read, match)).rounds
    with pytest.raises(Refusal):
        await do(won, Act.REVIEW)
    for round in dealt:
        with pytest.raises(Refusal, match="not open for practice"):
            await starting.start(ann, starting.NewGame(round.rules), str(round.deal))
        with pytest.raises(Refusal, match="not open for practice"):
            await matches.practise(ann, match, round.number)
    with pytest.raises(Refusal, match="closed"):
        await matches.take(ann, match, 2, rounds.TERMS)
    club.now += DAY
    assert isinstance(await do(await of(await matches.own_game(ann, match)), Act.REVIEW), Reviewing)
    assert await matches.practise(club.player("Bob"), match, 1)
    club.now -= 3 * DAY
    await matches.close_overdue(club.core)
    assert not await play(club.player("Bob"), match) and (await standings.of(club.core, match)).is_open


async def test_all_who_wait_for_a_deal_get_the_same_one(club):
    match = await hold(club, "in 1 hour")
    assert not await play(club.player("Ann"), match)
    with pytest.raises(Refusal):
        await races.join(club.player("Ann"), match)
    club.now += 3600
    loaded = await matches.load(club.core.db.read, match)
    waiting = [await rounds.play(club.player(name), loaded, loaded.rounds[0]) for name in ("Ann", "Bob", "Ann")]
    assert all(isinstance(slow, Slow) for slow in waiting)
    ann, bob, again = [await slow.wait() for slow in waiting]
    assert ann.game.deal == bob.game.deal and ann.saved.id == again.saved.id != bob.saved.id


async def test_the_table_is_headed_by_the_tournaments_name(club):
    opened = (await play(club.player("Ann"), await hold(club, name="Our *Cup*"))).opened
    assert (views.setting(opened)["title"], opened.subtitle) == ("Our *Cup*", "Mini Wildflower · Round 1 of 3")


def test_a_mix_takes_each_familys_main_game_in_turn():
    games = [round.rules for round in organising.schedule(Plan(rules=None, rounds=7), 0, ZoneInfo("UTC"))]
    assert {type(rules) for rules in games} == {type(rules) for rules in GAMES.values()}
    assert all(one is not other and "Mini" not in one.name for one, other in pairwise(games))


def test_daily_rounds_keep_their_hour_when_the_clocks_change():
    zone = ZoneInfo("Europe/Paris")
    planned = organising.schedule(Plan(start=datetime(2027, 3, 26, 19, tzinfo=zone).timestamp()), 0, zone)
    assert [datetime.fromtimestamp(round.ends_at, zone).hour for round in planned] == [19] * 3
    assert [round.ends_at - round.opens_at for round in planned] == [DAY, DAY - 3600, DAY]


async def test_limits_and_rights(club, monkeypatch):
    for who, choices, cause in (
        (club.player("Ann"), {}, "Manage Server or Manage Events"),
        (replace(organiser(club), server=None), {}, "belongs to a server"),
        (replace(organiser(club), may_post=False), {}, "may not write"),
        (organiser(club), {"rounds": 8}, "1 to 7"),
        (organiser(club), {"name": "x" * 61}, "at most 60"),
        (organiser(club), {"role": CLOSED_ROLE}, "may not mention"),
        (organiser(club, may_ping_any=True), {"role": 7}, "never mention everyone"),
    ):
        with pytest.raises(Refusal, match=cause):
            await hold(club, by=who, **choices)
    spare = await organising.draft(organiser(club), Plan())
    first, *_ = [await hold(club) for _ in range(3)]
    with pytest.raises(Refusal, match="3 tournaments open"):
        await organising.open_tournament(organiser(club), Discord(), spare.id)
    assert await hold(club, by=club.player("Org", 8, may_organise=True))
    monkeypatch.setattr(rounds, "TERMS", rounds.TERMS._replace(most_entrants=1))
    await win(club.player("Ann"), first)
    club.now += DAY
    with pytest.raises(Refusal, match="1 player, which is the most"):
        await play(club.player("Bob"), first)
    assert await play(club.player("Ann"), first)


async def test_a_preview_opens_once_and_not_too_late(club):
    org = organiser(club)
    now, soon = await organising.draft(org, Plan()), await organising.draft(org, Plan(), "in 5 minutes")
    club.now += 600
    match = await organising.open_tournament(org, Discord(), now.id)
    assert (await matches.load(org.db.read, match)).starts_at == club.now
    for plan, cause in ((now, "already"), (soon, "in the past")):
        with pytest.raises(Refusal, match=cause):
            await organising.open_tournament(org, Discord(), plan.id)
    club.now += DAY
    await organising.drop_old_previews(club.core)
    with pytest.raises(Refusal, match="expired"):
        await organising.change(org, soon.id, rounds=2)
    assert (await standings.of(club.core, match)).is_open


@pytest.mark.parametrize("cancel", [False, True])
async def test_only_its_organiser_or_a_moderator_ends_it(club, cancel):
    ann, match = club.player("Ann"), await hold(club)
    await win(ann, match)
    await play(club.player("Bob"), match)
    for other in (ann, club.player("Mod", 8, may_moderate=True), club.player("Eve", may_organise=True)):
        with pytest.raises(Refusal, match="Only whoever opened it"):
            await matches.end_early(other, match)
    await matches.end_early(organiser(club) if cancel else club.player("Mod", may_moderate=True), match, cancel=cancel)
    board = await of(await matches.own_game(club.player("Bob"), match))
    assert (CANCELLED if cancel else NO_POINTS) in (await paste_win(board)).lines
    assert await table(club, match) == [(1, "Ann", 25), (2, "Bob", 0)]
    assert await trophies(ann) == [not cancel] == [len((await standings.in_server(ann, 0)).past)]


async def test_run_it_again_keeps_the_event_and_its_time_of_the_week(club):
    began, org = club.now, organiser(club)
    match = await hold(club, name="Cup", rounds=2, role=OPEN_ROLE)
    club.now += 9 * DAY
    again, twin = [await organising.draft_again(org, match) for _ in range(2)]
    assert (again.name, again.rounds, again.role, again.start) == ("Cup", 2, OPEN_ROLE, began + 14 * DAY)
    await organising.open_tournament(org, Discord(), again.id)
    with pytest.raises(Refusal, match="next one is open"):
        await organising.open_tournament(org, Discord(), twin.id)


@pytest.mark.parametrize("how", ["hide", "forget"])
async def test_a_winner_who_may_not_be_named_gives_way(club, how):
    ann, bob, discord = club.player("Ann"), club.player("Bob"), Discord()
    match = await hold(club, rounds=1)
    await win(ann, match)
    await win(bob, match, undos=1)
    club.now += DAY
    await discord.catch_up(club)
    await (profile.forget(ann) if how == "forget" else names.set_hidden(replace(bob, may_moderate=True), ann.id, True))
    assert await discord.catch_up(club) == [RESULT]
    assert [[line.name for line in news.standings.leaders] for news in (*discord.sent, *discord.edited)] == [
        ["Ann"],
        ["Bob"],
    ]
    assert await trophies(ann, bob) == [0, 1]


async def test_forgetting_buys_no_second_attempt_and_ends_no_tournament(club):
    org = organiser(club)
    match = await hold(club, pace=Pace.ALL_AT_ONCE, rounds=2)
    await win(org, match)
    await profile.forget(org)
    assert not await org.db.read.all("SELECT 1 FROM plans WHERE player UNION SELECT 1 FROM matches WHERE host")
    for _ in range(2):
        club.now += DAY - 1
        await club.core.calendar.today()
        with pytest.raises(Refusal, match="had your attempt"):
            await matches.take(org, match, 1, rounds.TERMS)
    assert (await play(org, match)).opened.subtitle == "Round 2 of 2"


async def test_a_hidden_player_cannot_enter_even_from_another_server(club):
    ann, match = club.player("Ann"), await hold(club, pace=Pace.ALL_AT_ONCE)
    await win(ann, match)
    await names.set_hidden(replace(ann, may_moderate=True), ann.id, True)
    with pytest.raises(Refusal, match="hidden you"):
        await do(await of(await matches.own_game(club.player("Ann", 8), match)), Act.NEXT_ROUND)


async def test_a_servers_deletion_takes_its_tournaments_and_leaves_the_games(club):
    ann, discord, match = club.player("Ann"), Discord(), await hold(club, name="Our Cup")
    await win(ann, match)
    await in_steps(ann.db, lambda sql: servers.erase_some(sql, 7))
    left = "SELECT 1 FROM plans UNION SELECT 1 FROM bulletins UNION SELECT 1 FROM matches WHERE server OR NOT closed"
    assert not await ann.db.read.all(left) and not await discord.catch_up(club)
    assert kinds(await of(await matches.own_game(ann, match)))[:2] == [notices.Won, Earned]


async def test_each_stage_is_announced_once_and_old_news_is_skipped(club):
    discord = Discord()
    await hold(club, "in 1 hour", rounds=5)
    heard = []
    for wait in (0, 3600, 1, DAY, 2 * DAY, 30 * DAY, DAY):
        club.now += wait
        heard.append(len(await discord.catch_up(club)))
    assert heard == [0, 1, 1, 2, 3, 4, 4] and await discord.catch_up(club) == [1, 2, 4, RESULT]
    assert not discord.edited


async def test_a_start_is_not_announced_just_under_its_own_scoreboard(club):
    discord = Discord()
    await hold(club)
    assert await discord.catch_up(club) == []
    club.now += DAY
    assert await discord.catch_up(club) == [2]


async def test_a_role_is_pinged_only_while_its_organiser_could(club):
    discord = Discord()
    await hold(club, role=OPEN_ROLE)
    await hold(club, role=CLOSED_ROLE, by=organiser(club, may_ping_any=True))
    pinged = []
    for roles in (discord.roles, {OPEN_ROLE: False, CLOSED_ROLE: False}, {}):
        discord = Discord(roles)
        await discord.catch_up(club)
        pinged.append({news.role for news in discord.sent})
        club.now += DAY
    assert pinged == [{OPEN_ROLE, CLOSED_ROLE}, {None, CLOSED_ROLE}, {None}]


@pytest.mark.parametrize(
    ("failure", "wait", "heard"),
    [
        (Delayed(Trouble.OUTAGE), 600, [1]),
        (Refused(Trouble.NO_ACCESS), 600, []),
        (SystemError("a crash"), 20, [1]),
        (SystemError("a crash"), 600, []),
    ],
)
async def test_an_announcement_is_tried_again_only_if_that_is_safe_and_of_use(club, failure, wait, heard):
    await hold(club, role=OPEN_ROLE)
    with suppress(ExceptionGroup):
        await Discord(failure=failure).catch_up(club)
    club.now += wait
    assert await Discord().catch_up(club) == heard


async def test_a_restore_repeats_no_announcement_and_undoes_no_cancelling(tmp_path):
    club, discord, path, copy = Club(), Discord(), tmp_path / "bot.db", tmp_path / "copy.db"
    async with open_test_core(path, clock=lambda: club.now) as club.core:
        kept, cancelled = await hold(club), await hold(club, "in 5 days")
        await win(club.player("Ann"), kept)
        files.backup(path, copy)
        club.now += DAY
        await matches.end_early(organiser(club), cancelled, cancel=True)
        assert await discord.catch_up(club) == [2]
    files.restore(path, copy)
    async with open_test_core(path, clock=lambda: club.now) as club.core:
        assert await discord.catch_up(club) == [2]
        assert (await standings.of(club.core, cancelled)).match.is_cancelled
        assert [scores.match.id for scores in (await standings.in_server(organiser(club), 0)).open] == [kept]
        await win(club.player("Ann"), kept)
        club.now += 2 * DAY
        assert await discord.catch_up(club) == [2, RESULT] and await table(club, kept) == [(1, "Ann", 50)]


async def test_resume_tells_rounds_apart_and_keeps_a_name_in_its_server(club):
    ann = club.player("Ann")
    games = [(await play(ann, await hold(club, name=name))).opened.saved.id for name in ("Friday Cup", "")]
    names = [resume.name_of(game) for game in await resume.find(ann, "", 9)]
    assert names == [f"Mini Wildflower · {name} · round 1 · moves 0" for name in ("tournament", "Friday Cup")]
    for typed, game in zip(("friday", names[1], names[0]), (games[0], *games), strict=True):
        assert (await resume.resume(ann, typed)).saved.id == game
    assert not await resume.find(ann, "friday cup round 2", 9) and not await resume.find(ann, "1", 9, whole=True)
    assert not await resume.find(club.player("Ann", 8), "friday cup", 9)


async def test_a_round_finished_away_from_its_channel_offers_no_standings(club):
    ann = club.player("Ann")
    game = (await play(ann, await hold(club))).opened.saved.id
    away = await paste_win(await of(await resume.resume(club.player("Ann", 8), f"game:{game}")))
    assert Act.STANDINGS not in offered(away) and Act.LOOK in offered(away)
