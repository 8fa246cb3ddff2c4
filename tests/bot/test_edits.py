"""A message ends on its newest state, in whatever order Discord lands the writes."""

import asyncio
from random import Random

import pytest

from bot import ui
from bot.answering.edits import EditQueue
from bot.answering.view import PartsView
from tests.bot.world import Screen, solved


@pytest.mark.parametrize("seed", range(40))
async def test_the_last_write_to_land_is_the_newest_state(seed):
    rng, edits, landed, made = Random(seed), EditQueue(), [], []

    async def change():
        await asyncio.sleep(rng.random() / 50)
        made.append(state := len(made))

        async def write():
            await asyncio.sleep(rng.random() ** 4 / 50)  # the way there
            landed.append(state)
            await asyncio.sleep(rng.random() ** 4 / 50)  # and back

        await edits.show(write, patience=rng.choice([None, 0, 0.002]))

    await asyncio.gather(*(change() for _ in range(rng.randint(1, 12))))
    assert landed[-1] == made[-1]


async def test_quick_updates_of_a_channels_message_are_merged(world, alice):
    channel = world.bot.get_partial_messageable(alice.channel.id)
    with world.env.time_context():
        message, edits = await channel.send(view=PartsView([ui.text("0 have won")])), EditQueue()

        def update(count):
            async def write():
                await asyncio.sleep(0)
                await message.edit(view=PartsView([ui.text(f"{count} have won")]))

            return edits.show(write)

        await asyncio.gather(*map(update, range(1, 51)))
    assert Screen(alice, message).text == "50 have won"
    assert sum(request.method == "PATCH" for request in world.env.http_requests) == 2


async def test_on_a_public_message_only_a_tap_that_redraws_it_waits_for_the_one_before(world, alice, bob):
    admin = world.join("Admin", manage_guild=True)
    await world.set_dailies()
    await admin.command("daily-post", channel=admin.channel)
    (post,) = admin.posts()
    await alice.command("daily")
    shared = await (await alice.type_line(solved("mini-wildflower").solution.line)).tap("Share")
    lobby = await alice.command("race")
    for message in (post, shared):
        async with world.bot._responder.edits.of(message.message.id).taps:  # Another player's tap is being worked out.
            for label in message.buttons:
                assert (await message.seen_by(bob).tap(label)).private
    assert {button["custom_id"].split(":")[0] for button in lobby.buttons.values()} <= world.bot._router.redrawing
