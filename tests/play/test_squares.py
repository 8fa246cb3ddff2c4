"""A daily's squares: when they are searched for, and where they show."""

import asyncio

import pytest

from data import deals
from engine.results.squares import Square
from engine.rules.catalogue import WILDFLOWER
from engine.rules.moves import format_line
from play import profile
from play.daily import dailies
from play.game import acts
from play.game.open_game import look_at
from play.game.screens import current
from play.notices import Squares
from play.offers import Act, Offer
from play.server import digest, names, sharing
from play.server.posts import Post
from play.solver.queue import Unavailable
from render.table.words import VOICE
from tests.bot.world import at_proven_par, over_par, solved
from tests.play.steps import do, settled

ONE_DETOUR = (Square.COSTLY, *[Square.BEST] * 15)


@pytest.fixture
def searches(club, monkeypatch):
    asked, ask = [], club.core.solver.ask

    async def counting(owner, job, *urgency):
        asked.append(job)
        return await ask(owner, job, *urgency)

    monkeypatch.setattr(club.core.solver, "ask", counting)
    return asked


async def begin(player):
    await deals.add(player.db.write, at_proven_par(solved("wildflower")), day=await player.core.calendar.today())
    return await current(await dailies.attempt(player, WILDFLOWER))


async def finish(player, over=1):
    screen = await begin(player)
    return await acts.perform(screen.opened, Offer(Act.TYPE, text=format_line(over_par(over))))


def row(screen):
    return next(notice.row for notice in screen.lines if isinstance(notice, Squares))


async def test_the_ending_comes_at_once_and_one_search_serves_every_look(club, searches):
    first = await finish(club.player("Ann"))
    assert row(first) == (Square.UNPROVEN,) * 16 and not searches
    shared = await sharing.share(first.opened)
    assert list(map(VOICE.say, shared.story)) == ["Ann · Wildflower · 1 Mar", "Moves 16 · Par 15 · 🔥 1"]
    left, *waiting = (asyncio.create_task(slow.wait()) for slow in (first.later, first.later, shared.later))
    await asyncio.sleep(0)
    left.cancel()
    second, shared = await asyncio.gather(*waiting)
    again = await current(first.opened)
    assert row(second) == row(again) == ONE_DETOUR and not again.later and len(searches) == 1
    assert VOICE.say(shared.story[2]) == "🟨" + "🟩" * 15


async def test_a_search_that_is_lost_is_made_at_the_next_look(club, monkeypatch):
    async def stopped(*_):
        raise Unavailable("Stopped.")

    with monkeypatch.context() as patch:
        patch.setattr(club.core.solver, "ask", stopped)
        first = await finish(ann := club.player("Ann"))
        assert await first.later.wait() is None
    assert row(await settled(await current(await look_at(ann, first.opened.saved.id)))) == ONE_DETOUR


async def test_a_game_given_up_after_an_undo_is_told_by_the_moves_that_stand(club):
    screen = await begin(club.player("Ann"))
    for move in [move for move in over_par(1) if not move.goes_home][:3]:
        screen = await do(screen, Act.MOVE, move=(move,))
    screen = await do(await do(screen, Act.UNDO), Act.GIVE_UP, confirmed=True)
    assert list(map(VOICE.say, screen.story)) == ["Ann · Wildflower · 1 Mar", "Gave up · ↩️1", "🟨🟩"]


async def test_the_costliest_move_waits_for_the_close_and_leaves_out_the_hidden_and_the_forgotten(club, searches):
    ann, ben, cat = players = [club.player(name, may_moderate=True) for name in ("Ann", "Ben", "Cat")]
    for player, over in zip(players, (1, 1, 0), strict=True):
        await settled(await finish(player, over))
    post = Post(7, await club.core.calendar.today(), 70)
    told = await digest.gather(club.core, post)
    assert not told.costliest and not told.against_par
    club.now += 86400
    told = await digest.gather(club.core, post)
    assert (format_line(told.costliest.decision), told.costliest.players) == ("5S-r-6", 2)
    assert told.against_par == {0: 1, 1: 2} and len(searches) == 2
    await names.set_hidden(cat, ann.id, True)
    assert (await digest.gather(club.core, post)).against_par == {0: 1, 1: 1}
    await profile.forget(ben)
    told = await digest.gather(club.core, post)
    assert not told.costliest and told.against_par == {0: 1}
    await profile.forget(ann)
    assert not await club.core.db.read.all("SELECT game_id FROM markings UNION SELECT game_id FROM costly_turns")
