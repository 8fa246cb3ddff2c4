"""The cards as emoji, with the real bot against the stand-in for Discord."""

import asyncio
import time
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

import pytest

from bot import emoji
from bot.client import SolitaireBot
from engine.rules.cards import RANK_FACES, Card
from play.core import open_core
from plumbing.background import Background
from stand_in import faults
from stand_in.components import walk
from stand_in.player import Player
from stand_in.server import TOKEN
from tests.stand_in.conftest import discord, restore_discord_py  # noqa: F401 - fixtures

EVERY_DECK = 52 + 26 + 26  # spades and hearts look the same in each


@pytest.fixture
async def bot(discord, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(emoji, "CHECK_SECONDS", 0.05)
    async with open_core(tmp_path / "bot.db", ZoneInfo("UTC"), time.time) as core, SolitaireBot(core) as bot:
        await bot.login(TOKEN)
        async with Background() as background:
            background.start("The connection", bot.connect())
            await bot.wait_for("connect")
            yield bot


@pytest.fixture
def player(bot, discord):  # noqa: F811
    return Player(discord)


@asynccontextmanager
async def uploading(bot):
    async with Background() as background:
        background.start("The emoji", emoji.keep_uploaded(bot, 0))
        yield


async def next_listing(player):
    player.discord.faults["list-emoji"].append(listed := faults.Hold(applied=True))
    listed.released.set()
    await listed.reached.wait()


async def all_in_use(player):
    """Wait until every card is uploaded. The bot has read one list of them once it asks for the next."""
    async with asyncio.timeout(60):
        while len(player.discord.application.emoji) < EVERY_DECK:
            await next_listing(player)
        await next_listing(player)
        await next_listing(player)


def moves(player):
    return [part for part in walk(player.board.components) if part.get("custom_id", "").startswith("play:")]


def pictured(player):
    return {str(button["emoji"]["id"]) for button in moves(player) if "emoji" in button}


async def test_play_does_not_wait_and_a_restart_uploads_nothing(bot, player):
    application = player.discord.application
    player.discord.faults["add-emoji"].append(slow := faults.Hold(applied=False))
    async with uploading(bot):
        await slow.reached.wait()
        await player.start()
        in_letters = [button["label"] for button in moves(player)]
        assert in_letters and not pictured(player)
        slow.released.set()
        await all_in_use(player)
    uploaded = dict(application.emoji)
    async with uploading(bot):
        await all_in_use(player)
        await player.start()
    assert application.emoji == uploaded and len({each.image for each in uploaded.values()}) == EVERY_DECK
    for label, button in zip(in_letters, moves(player), strict=True):
        rank, _, suit = uploaded[str(button["emoji"]["id"])].name.split("_")
        card = Card.parse((rank[0] + suit[0]).upper().replace("1", "T"))
        assert label.startswith(str(card)) and label.endswith(button["label"])


async def test_errors_and_a_deleted_emoji_are_mended(bot, player):
    player.discord.faults["list-emoji"].append(faults.refuse(403))
    player.discord.faults["add-emoji"] += [faults.refuse(400, 30008), faults.hang_up(applied=True)]
    async with uploading(bot):
        await all_in_use(player)
        await player.start()
        deleted = pictured(player)
        for key in deleted:
            del player.discord.application.emoji[key]
        await all_in_use(player)
        await player.start()
        assert len(pictured(player)) == len(deleted) > 0 and not pictured(player) & deleted


async def test_play_goes_on_in_letters_until_a_deleted_emoji_is_noticed(bot, player):
    async with uploading(bot):
        await all_in_use(player)
        await player.start()
        player.discord.faults["list-emoji"].append(unnoticed := faults.Hold(applied=False))
        await unnoticed.reached.wait()
        player.discord.application.emoji.clear()
        for revision in (1, 2):
            await player.move()
            assert player.revision == revision and not pictured(player)
            assert all(button["label"].startswith(RANK_FACES) for button in moves(player))
        unnoticed.released.set()


async def test_a_refusal_takes_the_emoji_from_that_message_alone(bot, player):
    async with uploading(bot):
        await all_in_use(player)
        player.discord.faults["list-emoji"].append(unlisted := faults.Hold(applied=False))
        await unlisted.reached.wait()
        player.discord.faults["answer"].append(faults.refuse(400, 50035))
        await player.start()
        assert moves(player) and not pictured(player)
        await (other := Player(player.discord)).start()
        assert pictured(other)
        unlisted.released.set()
