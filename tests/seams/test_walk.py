"""Several players mix every feature for weeks, and the invariants are checked after each thing that they do."""

import logging
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from tests.cores import MONDAY_NOON
from tests.seams import freecell, hosting, managing, showing, slips  # noqa: F401 - Each adds actions to the deck.
from tests.seams.actions import DECK
from tests.seams.coverage import WANTED
from tests.seams.stage import Stage, take_out_chance_and_waiting
from tests.seams.walk import DAY, Walk

ROUNDS = 2  # A walk goes through the deck this many times.
STORY_TOLD = 40  # A failure shows this many of the steps before it.


async def take_a_walk(folder, seed, reached, deck=DECK):
    async with AsyncExitStack() as stack:
        stage = Stage(folder / "walk.db", seed)
        await stage.open(stack)
        walk = Walk(stage, reached)
        walk.dice.seed(seed)
        actions = [action for _ in range(ROUNDS) for action in walk.dice.sample(deck, len(deck))]
        try:
            for number, action in enumerate(actions):
                # Taps at the same moment may end either way, and that must not change the luck of later actions.
                walk.dice.seed(f"{seed} {number}")
                walk.story.append(f"-- {action.__name__}")
                await action(walk)
        except Exception as failure:
            failure.add_note("\n".join([f"The seed is {seed}.", *walk.story[-STORY_TOLD:]]))
            raise
        reached["days"] += int(walk.latest_time - MONDAY_NOON) // DAY


@pytest.mark.slow
async def test_the_seams_hold(pytestconfig, tmp_path_factory, monkeypatch, caplog, pseudo):
    walks, first = pytestconfig.getoption("--walks"), pytestconfig.getoption("--walk-seed")
    take_out_chance_and_waiting(monkeypatch)
    caplog.set_level(logging.ERROR)
    reached = Counter()
    for seed in range(first, first + walks):
        await take_a_walk(tmp_path_factory.mktemp("walk"), seed, reached)
    print(*(f"{times:6} {state}" for state, times in sorted(reached.items())), sep="\n")
    assert not caplog.records, caplog.handler.format(caplog.records[0])
    assert not [state for state in WANTED if not reached[state]]
    assert reached["days"] >= 14 * walks
