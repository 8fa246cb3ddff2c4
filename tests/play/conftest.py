from dataclasses import dataclass

import pytest

from play.core import Core
from play.player import Player
from tests.cores import MONDAY_NOON, open_test_core


@dataclass
class Club:
    """The rules with no front end: players in one channel, and a clock that the test moves."""

    core: Core = None
    now: float = MONDAY_NOON

    def player(self, name, server=7, **rights):
        number = int.from_bytes(name.encode())
        return Player(self.core, number, name, server, channel=server * 10, may_post=True, **rights)


@pytest.fixture
async def club(tmp_path):
    club = Club()
    async with open_test_core(tmp_path / "test.db", clock=lambda: club.now) as club.core:
        yield club
