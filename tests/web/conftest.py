import logging

import pytest

from tests.web.house import open_house


@pytest.fixture
async def house(tmp_path, caplog):
    async with open_house(tmp_path / "test.db") as house:
        yield house
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
