import pytest

from tests.stand_in.puppet import GALLERY, HERE, View, picture, refused, row, text


@pytest.fixture
def channel(discord):
    return discord.channels[HERE.channel]


@pytest.mark.parametrize(("setting", "code"), [("uploads_limited", 400001), ("pictures_explicit", 20009)])
async def test_refused_uploads_stay_refused_and_text_gets_through(bot, channel, setting, code):
    setattr(channel, setting, True)
    interaction, sending = await bot.hear()
    for _ in range(2):
        with refused(code):
            await interaction.response.send_message(view=View(GALLERY), file=picture())
    await interaction.response.send_message(view=View(text("In words")))
    assert list(channel.messages.values()) == [(await sending).message]


async def test_automod_blocks_public_text_in_updates_too(bot, channel):
    channel.blocked_word = "buffalo"
    with refused(200000):
        await bot.post(text("Buffalo Bill"))
    interaction, exchange = await bot.answer(text("Wildflower"))
    with refused(200000):
        await interaction.edit_original_response(view=View(text("Buffalo Bill")))
    await interaction.followup.send(view=View(text("Buffalo Bill")), ephemeral=True)
    assert (exchange.original.text, exchange.text) == ("Wildflower", "Buffalo Bill")


async def test_only_a_post_needs_attach_files(bot, channel):
    channel.bot_permissions.attach_files = False
    with refused(50013):
        await bot.post(GALLERY, file=picture())
    await bot.post(text("Words"))
    await bot.answer(GALLERY, file=picture())
    assert len(channel.messages) == 2


async def test_a_nonce_is_forgotten(bot, discord):
    first = await bot.post(text("Once"), nonce="n")
    assert (await bot.post(text("Once"), nonce="n")).id == first.id
    discord.clock.skip(300)
    assert (await bot.post(text("Once"), nonce="n")).id != first.id


@pytest.mark.parametrize(
    ("most", "parts"),
    [
        pytest.param(40, lambda n: [{"type": 17, "components": [text("a")] * (n - 1)}], id="components"),
        pytest.param(4000, lambda n: [text("a" * 2000), text("a" * (n - 2000))], id="text"),
        pytest.param(1, lambda n: [row("a") for _ in range(n)], id="repeated id"),
        pytest.param(5, lambda n: [row(*"abcdef"[:n])], id="row"),
        pytest.param(80, lambda n: [row("a", label="a" * n)], id="label"),
        pytest.param(100, lambda n: [row("a" * n)], id="id"),
        pytest.param(0, lambda n: [text("a")] + [GALLERY] * n, id="missing upload"),
    ],
)
async def test_the_limits_on_components(bot, most, parts):
    await bot.post(*parts(most))
    with refused(50035):
        await bot.post(*parts(most + 1))
