"""Whatever Discord sends or fails to do. Nothing here harms the bot, so one process serves them all."""

import asyncio

import pytest
import pytest_asyncio
from discord import ChannelType

from stand_in import faults
from stand_in.payloads import APPLICATION, Place, server_id
from stand_in.player import Player, state_of
from stand_in.process import PATIENCE, launch, until
from stand_in.server import open_discord
from stand_in.storage import query, stock, verify

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    database = await stock(tmp_path_factory.mktemp("discord") / "bot.db")
    async with open_discord(shards=2, deadline=PATIENCE) as discord, launch(discord, database) as bot:
        yield bot
    assert "ERROR" not in bot.log
    assert "aW50ZXJhY3Rpb246" not in bot.log, "that is how an interaction's token starts"


@pytest_asyncio.fixture(loop_scope="module")
async def player(bot):
    player = Player(bot.discord)
    await player.start()
    return player


async def test_the_invite_link_is_logged(bot):
    await until(lambda: f"oauth2/authorize?client_id={APPLICATION}" in bot.log)


@pytest.mark.parametrize(
    "place",
    [
        pytest.param(Place(server_id(10)), id="uncached server on the first shard"),
        pytest.param(Place(server_id(11)), id="uncached server on the second shard"),
        pytest.param(Place(kind=ChannelType.public_thread), id="thread"),
        pytest.param(Place(server_id(12), user_install=True), id="user install in a server"),
        pytest.param(Place(None, ChannelType.private), id="DM"),
        pytest.param(Place(None, ChannelType.private, user_install=True), id="user install in a DM"),
        pytest.param(Place(None, ChannelType.group, user_install=True), id="group DM"),
    ],
)
async def test_a_game_can_be_won_anywhere(bot, place):
    player = Player(bot.discord, place)
    await player.start("buffalo-bill")
    await player.win()
    assert "🎉" in player.board.text
    await verify(bot.database, [player])
    daily = await player.command("daily", game="wildflower")
    assert daily.message.private and "Daily Wildflower" in daily.text
    assert (await player.suggestions("move", "moves")).choices
    assert ("All dailies" if place.server else "use it in one") in (await player.command("leaderboard")).text


async def test_twenty_simultaneous_taps_apply_one_move(bot, player):
    moves = [id for id in player.board.controls if id.startswith("play:")]
    taps = await asyncio.gather(*(player.tap(moves[number % len(moves)]) for number in range(20)))
    assert all(tap.acknowledged.is_set() or tap.rejected for tap in taps)
    ((revision, steps),) = query(bot.database, "SELECT revision, steps FROM games WHERE player = ?", player.id)
    assert revision == player.revision == 1
    assert steps.count(";") == 2  # the deal's own step, and one turn


async def test_simultaneous_daily_commands_make_one_attempt(bot):
    selves = [Player(bot.discord, Place(server_id(number)), user=77) for number in range(10)]
    answers = await asyncio.gather(*(player.command("daily", game="wildflower") for player in selves))
    (attempt,) = query(bot.database, "SELECT id, revision FROM games WHERE player = 77")
    assert {state_of(answer.message) for answer in answers if answer.message.controls} == {attempt}


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(faults.refuse(429), id="429"),
        pytest.param(faults.refuse(500), id="500"),
        pytest.param(faults.refuse(500, applied=True), id="500 after the answer was shown"),
        pytest.param(faults.hang_up(applied=False), id="lost request"),
        pytest.param(faults.hang_up(applied=True), id="lost response"),
    ],
)
async def test_a_passing_fault_still_shows_the_move(bot, player, fault):
    bot.discord.faults["answer"].append(fault)
    await player.move()
    assert player.revision == 1
    await player.move()
    assert player.revision == 2
    await verify(bot.database, [player])


@pytest.mark.parametrize("code", [faults.UNKNOWN_INTERACTION, faults.UNKNOWN_MESSAGE])
async def test_after_a_refused_answer_the_next_tap_shows_the_true_position(bot, player, code):
    bot.discord.faults["answer"].append(faults.refuse(404, code))
    unanswered = asyncio.create_task(player.move())
    await until(lambda: f"error code: {code}" in bot.log)
    unanswered.cancel()
    assert player.revision == 0
    assert "earlier board" in (await player.move()).text
    assert player.revision == 1
    await player.move()
    assert await verify(bot.database, [player]) == 0


async def test_a_board_deleted_before_its_hint_comes_can_be_resumed(bot):
    player = Player(bot.discord)
    board, logged = (await player.command("daily", game="wildflower")).message, len(bot.log)
    await player.tap("hint", board)
    bot.discord.faults["edit"].append(faults.refuse(404, faults.UNKNOWN_MESSAGE))
    await player.tap("hint!", board)
    await until(lambda: "error code: 10008" in bot.log[logged:])
    assert state_of((await player.command("resume")).message)[0] == state_of(board)[0]


async def test_a_tap_made_while_the_gateway_is_down_is_played_once_it_resumes(bot, player):
    bot.discord.gateway.drop()
    await player.move()
    await player.move()
    assert player.revision == 2
    await verify(bot.database, [player])
