"""The deals that the dealer keeps ready for matches."""

import asyncio

import pytest

from engine.results.findings import Difficulty
from engine.results.grading import pars_for
from engine.rules.catalogue import MINI_WILDFLOWER
from play import dealer
from play.solver.queue import BACKGROUND
from stand_in.process import until

EASY_MINI = MINI_WILDFLOWER, Difficulty.EASY


@pytest.fixture(autouse=True)
def only_a_mini_at_the_start(monkeypatch):
    monkeypatch.setattr(dealer, "MAIN_GAMES", [MINI_WILDFLOWER])


async def test_a_match_takes_a_spare_deal_with_no_search_and_no_spare_is_dealt_twice(club, monkeypatch):
    core, askers, ask = club.core, [], club.core.solver.ask

    def note_asker(owner, *rest):
        askers.append(owner)
        return ask(owner, *rest)

    monkeypatch.setattr(core.solver, "ask", note_asker)
    core.background.start("The spare deals", core.dealer.keep_spares())
    dealt = []
    for _ in range(2):
        await until(lambda: EASY_MINI in core.dealer._spares)
        dealt.append(await core.dealer.match_deal(1, *EASY_MINI))
    assert set(askers) == {BACKGROUND}

    dealt += await asyncio.gather(*(core.dealer.match_deal(player, *EASY_MINI) for player in (1, 2, 3)))
    assert len({rating.deal for rating in dealt}) == 5
    assert all(rating.par in pars_for(*EASY_MINI) and rating.solution.optimal for rating in dealt)


async def test_searches_in_spare_time_do_not_drop_each_other(club):
    searches = [club.core.dealer.match_deal(BACKGROUND, *EASY_MINI) for _ in range(3)]
    assert len({rating.deal for rating in await asyncio.gather(*searches)}) == 3
