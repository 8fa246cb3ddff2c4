from zoneinfo import ZoneInfo

import pytest

from app.demo.running import NAMES
from app.demo.site import open_site
from app.demo.world import open_world
from bot.answering import live
from tests.app.demo.visitor import Visitor
from tests.cores import WorkerThread, solver_on_cpu_time
from tests.stand_in.conftest import restore_discord_py  # noqa: F401 - a fixture
from tests.web.browser import new_page


@pytest.fixture
def names():
    """The players'. A test can parametrize this."""
    return NAMES


@pytest.fixture
async def demo(names, caplog, hasty_hints, monkeypatch):
    monkeypatch.setattr(live, "GAP_SECONDS", 0)
    monkeypatch.setattr(live, "BOARD_GAP_SECONDS", 0)
    with solver_on_cpu_time():
        async with open_world(ZoneInfo("UTC"), names, [WorkerThread()]) as world:
            yield world
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
async def address(demo):
    async with open_site(demo) as address:
        yield address


@pytest.fixture
async def visitor(address, browser):
    """The page, on a phone, as the first player."""
    visitor = Visitor(await new_page(browser, reduced_motion="reduce"))
    await visitor.open(address)
    return visitor
