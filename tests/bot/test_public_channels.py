"""A server that keeps its public boards to some channels."""

from functools import partial

import pytest
from discord import ChannelType

from tests.bot.world import Screen


@pytest.fixture
def games(world):
    return world.server.create_text_channel("games")


async def keep_to(admin, *channels):
    panel = await admin.command("setup")
    return Screen.of(admin, await admin.actor.select(panel.message, list(channels), custom_id="public-in"), panel)


async def test_elsewhere_a_game_is_private_and_playing_together_points_to_the_channels(world, admin, alice, games):
    panel = await keep_to(admin, games, cards := world.server.create_text_channel("cards"))
    assert f"only in {games.mention} and {cards.mention}" in panel.text
    await world.restart()
    board, _ = await alice.start()
    assert board.private and (await board.tap_first_move()).private
    for name, options in [("race", {}), ("challenge", {}), ("start", {"game": "wildflower", "together": True})]:
        answer = await alice.command(name, **options)
        assert answer.private and f"go to {games.mention} or {cards.mention}." in answer.text
        assert not (await alice.at(games).command(name, **options)).private
    for player in (alice.at(games), alice.in_dm(), world.join(alice, world.add_server("Other"))):
        assert not (await player.start())[0].private
    await (await admin.command("setup")).tap("Allow all")
    assert not (await alice.start())[0].private


async def test_a_public_game_is_private_wherever_else_it_is_taken_up(admin, alice, bob, games):
    earlier, _ = await alice.start()
    shared, _ = await bob.start(together=True)
    await keep_to(admin, games)
    for act in (earlier.tap_first_move, partial(alice.command, "resume"), partial(alice.command, "move", moves="undo")):
        answer = await act()
        assert answer.private and answer.plays
    assert not (await alice.at(games).command("resume")).private
    assert await shared.tap_first_move() is shared and (await bob.command("resume")).private


async def test_deleting_the_last_channel_makes_no_board_public(world, admin, alice, games):
    await keep_to(admin, games, cards := world.server.create_text_channel("cards"))
    world.env.backend.delete_channel(cards.id)
    await world.env.settle()
    assert f"go to {games.mention}." in (await alice.command("race")).text
    world.env.backend.delete_channel(games.id)
    await world.env.settle()
    assert (await alice.start())[0].private and "were deleted" in (await admin.command("setup")).text
    assert "A manager can change that" in (await alice.command("race")).text
    assert "every channel" in (await keep_to(admin)).text


async def test_a_thread_follows_its_channel(world, admin, alice, games):
    await keep_to(admin, games)
    for parent, is_private in ((games, False), (alice.channel, True)):
        thread = await world.bot.get_channel(parent.id).create_thread(name="Deals", type=ChannelType.public_thread)
        await world.env.settle()
        handle = type(games)(world.env, world.server, world.env.backend.get_channel(thread.id))
        assert (await alice.at(handle).start())[0].private == is_private


@pytest.mark.parametrize("kind", [ChannelType.forum, ChannelType.voice], ids=str)
async def test_a_forum_or_a_voice_channel_can_be_chosen(world, admin, alice, kind):
    channel = getattr(world.server, f"create_{kind}_channel")("cards")
    await world.env.settle()
    panel = await keep_to(admin, channel)
    assert kind.value in next(part for part in panel.parts if part.get("custom_id") == "public-in")["channel_types"]
    assert f"only in {channel.mention}" in panel.text and channel.mention in (await alice.command("race")).text


async def test_only_a_manager_chooses(alice, games):
    assert "Manage Server" in (await alice.send_id(f"public-in:{games.id}")).text
    assert not (await alice.start())[0].private
