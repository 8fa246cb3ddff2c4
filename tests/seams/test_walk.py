"""Several players mix every feature for weeks, and the invariants are checked after each thing that they do."""

import asyncio
import logging
from collections import Counter
from contextlib import AsyncExitStack, closing

from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.cores import MONDAY_NOON
from tests.seams.actions import DECK
from tests.seams.coverage import WANTED
from tests.seams.stage import Stage, take_out_chance_and_waiting
from tests.seams.walk import DAY, Walk

ACTIONS_IN_A_WALK = 3 * len(DECK)
STORY_TOLD = 40  # steps before a failure


class OneTask:
    """Runs coroutines for Hypothesis, which cannot await. simcord must be entered, used and left in one task."""

    def __init__(self):
        self._loop, self._waiting = asyncio.new_event_loop(), asyncio.Queue()
        self._task = self._loop.create_task(self._serve())

    def run(self, work):
        self._waiting.put_nowait((work, done := self._loop.create_future()))
        self._loop.run_until_complete(done)

    def close(self):
        self._waiting.put_nowait(None)
        self._loop.run_until_complete(self._task)
        self._loop.close()

    async def _serve(self):
        while asked := await self._waiting.get():
            work, done = asked
            try:
                done.set_result(await work)
            except Exception as error:
                done.set_exception(error)


class Walker(RuleBasedStateMachine):
    """Hypothesis rolls for each action. It would favour a few if each were a rule, and seldom get as far as a win."""

    def __init__(self, folder, number, reached):
        super().__init__()
        self.number, self.stack = number, AsyncExitStack()
        self.runner = OneTask()
        stage = Stage(folder / "walk.db", number)
        self.runner.run(stage.open(self.stack))
        self.walk = Walk(stage, reached)
        self.left = []  # of the deck

    @rule(roll=st.binary(min_size=5, max_size=5))
    def act(self, roll):
        walk = self.walk
        walk.dice.seed(f"{self.number} {len(walk.story)} {roll}")
        self.left = self.left or list(DECK)
        action = self.left.pop(walk.dice.randrange(len(self.left)))
        walk.story.append(f"-- {action.__name__}")
        self.runner.run(action(walk))

    def teardown(self):
        note("\n".join(self.walk.story[-STORY_TOLD:]))
        self.walk.reached["days"] += int(self.walk.latest_time - MONDAY_NOON) // DAY
        with closing(self.runner):
            self.runner.run(self.stack.aclose())


def test_the_seams_hold(pytestconfig, tmp_path_factory, monkeypatch, caplog, pseudo):
    walks, number = pytestconfig.getoption("--walks"), pytestconfig.getoption("--walk-seed")
    take_out_chance_and_waiting(monkeypatch)
    reached = Counter()
    limits = settings(
        max_examples=walks,
        stateful_step_count=ACTIONS_IN_A_WALK,
        phases=[Phase.generate],  # each try at shrinking would take a whole walk
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(
        seed(number)(lambda: Walker(tmp_path_factory.mktemp("walk"), number, reached)), settings=limits
    )
    print(*(f"{times:6} {state}" for state, times in sorted(reached.items())), sep="\n")
    errors = [caplog.handler.format(record) for record in caplog.records if record.levelno >= logging.ERROR]
    assert not errors, errors[0]
    assert not [state for state in WANTED if not reached[state]]
    assert reached["days"] >= 14 * walks
