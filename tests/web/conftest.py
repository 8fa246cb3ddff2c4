import asyncio
import logging

import pytest

from tests.web.house import open_house
from web.open_page import OpenPage


@pytest.fixture
async def house(tmp_path, caplog):
    async with open_house(tmp_path / "test.db") as house:
        yield house
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def held(monkeypatch):
    """While it is clear, the server reads requests and answers none."""
    released, answer = asyncio.Event(), OpenPage.answer

    async def late(seat, request):
        await released.wait()
        await answer(seat, request)

    monkeypatch.setattr(OpenPage, "answer", late)
    return released
