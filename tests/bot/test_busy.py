"""What a player meets while the queue of taps is full."""

import pytest

from data import languages
from plumbing.limiter import BUSY, Limiter
from tests.bot.test_languages import is_english
from tests.language.pseudo import LOCALE


@pytest.fixture
def fill_queue(monkeypatch):
    return lambda: monkeypatch.setattr(Limiter, "is_full", True)


async def test_a_tap_is_turned_away_in_private_without_a_read_and_is_not_played(world, alice, fill_queue, monkeypatch):
    board, _ = await alice.start()
    await world.redrawn()
    fill_queue()
    monkeypatch.delattr(languages, "find")
    for _ in range(2):
        answer = await board.tap_first_move()
        assert answer.text == BUSY() and answer.private
    monkeypatch.undo()
    assert not (await board.saved()).game.turns


async def test_busy_is_said_in_each_players_language(world, alice, bob, pseudo, fill_queue):
    world.locales[alice.id] = world.locales[bob.id] = LOCALE
    await (await bob.command("settings")).tap("English")
    await bob.command("help")
    fill_queue()
    assert not is_english(await alice.command("help"))
    assert (await bob.command("help")).text == BUSY()
