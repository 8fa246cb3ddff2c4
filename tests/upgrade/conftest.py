import pytest

from tests.bot.test_leaderboard import no_pause  # noqa: F401
from tests.upgrade.upgraded import FORMATS, Upgraded


@pytest.fixture(params=FORMATS, ids="format {}".format)
async def upgraded(request, world, tmp_path, monkeypatch):
    for gap in "GAP_SECONDS", "BOARD_GAP_SECONDS":
        monkeypatch.setattr(f"bot.answering.live.{gap}", 0)
    upgraded = Upgraded(world, request.param, tmp_path)
    await upgraded.start()
    return upgraded
