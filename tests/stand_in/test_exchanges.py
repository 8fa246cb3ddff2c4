import asyncio
from dataclasses import replace

import pytest
from discord import Permissions

from stand_in import faults
from stand_in.payloads import Place
from tests.stand_in.puppet import GALLERY, HERE, PLAYER, View, picture, refused, row, text


async def test_an_answer_is_stored_with_its_picture(bot, discord):
    _, exchange = await bot.answer(GALLERY, text("Hello"), file=picture())
    assert list(discord.channels[HERE.channel].messages.values()) == [exchange.message]
    assert exchange.message.files == {"board.png": b"\r\npixels\r\n\r\n"}
    assert exchange.text == "Hello" and not exchange.deferred


async def test_a_lagging_phone_can_tap_only_what_is_still_there(bot):
    interaction, exchange = await bot.answer(text("old"), row("a", "b"))
    phone = exchange.message.snapshot()
    await interaction.edit_original_response(view=View(text("new"), row("b")))
    assert (await bot.send(tapped=phone, control="a")).rejected
    tap, sending = await bot.hear(tapped=phone, control="b")
    assert tap.message.components[0].content == "new"
    await tap.response.edit_message(view=View(text("newest")))
    assert (await sending).message is exchange.message
    assert (phone.text, exchange.text) == ("old", "newest")


async def test_a_message_that_the_player_cannot_see_takes_no_tap(bot, discord):
    _, exchange = await bot.answer(row("a"), ephemeral=True)
    assert (await bot.send(tapped=exchange.message, player=PLAYER + 1)).rejected
    discord.channels.delete(exchange.message)
    assert (await bot.send(tapped=exchange.message)).rejected


@pytest.mark.parametrize("by_edit", [True, False])
async def test_a_deferred_answer_takes_the_place_of_thinking(bot, by_edit):
    interaction, sending = await bot.hear()
    callback = await interaction.response.defer(ephemeral=True)
    exchange = await sending
    assert callback.is_thinking() and callback.is_ephemeral() and callback.message_id == exchange.original.id
    assert exchange.deferred and not exchange.answered.is_set()
    await (interaction.edit_original_response if by_edit else interaction.followup.send)(view=View(text("Done")))
    await exchange.answered.wait()
    answer = exchange.message
    assert answer is exchange.original and answer.private and not answer.loading and answer.text == "Done"
    assert not exchange.followed_up.is_set()


async def test_a_plain_acknowledgement_changes_nothing_until_an_edit(bot):
    _, first = await bot.answer(text("Before"), row("a"))
    tap, sending = await bot.hear(tapped=first.message)
    await tap.response.defer()
    exchange = await sending
    assert exchange.acknowledged.is_set() and first.text == "Before"
    await tap.edit_original_response(view=View(text("After")))
    assert [edit.text for edit in exchange.edits] == [first.text] == ["After"]


async def test_a_token_reaches_only_its_own_messages_for_fifteen_minutes(bot, discord):
    _, other = await bot.answer(text("Another"))
    interaction, exchange = await bot.answer(text("First"))
    second = await interaction.followup.send(view=View(text("Second")), wait=True)
    await second.edit(view=View(text("Changed")))
    assert [message.text for message in exchange.follow_ups] == ["Changed"] and exchange.followed_up.is_set()
    assert (await interaction.original_response()).id == exchange.original.id
    with refused(10008):
        await interaction.followup.delete_message(other.message.id)
    await interaction.delete_original_response()
    assert list(discord.channels[HERE.channel].messages) == [other.message.id, second.id]
    with refused(10008):
        await interaction.edit_original_response(view=View(text("Gone")))
    discord.clock.skip(15 * 60)
    with refused(50027):
        await second.delete()


async def test_a_token_is_void_after_the_deadline(bot, discord):
    discord.deadline = 0.01
    interaction, sending = await bot.hear()
    assert not (await sending).acknowledged.is_set()
    with refused(10062):
        await interaction.response.send_message(view=View(text("Late")))
    with refused(10015):
        await interaction.followup.send(view=View(text("Sorry")))


async def test_a_delayed_edit_lands_on_top_of_a_newer_one(bot, discord):
    interaction, exchange = await bot.answer(row("a"))
    tap, _ = await bot.hear(tapped=exchange.message)
    discord.faults["edit"].append(faults.delay(0.5))
    await asyncio.gather(
        interaction.edit_original_response(view=View(text("older"))),
        tap.response.edit_message(view=View(text("newer"))),
    )
    assert exchange.text == "older"


async def test_a_rate_limit_says_how_long_to_wait(bot, discord, caplog):
    discord.faults["answer"].append(faults.rate_limit(0.07))
    _, exchange = await bot.answer(text("Hello"))
    assert "Retrying in 0.07 seconds" in caplog.text and exchange.text == "Hello"


async def test_a_user_install_is_limited(bot):
    place = replace(HERE, user_install=True, permissions=Permissions(send_messages=True))
    interaction, sending = await bot.hear(place)
    callback = await interaction.response.send_message(view=View(text("For all")))
    assert callback.is_ephemeral() and (await sending).message.private
    for _ in range(5):
        await interaction.followup.send(view=View(text("More")))
    with refused(40094):
        await interaction.followup.send(view=View(text("More")))
    with refused(50001):
        await bot.post(text("Unasked"))


async def test_a_place_gives_the_name_and_the_permissions(bot, discord):
    place = Place(name="Ann", permissions=Permissions(manage_guild=True))
    discord.channels[place.channel].bot_permissions = Permissions(view_channel=True)
    interaction, _ = await bot.answer(text("Hello"), place=place)
    assert (interaction.user.display_name, interaction.permissions) == ("Ann", place.permissions)
    assert interaction.app_permissions == Permissions(view_channel=True)
