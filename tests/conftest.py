import asyncio
import logging
from random import Random

import pytest

from data import matches
from play.puzzle import selecting
from tests.bot.world import open_world
from tests.language.pseudo import pseudo  # noqa: F401 - a fixture
from tests.web.browser import browser, chromium  # noqa: F401 - fixtures


def pytest_addoption(parser):
    parser.addoption("--walks", type=int, default=1, help="how many walks tests/seams takes")
    parser.addoption("--walk-seed", type=int, default=1, help="which walks those are")
    parser.addoption("--all-old-buttons", action="store_true", help="have tests/upgrade tap every recorded control")


def pytest_xdist_setupnodes():
    """Compile the solver before the workers start, or each would, and so would each process that they launch."""
    import engine.solver  # noqa: F401


@pytest.fixture
async def world(tmp_path, caplog):
    opened, done = asyncio.Future(), asyncio.Event()

    # simcord must be entered and left in one task, which a fixture's two halves are not.
    async def host():
        async with open_world(tmp_path / "test.db") as world:
            opened.set_result(world)
            await done.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
    world = (opened if opened.done() else hosting).result()
    yield world
    done.set()
    await hosting
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert world.errors_expected or not errors


@pytest.fixture(autouse=True)
def players_who_read_at_once(request, monkeypatch):
    """A test taps a new button sooner than anyone could, so the guard against second taps is off unless it asks."""
    if "second_taps" not in request.keywords:
        monkeypatch.setattr("bot.answering.boards.NOTICING_SECONDS", 0)


@pytest.fixture(autouse=True)
def countdown(monkeypatch):
    """Most tests' clocks stand still, so a race starts at once. A test calls this fixture to get the countdown back."""
    seconds = matches.COUNTDOWN_SECONDS
    monkeypatch.setattr(matches, "COUNTDOWN_SECONDS", 0)

    def turn_on():
        monkeypatch.setattr(matches, "COUNTDOWN_SECONDS", seconds)
        return seconds

    return turn_on


@pytest.fixture
def hasty_hints(monkeypatch):
    """For a test that takes many hints, and does not need them to be the best."""
    for family in ("FamilySolver", "FreeCellFamily"):
        monkeypatch.setattr(f"engine.solver.families.{family}.shortening_seconds", 0.02)


@pytest.fixture
def alice(world):
    return world.join("Alice")


@pytest.fixture
def bob(world):
    return world.join("Bob")


@pytest.fixture(autouse=True)
def repeatable_puzzles(monkeypatch):
    """Puzzles are drawn at random, but a test draws the same ones on every run."""
    monkeypatch.setattr(selecting, "random", Random(1))
